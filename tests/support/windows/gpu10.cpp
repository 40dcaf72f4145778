#include "support/windows/gpu10.h"

namespace d3dsan::test {
namespace {

const ComPtr<ID3D10Device>& shared_device10() {
  static const auto& device = *new ComPtr<ID3D10Device>(create_device10());
  REQUIRE(device);
  return device;
}

}  // namespace

ComPtr<ID3D10Device> create_device10(UINT flags) {
  ComPtr<ID3D10Device> device;
  D3D10CreateDevice(nullptr, D3D10_DRIVER_TYPE_HARDWARE, nullptr, flags, D3D10_SDK_VERSION, &device);
  return device;
}

D3D10_TEXTURE2D_DESC texture_desc10(UINT bind_flags, DXGI_FORMAT format, UINT size) {
  return {size, size, 1, 1, format, {1, 0}, D3D10_USAGE_DEFAULT, bind_flags, 0, 0};
}

Gpu10::Gpu10() : Gpu10(shared_device10()) {}

Gpu10::Gpu10(const ComPtr<ID3D10Device>& own_device)
    : device(own_device), messages_(own_device.Get(), __uuidof(ID3D10InfoQueue), Api::D3D10) {}

Gpu10::~Gpu10() { device->ClearState(); }

ComPtr<ID3D10Buffer> Gpu10::buffer(const D3D10_BUFFER_DESC& desc, const void* data) const {
  const std::vector<std::byte> zeros(desc.ByteWidth);
  const D3D10_SUBRESOURCE_DATA initial{data ? data : zeros.data()};
  return make<ID3D10Buffer>(&ID3D10Device::CreateBuffer, &desc, &initial);
}

ComPtr<ID3D10Buffer> Gpu10::buffer(UINT bytes, UINT bind_flags, const void* data) const {
  return buffer({bytes, D3D10_USAGE_DEFAULT, bind_flags}, data);
}

ComPtr<ID3D10Texture2D> Gpu10::texture(const D3D10_TEXTURE2D_DESC& desc) const {
  const UINT widest_row = desc.Width * 16;
  const std::vector<std::byte> zeros(std::size_t{widest_row} * desc.Height);
  const bool takes_data = desc.SampleDesc.Count == 1 && !(desc.BindFlags & D3D10_BIND_DEPTH_STENCIL);
  const std::vector<D3D10_SUBRESOURCE_DATA> initial(takes_data ? desc.MipLevels * desc.ArraySize : 0,
                                                    {zeros.data(), widest_row});
  return make<ID3D10Texture2D>(&ID3D10Device::CreateTexture2D, &desc, initial.data());
}

ComPtr<ID3D10Texture2D> Gpu10::texture(UINT bind_flags, DXGI_FORMAT format, UINT size) const {
  return texture(texture_desc10(bind_flags, format, size));
}

ComPtr<ID3D10ShaderResourceView> Gpu10::srv(const ComPtr<ID3D10Resource>& resource,
                                            const D3D10_SHADER_RESOURCE_VIEW_DESC* desc) const {
  return make<ID3D10ShaderResourceView>(&ID3D10Device::CreateShaderResourceView, resource.Get(), desc);
}

ComPtr<ID3D10RenderTargetView> Gpu10::rtv(const ComPtr<ID3D10Resource>& resource,
                                          const D3D10_RENDER_TARGET_VIEW_DESC* desc) const {
  return make<ID3D10RenderTargetView>(&ID3D10Device::CreateRenderTargetView, resource.Get(), desc);
}

ComPtr<ID3D10DepthStencilView> Gpu10::dsv(const ComPtr<ID3D10Resource>& resource,
                                          const D3D10_DEPTH_STENCIL_VIEW_DESC* desc) const {
  return make<ID3D10DepthStencilView>(&ID3D10Device::CreateDepthStencilView, resource.Get(), desc);
}

ComPtr<ID3D10VertexShader> Gpu10::vertex_shader(Bytecode code) const {
  return make<ID3D10VertexShader>(&ID3D10Device::CreateVertexShader, code.data(), code.size());
}

ComPtr<ID3D10GeometryShader> Gpu10::geometry_shader(Bytecode code) const {
  return make<ID3D10GeometryShader>(&ID3D10Device::CreateGeometryShader, code.data(), code.size());
}

ComPtr<ID3D10PixelShader> Gpu10::pixel_shader(Bytecode code) const {
  return make<ID3D10PixelShader>(&ID3D10Device::CreatePixelShader, code.data(), code.size());
}

}  // namespace d3dsan::test
