#include "support/windows/gpu.h"

#include <algorithm>

namespace d3dsan::test {
namespace {

const ComPtr<ID3D11Device>& shared_device() {
  static const auto& device = *new ComPtr<ID3D11Device>(create_device());
  REQUIRE(device);
  return device;
}

template <class Made, class... Parameters, class... Args>
ComPtr<Made> make(const ComPtr<ID3D11Device>& device, HRESULT (STDMETHODCALLTYPE ID3D11Device::*create)(Parameters...),
                  Args... args) {
  ComPtr<Made> made;
  REQUIRE((device.Get()->*create)(args..., made.GetAddressOf()) == S_OK);
  return made;
}

}  // namespace

ComPtr<ID3D11Device> create_device(D3D_FEATURE_LEVEL level, UINT flags) {
  ComPtr<ID3D11Device> device;
  D3D11CreateDevice(nullptr, D3D_DRIVER_TYPE_HARDWARE, nullptr, flags, &level, 1, D3D11_SDK_VERSION, &device, nullptr,
                    nullptr);
  return device;
}

D3D11_TEXTURE2D_DESC texture_desc(UINT bind_flags, DXGI_FORMAT format, UINT size) {
  return {size, size, 1, 1, format, {1, 0}, D3D11_USAGE_DEFAULT, bind_flags, 0, 0};
}

Gpu::Gpu() : Gpu(shared_device()) {}

Gpu::Gpu(const ComPtr<ID3D11Device>& own_device)
    : device(own_device), messages_(own_device.Get(), __uuidof(ID3D11InfoQueue), Api::D3D11) {
  device->GetImmediateContext(&context);
}

Gpu::~Gpu() { context->ClearState(); }

ComPtr<ID3D11Buffer> Gpu::buffer(const D3D11_BUFFER_DESC& desc, const void* data) const {
  const std::vector<std::byte> zeros(data ? 0 : desc.ByteWidth);
  const D3D11_SUBRESOURCE_DATA initial{data ? data : zeros.data()};
  return make<ID3D11Buffer>(device, &ID3D11Device::CreateBuffer, &desc, &initial);
}

ComPtr<ID3D11Buffer> Gpu::buffer(UINT bytes, UINT bind_flags, const void* data) const {
  return buffer({bytes, D3D11_USAGE_DEFAULT, bind_flags}, data);
}

ComPtr<ID3D11Texture2D> Gpu::texture(const D3D11_TEXTURE2D_DESC& desc) const {
  constexpr UINT widest_texel = 16;
  const bool takes_data =
      desc.SampleDesc.Count == 1 && desc.MipLevels != 0 && !(desc.BindFlags & D3D11_BIND_DEPTH_STENCIL);
  const std::vector<std::byte> zeros(std::size_t{desc.Width} * desc.Height * widest_texel);
  const std::vector<D3D11_SUBRESOURCE_DATA> initial(desc.MipLevels * desc.ArraySize,
                                                    {zeros.data(), desc.Width * widest_texel});
  return make<ID3D11Texture2D>(device, &ID3D11Device::CreateTexture2D, &desc, takes_data ? initial.data() : nullptr);
}

ComPtr<ID3D11Texture2D> Gpu::texture(UINT bind_flags, DXGI_FORMAT format, UINT size) const {
  return texture(texture_desc(bind_flags, format, size));
}

ComPtr<ID3D11SamplerState> Gpu::sampler() const {
  const auto clamp = D3D11_TEXTURE_ADDRESS_CLAMP;
  const D3D11_SAMPLER_DESC desc{
      D3D11_FILTER_MIN_MAG_MIP_POINT, clamp, clamp, clamp, 0, 1, D3D11_COMPARISON_NEVER, {}, 0, D3D11_FLOAT32_MAX};
  return make<ID3D11SamplerState>(device, &ID3D11Device::CreateSamplerState, &desc);
}

ComPtr<ID3D11DeviceContext> Gpu::deferred_context() const {
  return make<ID3D11DeviceContext>(device, &ID3D11Device::CreateDeferredContext, 0U);
}

ComPtr<ID3D11ShaderResourceView> Gpu::srv(const ComPtr<ID3D11Resource>& resource,
                                          const D3D11_SHADER_RESOURCE_VIEW_DESC* desc) const {
  return make<ID3D11ShaderResourceView>(device, &ID3D11Device::CreateShaderResourceView, resource.Get(), desc);
}

ComPtr<ID3D11RenderTargetView> Gpu::rtv(const ComPtr<ID3D11Resource>& resource,
                                        const D3D11_RENDER_TARGET_VIEW_DESC* desc) const {
  return make<ID3D11RenderTargetView>(device, &ID3D11Device::CreateRenderTargetView, resource.Get(), desc);
}

ComPtr<ID3D11DepthStencilView> Gpu::dsv(const ComPtr<ID3D11Resource>& resource,
                                        const D3D11_DEPTH_STENCIL_VIEW_DESC* desc) const {
  return make<ID3D11DepthStencilView>(device, &ID3D11Device::CreateDepthStencilView, resource.Get(), desc);
}

ComPtr<ID3D11UnorderedAccessView> Gpu::uav(const ComPtr<ID3D11Resource>& resource,
                                           const D3D11_UNORDERED_ACCESS_VIEW_DESC* desc) const {
  return make<ID3D11UnorderedAccessView>(device, &ID3D11Device::CreateUnorderedAccessView, resource.Get(), desc);
}

ComPtr<ID3D11VertexShader> Gpu::vertex_shader(Bytecode code) const {
  return make<ID3D11VertexShader>(device, &ID3D11Device::CreateVertexShader, code.data(), code.size(), nullptr);
}

ComPtr<ID3D11HullShader> Gpu::hull_shader(Bytecode code) const {
  return make<ID3D11HullShader>(device, &ID3D11Device::CreateHullShader, code.data(), code.size(), nullptr);
}

ComPtr<ID3D11DomainShader> Gpu::domain_shader(Bytecode code) const {
  return make<ID3D11DomainShader>(device, &ID3D11Device::CreateDomainShader, code.data(), code.size(), nullptr);
}

ComPtr<ID3D11GeometryShader> Gpu::geometry_shader(Bytecode code) const {
  return make<ID3D11GeometryShader>(device, &ID3D11Device::CreateGeometryShader, code.data(), code.size(), nullptr);
}

ComPtr<ID3D11PixelShader> Gpu::pixel_shader(Bytecode code) const {
  return make<ID3D11PixelShader>(device, &ID3D11Device::CreatePixelShader, code.data(), code.size(), nullptr);
}

ComPtr<ID3D11ComputeShader> Gpu::compute_shader(Bytecode code) const {
  return make<ID3D11ComputeShader>(device, &ID3D11Device::CreateComputeShader, code.data(), code.size(), nullptr);
}

std::vector<std::uint32_t> Gpu::pixels(const ComPtr<ID3D11Texture2D>& texture, UINT subresource) const {
  D3D11_TEXTURE2D_DESC desc;
  texture->GetDesc(&desc);
  desc = {desc.Width,          desc.Height, desc.MipLevels,       desc.ArraySize, desc.Format, {1, 0},
          D3D11_USAGE_STAGING, 0,           D3D11_CPU_ACCESS_READ};
  const auto staging = make<ID3D11Texture2D>(device, &ID3D11Device::CreateTexture2D, &desc, nullptr);
  context->CopySubresourceRegion(staging.Get(), subresource, 0, 0, 0, texture.Get(), subresource, nullptr);

  D3D11_MAPPED_SUBRESOURCE mapped;
  REQUIRE(context->Map(staging.Get(), subresource, D3D11_MAP_READ, 0, &mapped) == S_OK);
  const UINT mip = subresource % desc.MipLevels;
  std::vector<std::uint32_t> texels;
  for (UINT y = 0; y < std::max(desc.Height >> mip, 1U); ++y) {
    const auto* row =
        reinterpret_cast<const std::uint32_t*>(static_cast<const std::byte*>(mapped.pData) + y * mapped.RowPitch);
    texels.insert(texels.end(), row, row + std::max(desc.Width >> mip, 1U));
  }
  context->Unmap(staging.Get(), subresource);
  return texels;
}

}  // namespace d3dsan::test
