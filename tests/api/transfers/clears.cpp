#include <array>

#include "support/windows/gpu.h"

namespace d3dsan::test {
namespace {

constexpr float denormal = 1e-42F;

TEST_CASE_FIXTURE(Gpu, "colour and UAV clears") {
  const auto target = rtv(texture(D3D11_BIND_RENDER_TARGET));
  const auto clear = [&](float red) {
    return [&, red] { context->ClearRenderTargetView(target.Get(), std::array<float, 4>{red}.data()); };
  };
  CHECK_RULE(Id::CLEARRENDERTARGETVIEW_DENORMFLUSH, clear(denormal), clear(1e-30F));
  CHECK_RAISES(Id::CORRUPTED_PARAMETER1,
               [&] { context->ClearRenderTargetView(nullptr, std::array<float, 4>{}.data()); });
  CHECK_RAISES(Id::CORRUPTED_PARAMETER2, [&] { context->ClearRenderTargetView(target.Get(), nullptr); });

  const auto clear_uav = [&](DXGI_FORMAT format, float red) {
    return [this, red, view = uav(texture(D3D11_BIND_UNORDERED_ACCESS, format))] {
      context->ClearUnorderedAccessViewFloat(view.Get(), std::array<float, 4>{red}.data());
    };
  };
  CHECK_RULE(Id::CLEARUNORDEREDACCESSVIEWFLOAT_INVALIDFORMAT, clear_uav(DXGI_FORMAT_R32_UINT, 0),
             clear_uav(DXGI_FORMAT_R8G8B8A8_UNORM, 0));
  CHECK_RULE(Id::CLEARUNORDEREDACCESSVIEW_DENORMFLUSH, clear_uav(DXGI_FORMAT_R32_FLOAT, denormal),
             clear_uav(DXGI_FORMAT_R32_FLOAT, 0));
}

TEST_CASE_FIXTURE(Gpu, "depth and stencil clears") {
  const auto depth = texture(D3D11_BIND_DEPTH_STENCIL, DXGI_FORMAT_D24_UNORM_S8_UINT);
  const auto clear = [&](UINT planes, float value, UINT read_only = 0) {
    const D3D11_DEPTH_STENCIL_VIEW_DESC desc{DXGI_FORMAT_D24_UNORM_S8_UINT, D3D11_DSV_DIMENSION_TEXTURE2D, read_only};
    return [=, this, view = dsv(depth, &desc)] { context->ClearDepthStencilView(view.Get(), planes, value, 0); };
  };
  CHECK_RULE(Id::CLEARDEPTHSTENCILVIEW_INVALID, clear(D3D11_CLEAR_DEPTH, 1.5F), clear(D3D11_CLEAR_STENCIL, 1.5F));
  CHECK_RULE(Id::CLEARDEPTHSTENCILVIEW_INVALID, clear(5, 1), clear(3, 1));
  CHECK_RULE(Id::CLEARDEPTHSTENCILVIEW_DENORMFLUSH, clear(D3D11_CLEAR_DEPTH, denormal), clear(D3D11_CLEAR_DEPTH, 0));
  CHECK_RULE(Id::CLEARDEPTHSTENCILVIEW_DEPTH_READONLY, clear(D3D11_CLEAR_DEPTH, 1, D3D11_DSV_READ_ONLY_DEPTH),
             clear(D3D11_CLEAR_DEPTH, 1, D3D11_DSV_READ_ONLY_STENCIL));
  CHECK_RULE(Id::CLEARDEPTHSTENCILVIEW_STENCIL_READONLY, clear(D3D11_CLEAR_STENCIL, 1, D3D11_DSV_READ_ONLY_STENCIL),
             clear(D3D11_CLEAR_STENCIL, 1, D3D11_DSV_READ_ONLY_DEPTH));
}

TEST_CASE_FIXTURE(Gpu, "ClearView") {
  const auto image = texture(D3D11_BIND_RENDER_TARGET | D3D11_BIND_SHADER_RESOURCE);
  const auto clear = [&](const ComPtr<ID3D11View>& view, D3D11_RECT rect = {0, 0, 1, 1}) {
    return [=, this] {
      as<ID3D11DeviceContext1>(context)->ClearView(view.Get(), std::array<float, 4>{}.data(), &rect, 1);
    };
  };
  CHECK_RULE(Id::DEVICE_CLEARVIEW_INVALIDVIEW, clear(srv(image)), clear(rtv(image)));
  CHECK_RULE(Id::DEVICE_CLEARVIEW_INVALIDVIEW,
             clear(dsv(texture(D3D11_BIND_DEPTH_STENCIL, DXGI_FORMAT_D24_UNORM_S8_UINT))),
             clear(dsv(texture(D3D11_BIND_DEPTH_STENCIL, DXGI_FORMAT_D32_FLOAT))));
  CHECK_RULE(Id::DEVICE_CLEARVIEW_INVALIDRECT, clear(rtv(image), {2, 0, 1, 1}), clear(rtv(image), {1, 0, 1, 1}));
  CHECK_RULE(Id::DEVICE_CLEARVIEW_EMPTYRECT, clear(rtv(image), {1, 0, 1, 1}), clear(rtv(image)));
}

TEST_CASE_FIXTURE(Gpu, "GenerateMips and the mip clamp need their flags") {
  const auto mipped = [&](UINT misc_flags) {
    D3D11_TEXTURE2D_DESC desc = texture_desc(D3D11_BIND_RENDER_TARGET | D3D11_BIND_SHADER_RESOURCE);
    desc.MipLevels = 3;
    desc.MiscFlags = misc_flags;
    return texture(desc);
  };
  const auto generate = [&](UINT misc_flags) {
    return [this, view = srv(mipped(misc_flags))] { context->GenerateMips(view.Get()); };
  };
  CHECK_RULE(Id::DEVICE_GENERATEMIPS_RESOURCE_INVALID, generate(0), generate(D3D11_RESOURCE_MISC_GENERATE_MIPS));

  const auto plain = mipped(0);
  const auto clamped = mipped(D3D11_RESOURCE_MISC_RESOURCE_CLAMP);
  const auto recorder = deferred_context();
  CHECK_RULE(
      Id::DEVICE_SETRESOURCEMINLOD_INVALIDRESOURCE, [&] { context->SetResourceMinLOD(plain.Get(), 0); },
      [&] { context->SetResourceMinLOD(clamped.Get(), 0); });
  CHECK_RULE(
      Id::DEVICE_SETRESOURCEMINLOD_INVALIDMINLOD, [&] { context->SetResourceMinLOD(clamped.Get(), 3.5F); },
      [&] { context->SetResourceMinLOD(clamped.Get(), 3); });
  CHECK_RULE(
      Id::DEVICE_GETRESOURCEMINLOD_INVALIDRESOURCE, [&] { context->GetResourceMinLOD(plain.Get()); },
      [&] { context->GetResourceMinLOD(clamped.Get()); });
  CHECK_RULE(
      Id::DEVICE_GETRESOURCEMINLOD_INVALIDCONTEXT, [&] { recorder->GetResourceMinLOD(clamped.Get()); },
      [&] { context->GetResourceMinLOD(clamped.Get()); });
}

}  // namespace
}  // namespace d3dsan::test
