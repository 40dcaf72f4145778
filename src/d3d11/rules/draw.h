// The checks of draws and dispatches.
#pragma once

#include "d3d11/model/context.h"
#include "report/reporter.h"

namespace d3dsan::d3d11 {

/// Checks all of the state that a draw would use, whatever earlier draws found.
void validate_draw_state(Context& context, Reporter& report);
/// The same for a dispatch.
void validate_dispatch_state(Context& context, Reporter& report);

}  // namespace d3dsan::d3d11
