#include "d3d11/model/resource.h"

#include "d3d11/model/object_types.h"

namespace d3dsan::d3d11 {
namespace {

template <class Desc>
ResourceDesc with_usage(ResourceDesc result, const Desc& desc) {
  result.usage = desc.Usage;
  result.bind_flags = desc.BindFlags;
  result.cpu_access = desc.CPUAccessFlags;
  result.misc_flags = desc.MiscFlags;
  return result;
}

const ObjectType& resource_type(D3D11_RESOURCE_DIMENSION dimension) {
  switch (dimension) {
    case D3D11_RESOURCE_DIMENSION_TEXTURE1D: return types::texture_1d;
    case D3D11_RESOURCE_DIMENSION_TEXTURE2D: return types::texture_2d;
    case D3D11_RESOURCE_DIMENSION_TEXTURE3D: return types::texture_3d;
    default: return types::buffer;
  }
}

}  // namespace

ResourceDesc describe(const D3D11_BUFFER_DESC& desc) {
  return with_usage({.dimension = D3D11_RESOURCE_DIMENSION_BUFFER,
                     .width = desc.ByteWidth,
                     .structure_stride = desc.StructureByteStride},
                    desc);
}

ResourceDesc describe(const D3D11_TEXTURE1D_DESC& desc) {
  return with_usage({.dimension = D3D11_RESOURCE_DIMENSION_TEXTURE1D,
                     .width = desc.Width,
                     .mip_levels = desc.MipLevels,
                     .array_size = desc.ArraySize,
                     .format = desc.Format},
                    desc);
}

ResourceDesc describe(const D3D11_TEXTURE2D_DESC& desc) {
  return with_usage({.dimension = D3D11_RESOURCE_DIMENSION_TEXTURE2D,
                     .width = desc.Width,
                     .height = desc.Height,
                     .mip_levels = desc.MipLevels,
                     .array_size = desc.ArraySize,
                     .format = desc.Format,
                     .samples = desc.SampleDesc},
                    desc);
}

ResourceDesc describe(const D3D11_TEXTURE3D_DESC& desc) {
  return with_usage({.dimension = D3D11_RESOURCE_DIMENSION_TEXTURE3D,
                     .width = desc.Width,
                     .height = desc.Height,
                     .depth = desc.Depth,
                     .mip_levels = desc.MipLevels,
                     .format = desc.Format},
                    desc);
}

Resource::Resource(Device& device, const ResourceDesc& desc)
    : DeviceChild(resource_type(desc.dimension), device), desc(desc) {}

}  // namespace d3dsan::d3d11
