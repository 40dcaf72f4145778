#pragma once

#include "d3d11/model/capabilities.h"
#include "report/reporter.h"

namespace d3dsan::d3d11 {

/// Each returns whether the count is within the slots. Windows ignores the call otherwise.
bool check_viewport_count(const Capabilities& caps, UINT count, Reporter& report);
bool check_scissor_count(const Capabilities& caps, UINT count, Reporter& report);

void check_viewport(const Capabilities& caps, UINT index, const D3D11_VIEWPORT& viewport, Reporter& report);
void check_scissor(const Capabilities& caps, UINT index, const D3D11_RECT& scissor, Reporter& report);

}  // namespace d3dsan::d3d11
