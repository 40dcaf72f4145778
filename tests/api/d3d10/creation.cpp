// Each converter carries its fields to the shared rules.
#include "support/windows/gpu10.h"

using namespace d3dsan;
using namespace d3dsan::test;

namespace {

/// An action that creates an object from a description, after a change to it.
template <class Desc, class Create>
auto creator(const Desc& desc, Create create) {
  return [=](auto change) {
    return [=] {
      Desc changed = desc;
      change(changed);
      create(&changed);
    };
  };
}

constexpr auto as_it_is = [](auto&) {};

}  // namespace

TEST_CASE_FIXTURE(Gpu10, "Direct3D 10 resources are checked with its own flags") {
  const auto buffer_with =
      creator(D3D10_BUFFER_DESC{16, D3D10_USAGE_DEFAULT, D3D10_BIND_CONSTANT_BUFFER},
              [&](auto* desc) { device->CreateBuffer(desc, nullptr, ComPtr<ID3D10Buffer>().GetAddressOf()); });
  CHECK_RULE(Id::CREATEBUFFER_INVALIDDIMENSIONS, buffer_with([](auto& desc) { desc.ByteWidth = 20; }),
             buffer_with(as_it_is));
  CHECK_RULE(Id::CREATEBUFFER_UNRECOGNIZEDMISCFLAGS,
             buffer_with([](auto& desc) { desc.MiscFlags = D3D11_RESOURCE_MISC_BUFFER_STRUCTURED; }),
             buffer_with(as_it_is));
  CHECK_RAISES(Id::CREATEBUFFER_NULLDESC,
               [&] { CHECK(device->CreateBuffer(nullptr, nullptr, nullptr) == E_INVALIDARG); });

  constexpr auto format = DXGI_FORMAT_R8_UNORM;
  const auto line_with =
      creator(D3D10_TEXTURE1D_DESC{8192, 1, 1, format, D3D10_USAGE_DEFAULT, D3D10_BIND_SHADER_RESOURCE},
              [&](auto* desc) { device->CreateTexture1D(desc, nullptr, ComPtr<ID3D10Texture1D>().GetAddressOf()); });
  CHECK_RULE(Id::CREATETEXTURE1D_INVALIDDIMENSIONS, line_with([](auto& desc) { ++desc.Width; }), line_with(as_it_is));
  const auto volume_with =
      creator(D3D10_TEXTURE3D_DESC{1, 1, 4, 3, format, D3D10_USAGE_DEFAULT, D3D10_BIND_SHADER_RESOURCE},
              [&](auto* desc) { device->CreateTexture3D(desc, nullptr, ComPtr<ID3D10Texture3D>().GetAddressOf()); });
  CHECK_RULE(Id::CREATETEXTURE3D_INVALIDMIPLEVELS, volume_with([](auto& desc) { ++desc.MipLevels; }),
             volume_with(as_it_is));

  auto gdi = texture_desc10(D3D10_BIND_RENDER_TARGET, DXGI_FORMAT_B8G8R8A8_UNORM);
  gdi.MiscFlags = D3D10_RESOURCE_MISC_GDI_COMPATIBLE;  // the bit that allows raw views in Direct3D 11
  CHECK_SILENT([&] { texture(gdi); });
}

TEST_CASE_FIXTURE(Gpu10, "Direct3D 10 views and states are checked") {
  const auto colour = texture(D3D10_BIND_SHADER_RESOURCE | D3D10_BIND_RENDER_TARGET);
  const auto depth = texture(D3D10_BIND_DEPTH_STENCIL, DXGI_FORMAT_D32_FLOAT);
  const auto past_last_mip = [](auto& desc) { desc.Texture2D = {1}; };
  D3D10_SHADER_RESOURCE_VIEW_DESC input{DXGI_FORMAT_R8G8B8A8_UNORM, D3D10_SRV_DIMENSION_TEXTURE2D};
  input.Texture2D = {0, 1};
  const auto input_with = creator(input, [&](auto* desc) {
    device->CreateShaderResourceView(colour.Get(), desc, ComPtr<ID3D10ShaderResourceView>().GetAddressOf());
  });
  CHECK_RULE(Id::CREATESHADERRESOURCEVIEW_INVALIDDIMENSIONS, input_with(past_last_mip), input_with(as_it_is));
  const auto target_with =
      creator(D3D10_RENDER_TARGET_VIEW_DESC{input.Format, D3D10_RTV_DIMENSION_TEXTURE2D}, [&](auto* desc) {
        device->CreateRenderTargetView(colour.Get(), desc, ComPtr<ID3D10RenderTargetView>().GetAddressOf());
      });
  CHECK_RULE(Id::CREATERENDERTARGETVIEW_INVALIDDIMENSIONS, target_with(past_last_mip), target_with(as_it_is));
  const auto depth_with =
      creator(D3D10_DEPTH_STENCIL_VIEW_DESC{DXGI_FORMAT_D32_FLOAT, D3D10_DSV_DIMENSION_TEXTURE2D}, [&](auto* desc) {
        device->CreateDepthStencilView(depth.Get(), desc, ComPtr<ID3D10DepthStencilView>().GetAddressOf());
      });
  CHECK_RULE(Id::CREATEDEPTHSTENCILVIEW_INVALIDDIMENSIONS, depth_with(past_last_mip), depth_with(as_it_is));

  const auto one = D3D10_BLEND_ONE;
  const auto blend_with = creator(
      D3D10_BLEND_DESC{FALSE, {FALSE, TRUE}, one, one, D3D10_BLEND_OP_ADD, one, one, D3D10_BLEND_OP_ADD, {1, 2}},
      [&](auto* desc) { device->CreateBlendState(desc, ComPtr<ID3D10BlendState>().GetAddressOf()); });
  CHECK_RULE(Id::CREATEBLENDSTATE_INVALIDSRCBLENDALPHA,
             blend_with([](auto& desc) { desc.SrcBlendAlpha = D3D10_BLEND_SRC_COLOR; }), blend_with(as_it_is));
  const auto rasterizer_with = creator(D3D10_RASTERIZER_DESC{D3D10_FILL_SOLID, D3D10_CULL_NONE}, [&](auto* desc) {
    device->CreateRasterizerState(desc, ComPtr<ID3D10RasterizerState>().GetAddressOf());
  });
  CHECK_RULE(Id::CREATERASTERIZERSTATE_INVALIDCULLMODE, rasterizer_with([](auto& desc) { desc.CullMode = {}; }),
             rasterizer_with(as_it_is));
  CHECK_RAISES(Id::CREATEDEPTHSTENCILSTATE_NULLDESC, [&] { device->CreateDepthStencilState(nullptr, nullptr); });
  CHECK_RAISES(Id::CREATESAMPLERSTATE_NULLDESC, [&] { device->CreateSamplerState(nullptr, nullptr); });
  CHECK_RULE(
      Id::DEVICE_SETTEXTFILTERSIZE_INVALIDDIMENSIONS, [&] { device->SetTextFilterSize(7, 8); },
      [&] { device->SetTextFilterSize(7, 7); });
}
