#include "d3d11/rules/draw.h"

namespace d3dsan::d3d11 {

void validate_draw_state(Context& context, Reporter& report) {
  if (!context.state.stages[Stage::Vertex].shader)
    report(Id::DEVICE_DRAW_VERTEX_SHADER_NOT_SET, "No vertex shader is set, and every draw needs one.");
}

void validate_dispatch_state(Context&, Reporter&) {}

}  // namespace d3dsan::d3d11
