#include "d3d12/rules/views.h"

namespace d3dsan::d3d12 {
namespace {

/// Takes whichever fields the union's member has: the four descriptions name them alike.
template <class Member>
void take_fields(ViewRequest& request, D3D12_RESOURCE_DIMENSION dimension, const Member& member) {
  request.dimension = dimension;
  if constexpr (requires { member.MipSlice; }) request.first_mip = member.MipSlice;
  if constexpr (requires { member.MostDetailedMip; }) {
    request.first_mip = member.MostDetailedMip;
    request.mips = member.MipLevels;
  }
  if constexpr (requires { member.ArraySize; }) {
    request.first_slice = member.FirstArraySlice;
    request.slices = member.ArraySize;
  }
  if constexpr (requires { member.WSize; }) {
    request.first_slice = member.FirstWSlice;
    request.slices = member.WSize;
  }
  if constexpr (requires { member.NumCubes; }) {
    request.first_slice = member.First2DArrayFace;
    request.slices = std::min<std::uint64_t>(std::uint64_t{6} * member.NumCubes, ViewRequest::rest);
  }
  if constexpr (requires { member.PlaneSlice; }) request.plane = member.PlaneSlice;
  if constexpr (requires { member.NumElements; }) {
    request.first_element = member.FirstElement;
    request.elements = member.NumElements;
  }
  if constexpr (requires { member.StructureByteStride; }) {
    request.stride = member.StructureByteStride;
    request.flags = member.Flags;
  }
}

/// SRV, UAV and RTV dimensions have the same numbers; a DSV's are shifted by `shift`.
template <class Desc>
ViewRequest request_from(ViewKind kind, const Desc* desc, UINT shift = 0) {
  if (!desc) return {.kind = kind, .is_default = true};
  ViewRequest request{.kind = kind, .view_dimension = raw(desc->ViewDimension), .format = desc->Format};
  constexpr auto texture_1d = D3D12_RESOURCE_DIMENSION_TEXTURE1D, texture_2d = D3D12_RESOURCE_DIMENSION_TEXTURE2D;
  switch (request.view_dimension + shift) {
    case D3D12_SRV_DIMENSION_BUFFER:
      if constexpr (requires { desc->Buffer; }) take_fields(request, D3D12_RESOURCE_DIMENSION_BUFFER, desc->Buffer);
      break;
    case D3D12_SRV_DIMENSION_TEXTURE1D: take_fields(request, texture_1d, desc->Texture1D); break;
    case D3D12_SRV_DIMENSION_TEXTURE1DARRAY: take_fields(request, texture_1d, desc->Texture1DArray); break;
    case D3D12_SRV_DIMENSION_TEXTURE2D: take_fields(request, texture_2d, desc->Texture2D); break;
    case D3D12_SRV_DIMENSION_TEXTURE2DARRAY: take_fields(request, texture_2d, desc->Texture2DArray); break;
    case D3D12_SRV_DIMENSION_TEXTURE2DMS:
      request.dimension = texture_2d;
      request.multisampled = true;
      break;
    case D3D12_SRV_DIMENSION_TEXTURE2DMSARRAY:
      take_fields(request, texture_2d, desc->Texture2DMSArray);
      request.multisampled = true;
      break;
    case D3D12_SRV_DIMENSION_TEXTURE3D:
      if constexpr (requires { desc->Texture3D; })
        take_fields(request, D3D12_RESOURCE_DIMENSION_TEXTURE3D, desc->Texture3D);
      break;
    default: break;
  }
  return request;
}

}  // namespace

ViewRequest view_request(const D3D12_SHADER_RESOURCE_VIEW_DESC* desc) {
  ViewRequest request = request_from(ViewKind::ShaderResource, desc);
  if (request.view_dimension == D3D12_SRV_DIMENSION_TEXTURECUBE) {
    take_fields(request, D3D12_RESOURCE_DIMENSION_TEXTURE2D, desc->TextureCube);
    request.slices = 6;
  } else if (request.view_dimension == D3D12_SRV_DIMENSION_TEXTURECUBEARRAY) {
    take_fields(request, D3D12_RESOURCE_DIMENSION_TEXTURE2D, desc->TextureCubeArray);
  }
  return request;
}

ViewRequest view_request(const D3D12_UNORDERED_ACCESS_VIEW_DESC* desc) {
  return request_from(ViewKind::UnorderedAccess, desc);
}

ViewRequest view_request(const D3D12_RENDER_TARGET_VIEW_DESC* desc) {
  return request_from(ViewKind::RenderTarget, desc);
}

ViewRequest view_request(const D3D12_DEPTH_STENCIL_VIEW_DESC* desc) {
  ViewRequest request =
      request_from(ViewKind::DepthStencil, desc, D3D12_SRV_DIMENSION_TEXTURE1D - raw(D3D12_DSV_DIMENSION_TEXTURE1D));
  if (desc) request.flags = desc->Flags;
  return request;
}

}  // namespace d3dsan::d3d12
