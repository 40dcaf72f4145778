// One pass over the changed state, and the checks that it runs. Only the files of the draw checks include this.
#pragma once

#include "d3d11/model/shader_needs.h"
#include "d3d11/rules/draw.h"

namespace d3dsan::d3d11 {

inline constexpr std::array graphics_stages{Stage::Vertex, Stage::Hull, Stage::Domain, Stage::Geometry, Stage::Pixel};

inline constexpr UINT first_patch_list = D3D11_PRIMITIVE_TOPOLOGY_1_CONTROL_POINT_PATCHLIST;
constexpr bool is_patch_list(UINT topology) {
  return topology >= first_patch_list && topology <= D3D11_PRIMITIVE_TOPOLOGY_32_CONTROL_POINT_PATCHLIST;
}

class DrawPass {
 public:
  /// Takes the changes as dealt with. A check that finds a mistake marks itself dirty again.
  DrawPass(Context& context, std::uint64_t changed, Reporter& report)
      : context(context), state(context.state), cache(context.draw_cache), report(report), changed(changed) {
    state.dirty &= ~changed;
  }

  /// Runs a check if its own dirty bit is set, or one of its inputs'.
  template <class Check>
  [[gnu::always_inline]] void run(std::uint64_t own_bit, std::uint64_t inputs, Check check) {
    if (!(changed & (own_bit | inputs))) return;
    running_ = own_bit;
    cache.with_info &= ~own_bit;
    const unsigned earlier_messages = report.message_count();
    check(*this);
    if (report.message_count() != earlier_messages) [[unlikely]]
      state.dirty |= own_bit;
  }

  /// The running check has an INFO message. Returns whether to give it now.
  bool offer_info() {
    cache.with_info |= running_;
    return wants_info(context);
  }

  /// Null for an empty stage.
  const Shader* shader(Stage stage) const { return state.stages[stage].shader; }
  const ShaderNeeds& needs(Stage stage) const { return *cache.needs[stage]; }

  /// The shader that feeds stream output and the rasterizer, if any.
  Stage last_geometry_stage() const {
    return shader(Stage::Geometry) ? Stage::Geometry : shader(Stage::Domain) ? Stage::Domain : Stage::Vertex;
  }
  const StreamOutputLayout* stream_output() const {
    return shader(Stage::Geometry) ? shader(Stage::Geometry)->stream_output.get() : nullptr;
  }
  /// False also for a geometry shader that only declares stream output.
  bool runs_geometry_program() const {
    return shader(Stage::Geometry) && !(stream_output() && stream_output()->pass_through);
  }
  UINT rasterized_stream() const { return stream_output() ? stream_output()->rasterized_stream : 0; }
  bool has_rasterized_stream() const { return rasterized_stream() < D3D11_SO_STREAM_COUNT; }
  bool runs_pixel_shader() const { return shader(Stage::Pixel) && has_rasterized_stream(); }
  bool tests_depth_or_stencil() const {
    return !state.depth_stencil || state.depth_stencil->desc.DepthEnable || state.depth_stencil->desc.StencilEnable;
  }
  /// Whether anything can come of rasterization.
  bool rasterizes() const {
    return has_rasterized_stream() && (shader(Stage::Pixel) || (state.depth_view && tests_depth_or_stencil()));
  }

  const Context& context;
  PipelineState& state;
  DrawCache& cache;
  Reporter& report;
  std::uint64_t changed;

 private:
  std::uint64_t running_ = 0;
};

// draw_linkage.cpp
/// Also finds the vertex buffers in use.
void check_input_linkage(DrawPass& pass);
void check_stage_linkage(DrawPass& pass);

// draw_geometry.cpp
void check_primitives(DrawPass& pass);
void check_stream_output(DrawPass& pass);
/// For a draw that rasterizes.
bool rasterizes_lines(const DrawPass& pass);

// draw_outputs.cpp
void check_rasterization(DrawPass& pass);
void check_targets(DrawPass& pass);

}  // namespace d3dsan::d3d11
