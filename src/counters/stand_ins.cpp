#include "counters/stand_ins.h"

#include <cstring>

namespace d3dsan::counters {
namespace {

ComPtr<ID3D11Resource> make_tiny_resource(ID3D11Device* device, const d3d11::View& view) {
  constexpr UINT size = 4;  // one compressed block
  constexpr auto usage = D3D11_USAGE_DEFAULT;
  const d3d11::ResourceDesc& like = view.resource().desc;
  const UINT binds = D3D11_BIND_SHADER_RESOURCE | (like.bind_flags & D3D11_BIND_DEPTH_STENCIL);
  const auto make = [&]<class Made, class Desc>(HRESULT (STDMETHODCALLTYPE ID3D11Device::*create)(
                                                    const Desc*, const D3D11_SUBRESOURCE_DATA*, Made**),
                                                const Desc& desc) -> ComPtr<ID3D11Resource> {
    ComPtr<Made> made;
    (device->*create)(&desc, nullptr, made.GetAddressOf());
    return made;
  };
  switch (like.dimension) {
    case D3D11_RESOURCE_DIMENSION_BUFFER:
      return make(&ID3D11Device::CreateBuffer, D3D11_BUFFER_DESC{size * 16, usage, binds});
    case D3D11_RESOURCE_DIMENSION_TEXTURE1D:
      return make(&ID3D11Device::CreateTexture1D, D3D11_TEXTURE1D_DESC{size, 1, 1, like.format, usage, binds});
    case D3D11_RESOURCE_DIMENSION_TEXTURE3D:
      return make(&ID3D11Device::CreateTexture3D, D3D11_TEXTURE3D_DESC{size, size, 1, 1, like.format, usage, binds});
    default: break;
  }
  const bool cube = view.desc.dimension >= d3d11::ViewDimension::TextureCube;
  return make(&ID3D11Device::CreateTexture2D,
              D3D11_TEXTURE2D_DESC{size, size, 1, cube ? 6U : 1U, like.format, like.samples, usage, binds, 0,
                                   cube ? UINT{D3D11_RESOURCE_MISC_TEXTURECUBE} : 0U});
}

}  // namespace

ID3D11ShaderResourceView* StandIns::tiny_view(const d3d11::View& original) {
  const d3d11::ResourceDesc& resource = original.resource().desc;
  if (resource.is_buffer() && (resource.has_misc(D3D11_RESOURCE_MISC_BUFFER_STRUCTURED) || original.desc.flags != 0))
    return nullptr;
  const auto [entry, is_new] =
      tiny_views_.try_emplace({original.desc.dimension, original.desc.format, resource.format, resource.samples.Count});
  if (!is_new) return entry->second.get();

  auto* device = real_of<ID3D11Device>(device_);
  D3D11_SHADER_RESOURCE_VIEW_DESC desc;
  real_of<ID3D11ShaderResourceView>(original)->GetDesc(&desc);
  desc.Texture2DArray = {0, 1, 0, 1};  // every member of the union is such pairs of a first and a count
  ComPtr<ID3D11ShaderResourceView> view;
  if (const auto tiny = make_tiny_resource(device, original))
    device->CreateShaderResourceView(tiny.Get(), &desc, &view);
  entry->second = {device_, std::move(view)};
  return entry->second.get();
}

ID3D11Texture2D* StandIns::scratch_texture(UINT slot, const d3d11::View& original) {
  const d3d11::ResourceDesc& like = original.resource().desc;
  if (like.dimension != D3D11_RESOURCE_DIMENSION_TEXTURE2D) return nullptr;
  const bool depth = slot == depth_slot;
  const D3D11_TEXTURE2D_DESC desc{like.width,
                                  like.height,
                                  like.mip_levels,
                                  like.array_size,
                                  depth ? like.format : original.desc.format,
                                  like.samples,
                                  D3D11_USAGE_DEFAULT,
                                  depth ? UINT{D3D11_BIND_DEPTH_STENCIL} : UINT{D3D11_BIND_RENDER_TARGET}};
  Scratch& scratch = scratch_[slot];
  if (std::memcmp(&scratch.desc, &desc, sizeof desc) != 0) {
    ComPtr<ID3D11Texture2D> texture;
    real_of<ID3D11Device>(device_)->CreateTexture2D(&desc, nullptr, &texture);
    scratch = {desc, {device_, std::move(texture)}};
  }
  return scratch.texture.get();
}

}  // namespace d3dsan::counters
