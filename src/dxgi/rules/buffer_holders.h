// The rules about back buffers that are still in use.
#pragma once

#include "dxgi/model/swap_chain.h"
#include "report/reporter.h"

namespace d3dsan::dxgi {

/// For ResizeBuffers. A binding of the immediate context is no obstacle: Windows undoes it.
void check_buffers_released(const SwapChain& chain, Reporter& report);

/// For a new flip-model swap chain.
void check_window_is_free(HWND window, Reporter& report);

}  // namespace d3dsan::dxgi
