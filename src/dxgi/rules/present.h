#pragma once

#include "dxgi/model/swap_chain.h"
#include "report/reporter.h"

namespace d3dsan::dxgi {

void check_present(const SwapChain& chain, UINT sync_interval, UINT flags, Reporter& report);

/// Present1's rectangles, whose pointers must be readable.
void check_partial_present(const SwapChain& chain, const DXGI_PRESENT_PARAMETERS& parameters, Reporter& report);

}  // namespace d3dsan::dxgi
