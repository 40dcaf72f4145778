// The setters that a frame calls for every object, where nothing is amiss. A shortcut stores only once it is sure.
#pragma once

#include "d3d11/rules/hazards.h"
#include "d3d11/rules/input_binding.h"
#include "d3d11/rules/output_binding.h"
#include "d3d11/rules/viewports.h"
#include "d3d11/wrap/context_scope.h"
#include "d3d11/wrap/input_memos.h"
#include "memory/rules/undefined_reads.h"

namespace d3dsan::d3d11 {

/// At least one slot, and all of them exist.
constexpr bool is_slot_run(UINT first, UINT count, UINT slots) {
  return count != 0 && std::uint64_t{first} + count <= slots;
}

D3DSAN_STANDS_FOR(set_shader_resources, suspect_views)
D3DSAN_SHORTCUT("ID3D11DeviceContext::?SSetShaderResources", "ID3D10Device::?SSetShaderResources")
[[gnu::always_inline]] inline bool set_usual_views(const UsualCall& call, Stage stage, UINT first, UINT count,
                                                   UsualArray& views) {
  PipelineState& state = call.context.state;
  StageState& bound = state.stages[stage];
  if (!is_slot_run(first, count, view_slot_count)) return false;
  const std::uint32_t* old_traits = &bound.view_traits[first];
  std::uint32_t differences = 0;
  const auto is_usual = [&](std::size_t index, const UsualIn& given) D3DSAN_INLINED {
    std::uint32_t traits = 0;
    if (!is_usual_view(state, given, traits)) return false;
    differences |= traits ^ old_traits[index];
    return true;
  };
  if (!views.all(is_usual)) return false;
  View** slots = &bound.views[first];
  if (differences == 0) [[likely]]
    for (UINT index = 0; index < count; ++index) slots[index] = views.get<View>(index);
  else
    for (UINT index = 0; index < count; ++index) place_view(state, stage, first + index, views.get<View>(index));
  return true;
}

D3DSAN_STANDS_FOR(set_samplers)
D3DSAN_SHORTCUT("ID3D11DeviceContext::?SSetSamplers", "ID3D10Device::?SSetSamplers")
[[gnu::always_inline]] inline bool set_usual_samplers(const UsualCall& call, Stage stage, UINT first, UINT count,
                                                      UsualArray& samplers) {
  if (!is_slot_run(first, count, sampler_slot_count) || !samplers.all([](UINT, const UsualIn&) { return true; }))
    return false;
  PipelineState& state = call.context.state;
  for (UINT index = 0; index < count; ++index)
    bind_slot(state, state.stages[stage].samplers[first + index], samplers.get<SamplerState>(index),
              dirty::samplers(stage));
  return true;
}

/// `range_of(index)` gives a slot's first constant and their count.
[[gnu::always_inline]] inline bool set_usual_constants(PipelineState& state, Stage stage, UINT first, UINT count,
                                                       UsualArray& buffers, auto range_of) {
  UINT sizes[constant_buffer_slot_count];
  const auto is_usual = [&](UINT index, const UsualIn& buffer) D3DSAN_INLINED {
    return is_constant_range(range_of(index).first, range_of(index).count) &&
           is_usual_buffer(buffer, D3D11_BIND_CONSTANT_BUFFER, sizes[index]);
  };
  if (!is_slot_run(first, count, constant_buffer_slot_count) || !buffers.all(is_usual)) return false;
  for (UINT index = 0; index < count; ++index)
    place_constant_buffer(state, stage, first + index,
                          {buffers.get<Resource>(index), range_of(index).first, range_of(index).count, sizes[index]});
  return true;
}

D3DSAN_STANDS_FOR(set_constant_buffers, suspect_constants)
D3DSAN_SHORTCUT("ID3D11DeviceContext::?SSetConstantBuffers", "ID3D10Device::?SSetConstantBuffers")
[[gnu::always_inline]] inline bool set_usual_constant_buffers(const UsualCall& call, Stage stage, UINT first,
                                                              UINT count, UsualArray& buffers) {
  return set_usual_constants(call.context.state, stage, first, count, buffers, [](UINT /*index*/) {
    return Range{0, D3D11_REQ_CONSTANT_BUFFER_ELEMENT_COUNT};
  });
}

D3DSAN_STANDS_FOR(set_constant_buffer_ranges, suspect_constants)
D3DSAN_SHORTCUT("ID3D11DeviceContext1::?SSetConstantBuffers1")
[[gnu::always_inline]] inline bool set_usual_constant_ranges(const UsualCall& call, Stage stage, UINT first, UINT count,
                                                             UsualArray& buffers, const UINT* first_constants,
                                                             const UINT* constant_counts) {
  return Call::may_be_readable(first_constants) && Call::may_be_readable(constant_counts) &&
         set_usual_constants(call.context.state, stage, first, count, buffers, [=](UINT index) {
           return Range{first_constants[index], constant_counts[index]};
         });
}

D3DSAN_STANDS_FOR(set_shader, look_with_new_shader)
D3DSAN_SHORTCUT("ID3D10Device::?SSetShader")
[[gnu::always_inline]] inline bool set_usual_shader(const UsualCall& call, Stage stage, const UsualIn& shader) {
  PipelineState& state = call.context.state;
  bind_slot(state, state.stages[stage].shader, shader.get<Shader>(), dirty::shader(stage));
  memory::look_again(call.context, memory::part::read_by(stage));
  return true;
}

D3DSAN_STANDS_FOR(set_class_instances, set_shader, look_with_new_shader)
D3DSAN_SHORTCUT("ID3D11DeviceContext::?SSetShader")
[[gnu::always_inline]] inline bool set_shader_without_classes(const UsualCall& call, Stage stage, const UsualIn& shader,
                                                              UsualArray& /*instances*/, UINT instance_count) {
  return instance_count == 0 && !has_interfaces(shader.get<Shader>()) && set_usual_shader(call, stage, shader);
}

D3DSAN_STANDS_FOR(set_vertex_buffers, suspect_vertices)
D3DSAN_SHORTCUT("ID3D11DeviceContext::IASetVertexBuffers", "ID3D10Device::IASetVertexBuffers")
[[gnu::always_inline]] inline bool set_usual_vertex_buffers(const UsualCall& call, UINT first, UINT count,
                                                            UsualArray& buffers, const UINT* strides,
                                                            const UINT* offsets) {
  constexpr UINT slots_of_every_level = D3D10_IA_VERTEX_INPUT_RESOURCE_SLOT_COUNT;
  UINT sizes[slots_of_every_level];
  const auto is_usual = [&](UINT index, const UsualIn& buffer) D3DSAN_INLINED {
    return is_usual_buffer(buffer, D3D11_BIND_VERTEX_BUFFER, sizes[index]) && offsets[index] <= sizes[index] &&
           strides[index] <= max_vertex_stride;
  };
  if (!is_slot_run(first, count, slots_of_every_level) || !Call::may_be_readable(strides) ||
      !Call::may_be_readable(offsets) || !buffers.all(is_usual))
    return false;
  for (UINT index = 0; index < count; ++index)
    place_vertex_buffer(call.context.state, first + index,
                        {buffers.get<Resource>(index), strides[index], offsets[index], sizes[index]});
  return true;
}

D3DSAN_STANDS_FOR(set_index_buffer, suspect_indices)
D3DSAN_SHORTCUT("ID3D11DeviceContext::IASetIndexBuffer", "ID3D10Device::IASetIndexBuffer")
[[gnu::always_inline]] inline bool set_usual_index_buffer(const UsualCall& call, const UsualIn& buffer,
                                                          DXGI_FORMAT format, UINT offset) {
  const IndexBufferBinding binding{buffer.get<Resource>(), format, offset};
  UINT size = 0;
  if (!is_usual_buffer(buffer, D3D11_BIND_INDEX_BUFFER, size) ||
      (binding.buffer && (!is_aligned(binding) || offset > size)))
    return false;
  place_index_buffer(call.context.state, binding, size);
  return true;
}

D3DSAN_STANDS_FOR(set_input_layout, look_with_new_layout)
D3DSAN_SHORTCUT("ID3D11DeviceContext::IASetInputLayout", "ID3D10Device::IASetInputLayout")
[[gnu::always_inline]] inline bool set_usual_input_layout(const UsualCall& call, const UsualIn& layout) {
  PipelineState& state = call.context.state;
  bind_slot(state, state.input_layout, layout.get<InputLayout>(), dirty::input_layout);
  memory::look_again(call.context, memory::part::input_assembly);
  return true;
}

D3DSAN_STANDS_FOR(set_topology)
D3DSAN_SHORTCUT("ID3D11DeviceContext::IASetPrimitiveTopology", "ID3D10Device::IASetPrimitiveTopology")
[[gnu::always_inline]] inline bool set_usual_topology(const UsualCall& call, UINT topology) {
  if (topology - 1 >= D3D11_PRIMITIVE_TOPOLOGY_TRIANGLESTRIP) return false;
  PipelineState& state = call.context.state;
  bind_slot(state, state.topology, static_cast<D3D11_PRIMITIVE_TOPOLOGY>(topology), dirty::topology);
  return true;
}

D3DSAN_STANDS_FOR(set_rasterizer_state)
D3DSAN_SHORTCUT("ID3D11DeviceContext::RSSetState", "ID3D10Device::RSSetState")
[[gnu::always_inline]] inline bool set_usual_rasterizer_state(const UsualCall& call, const UsualIn& rasterizer) {
  PipelineState& state = call.context.state;
  bind_slot(state, state.rasterizer, rasterizer.get<RasterizerState>(), dirty::rasterizer);
  return true;
}

D3DSAN_STANDS_FOR(set_depth_stencil_state)
D3DSAN_SHORTCUT("ID3D11DeviceContext::OMSetDepthStencilState", "ID3D10Device::OMSetDepthStencilState")
[[gnu::always_inline]] inline bool set_usual_depth_stencil_state(const UsualCall& call, const UsualIn& depth_stencil) {
  PipelineState& state = call.context.state;
  bind_slot(state, state.depth_stencil, depth_stencil.get<DepthStencilState>(), dirty::depth_stencil);
  return true;
}

D3DSAN_STANDS_FOR(set_blend_state)
D3DSAN_SHORTCUT("ID3D11DeviceContext::OMSetBlendState", "ID3D10Device::OMSetBlendState")
[[gnu::always_inline]] inline bool set_usual_blend_state(const UsualCall& call, const UsualIn& blend,
                                                         const FLOAT* factor, UINT sample_mask) {
  if (factor && !Call::may_be_readable(factor)) return false;
  PipelineState& state = call.context.state;
  bind_slot(state, state.blend, blend.get<BlendState>(), dirty::blend);
  bind_slot(state, state.sample_mask, sample_mask, dirty::blend);
  return true;
}

D3DSAN_STANDS_FOR(set_viewports)
D3DSAN_SHORTCUT("ID3D11DeviceContext::RSSetViewports")
[[gnu::always_inline]] inline bool set_one_viewport(const UsualCall& call, UINT count, const D3D11_VIEWPORT* viewport) {
  Context& context = call.context;
  if (count != 1 || !Call::may_be_readable(viewport) ||
      !lies_within(*viewport, viewport_bound(context.device().caps)) || !has_depths_in_order(*viewport) ||
      context.device().queue->may_admit(Severity::Info))
    return false;
  bind_slot(context.state, context.state.viewport_count, count, dirty::rasterizer);
  return true;
}

D3DSAN_STANDS_FOR(set_scissors)
D3DSAN_SHORTCUT("ID3D11DeviceContext::RSSetScissorRects", "ID3D10Device::RSSetScissorRects")
[[gnu::always_inline]] inline bool set_one_scissor(const UsualCall& /*call*/, UINT count, const RECT* scissor) {
  return count == 1 && Call::may_be_readable(scissor) && !runs_backwards(*scissor);
}

/// It is no input, and not among the first `count` views of the call, and a write to it needs no note.
[[gnu::always_inline]] inline bool is_free_for_output(Context& context, const Resource& resource,
                                                      const UsualArray& views, UINT count) {
  for (UINT index = 0; index < count; ++index)
    if (const View* view = views.get<View>(index); view && &view->resource() == &resource) return false;
  return memory::write_changes_nothing(context, resource) && !may_be_input(context.state, resource);
}

D3DSAN_STANDS_FOR(set_render_targets, note_targets)
D3DSAN_SHORTCUT("ID3D11DeviceContext::OMSetRenderTargets", "ID3D10Device::OMSetRenderTargets")
[[gnu::always_inline]] inline bool set_usual_targets(const UsualCall& call, UINT count, UsualArray& views,
                                                     const UsualIn& given_depth) {
  PipelineState& state = call.context.state;
  View* depth = given_depth.get<View>();
  bool changes = count != state.render_target_count || depth != state.depth_view || state.targets_unbound_by_present;
  const View* previous = nullptr;
  const auto is_usual = [&](UINT index, const UsualIn& given) D3DSAN_INLINED {
    const View* view = given.get<View>();
    if (!view) return true;
    const Resource& resource = view->resource();
    if (previous && shape_of(*view) != shape_of(*previous)) return false;
    previous = view;
    // The old targets all make way, so only a UAV or stream output can be a rival output.
    return is_free_for_output(call.context, resource, views, index) &&
           !(resource.desc.binds(D3D11_BIND_UNORDERED_ACCESS | D3D11_BIND_STREAM_OUTPUT) &&
             may_be_output(state, resource));
  };
  if ((state.graphics_uavs.bound | state.uavs_unbound_by_present) != 0 || !views.all(is_usual) ||
      !is_usual(count, given_depth))
    return false;
  for (UINT slot = 0; slot < count; ++slot) changes |= views.get<View>(slot) != state.render_targets[slot];
  if (!changes) return true;
  empty_targets(state);
  for (UINT slot = 0; slot < count; ++slot) state.render_targets[slot] = views.get<View>(slot);
  state.render_target_count = count;
  state.depth_view = depth;
  return true;
}

D3DSAN_STANDS_FOR(set_compute_uavs, note_compute_uavs)
D3DSAN_SHORTCUT("ID3D11DeviceContext::CSSetUnorderedAccessViews")
[[gnu::always_inline]] inline bool set_usual_compute_uavs(const UsualCall& call, UINT first, UINT count,
                                                          UsualArray& views) {
  PipelineState& state = call.context.state;
  const auto is_usual = [&](UINT index, const UsualIn& given) D3DSAN_INLINED {
    const View* view = given.get<View>();
    if (!view) return true;
    const Resource& resource = view->resource();
    return is_free_for_output(call.context, resource, views, index) &&
           (state.compute_uavs.views[first + index] == view || !may_be_output(state, resource));
  };
  if (!is_slot_run(first, count, call.context.device().caps.uav_slot_count()) || !views.all(is_usual)) return false;
  for (UINT index = 0; index < count; ++index) state.compute_uavs.set(first + index, views.get<View>(index));
  state.dirty |= dirty::compute_uavs;
  return true;
}

}  // namespace d3dsan::d3d11
