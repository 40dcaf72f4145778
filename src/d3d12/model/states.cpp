#include "d3d12/model/states.h"

#include <utility>

#include "d3d12/model/subresources.h"

namespace d3d12 = d3dsan::d3d12;

fmt::format_context::iterator fmt::formatter<d3d12::StateName>::format(d3d12::StateName name,
                                                                       format_context& context) const {
  using namespace d3d12::state;
  static constexpr std::pair<d3d12::States, const char*> names[] = {
      {generic_read, "GENERIC_READ"},
      {vertex_and_constant, "VERTEX_AND_CONSTANT_BUFFER"},
      {d3d12::state::index, "INDEX_BUFFER"},
      {render_target, "RENDER_TARGET"},
      {unordered_access, "UNORDERED_ACCESS"},
      {depth_write, "DEPTH_WRITE"},
      {depth_read, "DEPTH_READ"},
      {non_pixel_resource, "NON_PIXEL_SHADER_RESOURCE"},
      {pixel_resource, "PIXEL_SHADER_RESOURCE"},
      {stream_out, "STREAM_OUT"},
      {indirect_argument, "INDIRECT_ARGUMENT"},
      {copy_dest, "COPY_DEST"},
      {copy_source, "COPY_SOURCE"},
      {resolve_dest, "RESOLVE_DEST"},
      {resolve_source, "RESOLVE_SOURCE"},
      {acceleration_structure, "RAYTRACING_ACCELERATION_STRUCTURE"},
      {shading_rate_source, "SHADING_RATE_SOURCE"}};
  if (name.states == common) return fmt::format_to(context.out(), "COMMON (PRESENT)");
  const char* separator = "";
  for (const auto& [bits, text] : names) {
    if ((name.states & bits) != bits) continue;
    name.states &= ~bits;
    fmt::format_to(context.out(), "{}{}", std::exchange(separator, " | "), text);
  }
  return name.states == 0 ? context.out() : fmt::format_to(context.out(), "{}{:#x}", separator, name.states);
}

fmt::format_context::iterator fmt::formatter<d3d12::SubresourceOf>::format(d3d12::SubresourceOf subresource,
                                                                           format_context& context) const {
  if (subresource.index == d3d12::all_subresources) return context.out();
  return fmt::format_to(context.out(), "subresource {} of ", subresource.index);
}
