#include "d3d11/model/pipeline_state.h"

namespace d3dsan::d3d11 {

// Each command list ends with this, and one block copy is far quicker than setting the members one by one.
void PipelineState::clear() {
  static const PipelineState blank;
  *this = blank;
}

void PipelineState::visit_bound(const std::function<void(Object&)>& visit) const {
  const auto visit_slot = [&](Object* object) {
    if (object) visit(*object);
  };
  const auto visit_slots = [&](const auto& slots) {
    for (Object* object : slots) visit_slot(object);
  };
  const auto visit_buffers = [&](const auto& bindings) {
    for (const auto& binding : bindings) visit_slot(binding.buffer);
  };

  for (const StageState& stage : stages.values) {
    visit_slot(stage.shader);
    visit_buffers(stage.constant_buffers);
    visit_slots(stage.samplers);
    visit_slots(stage.views);
  }
  visit_buffers(vertex_buffers);
  visit_buffers(stream_outputs);
  visit_slots(render_targets);
  visit_slots(graphics_uavs.views);
  visit_slots(compute_uavs.views);
  visit_slots(std::array<Object*, 7>{input_layout, index_buffer.buffer, rasterizer, blend, depth_stencil, depth_view,
                                     predicate});
}

}  // namespace d3dsan::d3d11
