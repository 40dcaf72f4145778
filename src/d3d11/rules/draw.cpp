// Which check depends on which state.
#include "d3d11/rules/draw.h"

#include "d3d11/rules/draw_slots.h"

namespace d3dsan::d3d11 {
namespace {

/// Dirty bits of the checks that span several parts of the state. No setter sets them.
namespace again {
constexpr std::uint64_t input_linkage = std::uint64_t{1} << 56;
constexpr std::uint64_t stage_linkage = std::uint64_t{1} << 57;
constexpr std::uint64_t primitives = std::uint64_t{1} << 58;
constexpr std::uint64_t rasterization = std::uint64_t{1} << 59;
constexpr std::uint64_t targets = std::uint64_t{1} << 60;
constexpr std::uint64_t uavs = std::uint64_t{1} << 61;
}  // namespace again

constexpr std::uint64_t vertex_input = dirty::input_layout | dirty::shader(Stage::Vertex);
constexpr std::uint64_t optional_shaders =
    dirty::shader(Stage::Hull) | dirty::shader(Stage::Domain) | dirty::shader(Stage::Geometry);
constexpr std::uint64_t graphics_shaders =
    dirty::shader(Stage::Vertex) | optional_shaders | dirty::shader(Stage::Pixel);
constexpr std::uint64_t output_state = dirty::targets | dirty::graphics_uavs | dirty::depth_stencil;

/// The stages that have any of their four dirty bits set, as a mask of Stage values.
constexpr std::uint64_t changed_stages(std::uint64_t changed) {
  constexpr auto moved = [](std::uint64_t bits, std::uint64_t first) { return bits >> std::countr_zero(first); };
  constexpr Stage first = Stage::Vertex;
  return (moved(changed, dirty::shader(first)) | moved(changed, dirty::views(first)) |
          moved(changed, dirty::constant_buffers(first)) | moved(changed, dirty::samplers(first))) &
         ((1U << stage_count) - 1);
}

/// What changes between the objects of a frame, and affects no other check.
constexpr std::uint64_t slot_changes = [] {
  std::uint64_t bits = dirty::vertex_buffers | dirty::index_buffer;
  for (const Stage stage : graphics_stages) bits |= dirty::whole_stage(stage) & ~dirty::shader(stage);
  return bits;
}();

void find_graphics_needs(DrawPass& pass) {
  // The geometry shader decides whether the pixel shader runs.
  if (pass.changed & dirty::shader(Stage::Geometry)) pass.changed |= dirty::shader(Stage::Pixel);
  for_each_slot(changed_stages(pass.changed & graphics_shaders), [&](UINT index) {
    const auto stage = static_cast<Stage>(index);
    const bool runs = stage != Stage::Pixel || pass.has_rasterized_stream();
    pass.cache.needs[stage] = &ShaderNeeds::of(runs ? pass.state.stages[stage].shader : nullptr);
  });
}

void check_graphics_uavs(DrawPass& pass) {
  for (const Stage stage : graphics_stages) check_uavs(pass, stage, pass.state.graphics_uavs);
}

void check_pipeline(DrawPass& pass) {
  find_graphics_needs(pass);
  pass.run(again::input_linkage, vertex_input, check_input_linkage);
  pass.run(again::stage_linkage, graphics_shaders, check_stage_linkage);
  pass.run(again::primitives, dirty::topology | optional_shaders, check_primitives);
  pass.run(dirty::stream_output, dirty::shader(Stage::Geometry), check_stream_output);
  pass.run(again::rasterization, graphics_shaders | output_state | dirty::topology | dirty::rasterizer,
           check_rasterization);
  pass.run(again::targets, dirty::shader(Stage::Pixel) | output_state | dirty::blend, check_targets);
  pass.run(again::uavs, graphics_shaders | dirty::targets | dirty::graphics_uavs, check_graphics_uavs);
}

[[gnu::always_inline]] inline void check_stage_slots(DrawPass& pass, Stage stage) {
  const std::uint64_t shader = dirty::shader(stage);
  pass.run(dirty::constant_buffers(stage), shader, [stage](DrawPass& each) { check_constant_buffers(each, stage); });
  pass.run(dirty::samplers(stage), shader, [stage](DrawPass& each) { check_samplers(each, stage); });
  pass.run(dirty::views(stage), shader, [stage](DrawPass& each) { check_views(each, stage); });
}

}  // namespace

[[gnu::flatten]] void check_changed_draw_state(Context& context, std::uint64_t changed, Reporter& report) {
  DrawPass pass(context, changed, report);
  if (changed & ~slot_changes) check_pipeline(pass);
  pass.run(dirty::vertex_buffers, vertex_input, check_vertex_buffers);
  for_each_slot(changed_stages(pass.changed), [&](UINT stage) { check_stage_slots(pass, static_cast<Stage>(stage)); });
}

[[gnu::flatten]] void check_changed_dispatch_state(Context& context, std::uint64_t changed, Reporter& report) {
  constexpr Stage stage = Stage::Compute;
  DrawPass pass(context, changed, report);
  if (changed & dirty::shader(stage)) pass.cache.needs[stage] = &ShaderNeeds::of(pass.state.stages[stage].shader);
  check_stage_slots(pass, stage);
  pass.run(dirty::compute_uavs, dirty::shader(stage),
           [](DrawPass& each) { check_uavs(each, stage, each.state.compute_uavs); });
}

void validate_draw_state(Context& context, Reporter& report) {
  context.state.dirty |= dirty::for_draw;
  check_draw_state(context, report);
}

void validate_dispatch_state(Context& context, Reporter& report) {
  context.state.dirty |= dirty::for_dispatch;
  check_dispatch_state(context, report);
}

}  // namespace d3dsan::d3d11
