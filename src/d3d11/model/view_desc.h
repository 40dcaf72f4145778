// The four kinds of view description, in one shape.
#pragma once

#include "d3d11/model/resource.h"
#include "d3d11/model/view_union.h"

namespace d3dsan::d3d11 {

enum class ViewKind : std::uint8_t { ShaderResource, RenderTarget, DepthStencil, UnorderedAccess };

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

/// Where an element of a resolved view starts in its buffer. For any index past the view, where the view ends.
UINT byte_of_element(const ViewDesc& view, const ResourceDesc& buffer, UINT index);

}  // namespace d3dsan::d3d11
