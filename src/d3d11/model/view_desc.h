// The four kinds of view description, in one shape.
#pragma once

#include "d3d11/model/resource.h"

namespace d3dsan::d3d11 {

enum class ViewKind : std::uint8_t { ShaderResource, RenderTarget, DepthStencil, UnorderedAccess };

enum class ViewDimension : std::uint8_t {
  Unknown,
  Buffer,
  Texture1D,
  Texture1DArray,
  Texture2D,
  Texture2DArray,
  Texture2DMS,
  Texture2DMSArray,
  Texture3D,
  TextureCube,
  TextureCubeArray,
};

/// A run of mips, slices or elements. In a description from the program, a count of `rest` means all that follow.
struct Range {
  static constexpr UINT rest = 0xffffffff;

  UINT first = 0;
  UINT count = 1;

  std::uint64_t end() const { return std::uint64_t{first} + count; }
  bool contains(UINT index) const { return index >= first && index < end(); }
  bool overlaps(const Range& other) const { return first < other.end() && other.first < end(); }
};

struct ViewDesc {
  ViewKind kind;
  ViewDimension dimension = ViewDimension::Unknown;
  DXGI_FORMAT format = DXGI_FORMAT_UNKNOWN;
  Range mips;
  Range slices;    // array slices, six for each cube; depth slices of a 3D texture
  Range elements;  // of a buffer
  UINT flags = 0;  // D3D11_BUFFEREX_SRV_FLAG, D3D11_BUFFER_UAV_FLAG or D3D11_DSV_FLAG, by kind
  UINT plane = 0;
};

ViewDesc describe(const D3D11_SHADER_RESOURCE_VIEW_DESC& desc);
ViewDesc describe(const D3D11_SHADER_RESOURCE_VIEW_DESC1& desc);
ViewDesc describe(const D3D11_RENDER_TARGET_VIEW_DESC& desc);
ViewDesc describe(const D3D11_RENDER_TARGET_VIEW_DESC1& desc);
ViewDesc describe(const D3D11_DEPTH_STENCIL_VIEW_DESC& desc);
ViewDesc describe(const D3D11_UNORDERED_ACCESS_VIEW_DESC& desc);
ViewDesc describe(const D3D11_UNORDERED_ACCESS_VIEW_DESC1& desc);

/// Fills in an unknown format, and cuts the ranges to what the resource has.
ViewDesc resolved(ViewDesc view, const ResourceDesc& resource);

}  // namespace d3dsan::d3d11
