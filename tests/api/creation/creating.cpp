#include "api/creation/creating.h"

namespace d3dsan::test {

Action Creating::make(const D3D11_BUFFER_DESC& desc, Data data) {
  return call(&ID3D11Device::CreateBuffer, desc, data);
}

Action Creating::make(const D3D11_TEXTURE1D_DESC& desc, Data data) {
  return call(&ID3D11Device::CreateTexture1D, desc, data);
}

Action Creating::make(const D3D11_TEXTURE2D_DESC& desc, Data data) {
  return call(&ID3D11Device::CreateTexture2D, desc, data);
}

Action Creating::make(const D3D11_TEXTURE3D_DESC& desc, Data data) {
  return call(&ID3D11Device::CreateTexture3D, desc, data);
}

Action Creating::make(const D3D11_TEXTURE2D_DESC1& desc) {
  return call(&ID3D11Device3::CreateTexture2D1, desc, nullptr);
}

Action Creating::make(const D3D11_TEXTURE3D_DESC1& desc) {
  return call(&ID3D11Device3::CreateTexture3D1, desc, nullptr);
}

Action Creating::make(const D3D11_BLEND_DESC& desc) { return call(&ID3D11Device::CreateBlendState, desc); }

Action Creating::make(const D3D11_BLEND_DESC1& desc) { return call(&ID3D11Device1::CreateBlendState1, desc); }

Action Creating::make(const D3D11_DEPTH_STENCIL_DESC& desc) {
  return call(&ID3D11Device::CreateDepthStencilState, desc);
}

Action Creating::make(const D3D11_RASTERIZER_DESC& desc) { return call(&ID3D11Device::CreateRasterizerState, desc); }

Action Creating::make(const D3D11_RASTERIZER_DESC1& desc) { return call(&ID3D11Device1::CreateRasterizerState1, desc); }

Action Creating::make(const D3D11_RASTERIZER_DESC2& desc) { return call(&ID3D11Device3::CreateRasterizerState2, desc); }

Action Creating::make(const D3D11_SAMPLER_DESC& desc) { return call(&ID3D11Device::CreateSamplerState, desc); }

Action Creating::view(Viewed resource, const D3D11_SHADER_RESOURCE_VIEW_DESC& desc) {
  return call(&ID3D11Device::CreateShaderResourceView, resource, desc);
}

Action Creating::view(Viewed resource, const D3D11_RENDER_TARGET_VIEW_DESC& desc) {
  return call(&ID3D11Device::CreateRenderTargetView, resource, desc);
}

Action Creating::view(Viewed resource, const D3D11_DEPTH_STENCIL_VIEW_DESC& desc) {
  return call(&ID3D11Device::CreateDepthStencilView, resource, desc);
}

Action Creating::view(Viewed resource, const D3D11_UNORDERED_ACCESS_VIEW_DESC& desc) {
  return call(&ID3D11Device::CreateUnorderedAccessView, resource, desc);
}

Action Creating::view(Viewed resource, const D3D11_SHADER_RESOURCE_VIEW_DESC1& desc) {
  return call(&ID3D11Device3::CreateShaderResourceView1, resource, desc);
}

Action Creating::view(Viewed resource, const D3D11_RENDER_TARGET_VIEW_DESC1& desc) {
  return call(&ID3D11Device3::CreateRenderTargetView1, resource, desc);
}

Action Creating::view(Viewed resource, const D3D11_UNORDERED_ACCESS_VIEW_DESC1& desc) {
  return call(&ID3D11Device3::CreateUnorderedAccessView1, resource, desc);
}

D3D11_BLEND_DESC plain_blend() {
  D3D11_BLEND_DESC desc{};
  for (auto& target : desc.RenderTarget)
    target = {TRUE,
              D3D11_BLEND_ONE,
              D3D11_BLEND_ZERO,
              D3D11_BLEND_OP_ADD,
              D3D11_BLEND_ONE,
              D3D11_BLEND_ZERO,
              D3D11_BLEND_OP_ADD,
              D3D11_COLOR_WRITE_ENABLE_ALL};
  return desc;
}

D3D11_DEPTH_STENCIL_DESC plain_depth_stencil() {
  const D3D11_DEPTH_STENCILOP_DESC face{D3D11_STENCIL_OP_KEEP, D3D11_STENCIL_OP_KEEP, D3D11_STENCIL_OP_DECR,
                                        D3D11_COMPARISON_ALWAYS};
  return {TRUE, D3D11_DEPTH_WRITE_MASK_ALL, D3D11_COMPARISON_NEVER, TRUE, 0xff, 0xff, face, face};
}

D3D11_RASTERIZER_DESC plain_rasterizer() {
  return {.FillMode = D3D11_FILL_SOLID, .CullMode = D3D11_CULL_BACK, .DepthClipEnable = TRUE};
}

D3D11_SAMPLER_DESC plain_sampler() {
  const auto wrap = D3D11_TEXTURE_ADDRESS_WRAP;
  return {.Filter = D3D11_FILTER_MIN_MAG_MIP_LINEAR,
          .AddressU = wrap,
          .AddressV = wrap,
          .AddressW = wrap,
          .MaxLOD = D3D11_FLOAT32_MAX};
}

}  // namespace d3dsan::test
