#include "d3d11/model/view_desc.h"

namespace d3dsan::d3d11 {
namespace {

/// The members of the SDK's unions differ only in which fields they have.
template <class Part>
ViewDesc view_of(ViewKind kind, ViewDimension dimension, DXGI_FORMAT format, const Part& part) {
  ViewDesc view{.kind = kind, .dimension = dimension, .format = format};
  if constexpr (requires { part.MostDetailedMip; }) view.mips = {part.MostDetailedMip, part.MipLevels};
  if constexpr (requires { part.MipSlice; }) view.mips = {part.MipSlice, 1};
  if constexpr (requires { part.FirstArraySlice; }) view.slices = {part.FirstArraySlice, part.ArraySize};
  if constexpr (requires { part.FirstWSlice; }) view.slices = {part.FirstWSlice, part.WSize};
  if constexpr (requires { part.NumCubes; })
    view.slices = {part.First2DArrayFace, part.NumCubes == Range::rest ? Range::rest
                                                                       : static_cast<UINT>(std::min<std::uint64_t>(
                                                                             part.NumCubes * 6ULL, Range::rest - 3))};
  if constexpr (requires { part.FirstElement; }) view.elements = {part.FirstElement, part.NumElements};
  if constexpr (requires { part.Flags; }) view.flags = part.Flags;
  if constexpr (requires { part.PlaneSlice; }) view.plane = part.PlaneSlice;
  if (dimension == ViewDimension::TextureCube) view.slices = {0, 6};
  if (dimension == ViewDimension::Texture3D && kind == ViewKind::ShaderResource) view.slices = {0, Range::rest};
  return view;
}

template <class Desc>
ViewDesc describe_any(ViewKind kind, ViewDimension dimension, const Desc& desc) {
  using enum ViewDimension;
  const auto from = [&](const auto& part) { return view_of(kind, dimension, desc.Format, part); };
  if (dimension == Texture1D) return from(desc.Texture1D);
  if (dimension == Texture1DArray) return from(desc.Texture1DArray);
  if (dimension == Texture2D) return from(desc.Texture2D);
  if (dimension == Texture2DArray) return from(desc.Texture2DArray);
  if constexpr (requires { desc.Buffer; }) {
    if (dimension == Buffer) return from(desc.Buffer);
    if (dimension == Texture3D) return from(desc.Texture3D);
  }
  if constexpr (requires { desc.Texture2DMS; }) {
    if (dimension == Texture2DMS) return from(desc.Texture2DMS);
    if (dimension == Texture2DMSArray) return from(desc.Texture2DMSArray);
  }
  if constexpr (requires { desc.TextureCube; }) {
    if (dimension == TextureCube) return from(desc.TextureCube);
    if (dimension == TextureCubeArray) return from(desc.TextureCubeArray);
  }
  return {.kind = kind, .format = desc.Format};
}

/// ViewDimension follows the numbering that shader-resource, render-target and unordered-access views share.
ViewDimension shared_dimension(UINT value) {
  return value <= static_cast<UINT>(ViewDimension::TextureCubeArray) ? static_cast<ViewDimension>(value)
                                                                     : ViewDimension::Unknown;
}

template <class Desc>
ViewDesc describe_shader_resource(const Desc& desc) {
  if (desc.ViewDimension == D3D11_SRV_DIMENSION_BUFFEREX)
    return view_of(ViewKind::ShaderResource, ViewDimension::Buffer, desc.Format, desc.BufferEx);
  return describe_any(ViewKind::ShaderResource, shared_dimension(desc.ViewDimension), desc);
}

Range cut_to(Range range, UINT available) {
  range.count = std::min(range.count, available - std::min(range.first, available));
  return range;
}

}  // namespace

ViewDesc describe(const D3D11_SHADER_RESOURCE_VIEW_DESC& desc) { return describe_shader_resource(desc); }

ViewDesc describe(const D3D11_SHADER_RESOURCE_VIEW_DESC1& desc) { return describe_shader_resource(desc); }

ViewDesc describe(const D3D11_RENDER_TARGET_VIEW_DESC& desc) {
  return describe_any(ViewKind::RenderTarget, shared_dimension(desc.ViewDimension), desc);
}

ViewDesc describe(const D3D11_RENDER_TARGET_VIEW_DESC1& desc) {
  return describe_any(ViewKind::RenderTarget, shared_dimension(desc.ViewDimension), desc);
}

ViewDesc describe(const D3D11_UNORDERED_ACCESS_VIEW_DESC& desc) {
  return describe_any(ViewKind::UnorderedAccess, shared_dimension(desc.ViewDimension), desc);
}

ViewDesc describe(const D3D11_UNORDERED_ACCESS_VIEW_DESC1& desc) {
  return describe_any(ViewKind::UnorderedAccess, shared_dimension(desc.ViewDimension), desc);
}

ViewDesc describe(const D3D11_DEPTH_STENCIL_VIEW_DESC& desc) {
  // Depth views have no buffer dimension, so their numbering is one lower.
  const UINT value = desc.ViewDimension;
  ViewDesc view = describe_any(ViewKind::DepthStencil, shared_dimension(value == 0 ? 0 : value + 1), desc);
  view.flags = desc.Flags;
  return view;
}

ViewDesc resolved(ViewDesc view, const ResourceDesc& resource) {
  if (view.format == DXGI_FORMAT_UNKNOWN) view.format = resource.format;
  view.mips = cut_to(view.mips, resource.mip_levels);
  const bool is_volume = resource.dimension == D3D11_RESOURCE_DIMENSION_TEXTURE3D;
  view.slices = cut_to(view.slices, is_volume ? resource.mip_extent(view.mips.first).depth : resource.array_size);
  return view;
}

}  // namespace d3dsan::d3d11
