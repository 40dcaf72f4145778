#include "d3d11/model/view_desc.h"

namespace d3dsan::d3d11 {
namespace {

template <class Desc>
ViewDesc view_of(ViewKind kind, const Desc& desc) {
  const ViewUnion member(desc);
  UINT plane = 0;
  if constexpr (requires { desc.Texture2D.PlaneSlice; }) plane = member.plane.value_or(0);
  return {.kind = kind,
          .dimension = member.dimension,
          .format = desc.Format,
          .mips = member.mips,
          .slices = member.slices,
          .elements = {static_cast<UINT>(member.first_element), member.elements},
          .flags = member.flags,
          .plane = plane};
}

Range cut_to(Range range, UINT available) {
  range.count = std::min(range.count, available - std::min(range.first, available));
  return range;
}

}  // namespace

ViewDesc describe(const D3D11_SHADER_RESOURCE_VIEW_DESC& desc) { return view_of(ViewKind::ShaderResource, desc); }
ViewDesc describe(const D3D11_SHADER_RESOURCE_VIEW_DESC1& desc) { return view_of(ViewKind::ShaderResource, desc); }
ViewDesc describe(const D3D11_RENDER_TARGET_VIEW_DESC& desc) { return view_of(ViewKind::RenderTarget, desc); }
ViewDesc describe(const D3D11_RENDER_TARGET_VIEW_DESC1& desc) { return view_of(ViewKind::RenderTarget, desc); }
ViewDesc describe(const D3D11_DEPTH_STENCIL_VIEW_DESC& desc) { return view_of(ViewKind::DepthStencil, desc); }
ViewDesc describe(const D3D11_UNORDERED_ACCESS_VIEW_DESC& desc) { return view_of(ViewKind::UnorderedAccess, desc); }
ViewDesc describe(const D3D11_UNORDERED_ACCESS_VIEW_DESC1& desc) { return view_of(ViewKind::UnorderedAccess, desc); }

ViewDesc resolved(ViewDesc view, const ResourceDesc& resource) {
  if (view.format == DXGI_FORMAT_UNKNOWN) view.format = resource.format;
  view.mips = cut_to(view.mips, resource.mip_levels);
  const bool is_volume = resource.dimension == D3D11_RESOURCE_DIMENSION_TEXTURE3D;
  view.slices = cut_to(view.slices, is_volume ? resource.mip_extent(view.mips.first).depth : resource.array_size);
  return view;
}

UINT byte_of_element(const ViewDesc& view, const ResourceDesc& buffer, UINT index) {
  const UINT stride =
      view.format == DXGI_FORMAT_UNKNOWN ? buffer.structure_stride : format_info(view.format).block_bytes;
  const std::uint64_t element = std::uint64_t{view.elements.first} + std::min(index, view.elements.count);
  return static_cast<UINT>(std::min<std::uint64_t>(element * stride, buffer.width));
}

}  // namespace d3dsan::d3d11
