#include "calls.h"

namespace d3dsan::test {
namespace {

D3D11_TEXTURE2D_DESC drawable_desc(UINT misc_flags) {
  D3D11_TEXTURE2D_DESC desc =
      texture_desc(D3D11_BIND_RENDER_TARGET | D3D11_BIND_SHADER_RESOURCE, DXGI_FORMAT_B8G8R8A8_UNORM);
  desc.MiscFlags = misc_flags;
  return desc;
}

TEST_CASE_FIXTURE(Screen, "a surface's map flags suit its usage") {
  const auto map = [&](D3D11_USAGE usage, UINT cpu_access, UINT flags) {
    return [=, this] {
      D3D11_TEXTURE2D_DESC desc = texture_desc(usage == D3D11_USAGE_STAGING ? 0 : D3D11_BIND_SHADER_RESOURCE);
      desc.Usage = usage;
      desc.CPUAccessFlags = cpu_access;
      const auto surface = as<IDXGISurface>(texture(desc));
      DXGI_MAPPED_RECT mapped;
      if (SUCCEEDED(surface->Map(&mapped, flags))) surface->Unmap();
    };
  };
  const auto staging = [&](UINT flags) {
    return map(D3D11_USAGE_STAGING, D3D11_CPU_ACCESS_READ | D3D11_CPU_ACCESS_WRITE, flags);
  };
  const auto dynamic = [&](UINT flags) { return map(D3D11_USAGE_DYNAMIC, D3D11_CPU_ACCESS_WRITE, flags); };
  constexpr UINT overwrite = DXGI_MAP_WRITE | DXGI_MAP_DISCARD;
  CHECK_RULE(Id::IDXGISurface_Map_FlagsSetToZero, staging(0), staging(DXGI_MAP_READ));
  CHECK_RULE(Id::IDXGISurface_Map_DiscardAndReadFlagSet, dynamic(overwrite | DXGI_MAP_READ), dynamic(overwrite));
  CHECK_RULE(Id::IDXGISurface_Map_DiscardButNotWriteFlagSet, dynamic(DXGI_MAP_DISCARD), dynamic(overwrite));
  CHECK_RULE(Id::IDXGISurface_Map_NoCPUAccess, map(D3D11_USAGE_DEFAULT, 0, DXGI_MAP_WRITE), staging(DXGI_MAP_WRITE));
  CHECK_RULE(Id::IDXGISurface_Map_ReadFlagSetButCPUAccessIsDynamic, dynamic(DXGI_MAP_READ), staging(DXGI_MAP_READ));
  CHECK_RULE(Id::IDXGISurface_Map_DiscardFlagSetButCPUAccessIsNotDynamic, staging(overwrite), dynamic(overwrite));
}

TEST_CASE_FIXTURE(Screen, "GetDC and ReleaseDC alternate on a GDI-compatible 2D texture") {
  const auto surface = as<IDXGISurface1>(texture(drawable_desc(D3D11_RESOURCE_MISC_GDI_COMPATIBLE)));
  HDC dc = nullptr;
  const auto borrow = [&](const ComPtr<IDXGISurface1>& from, RECT dirty = {0, 0, 4, 4}) {
    return [&dc, from, dirty]() mutable {
      if (SUCCEEDED(from->GetDC(FALSE, &dc))) from->ReleaseDC(&dirty);
    };
  };
  const Action legal = borrow(surface);
  CHECK_RULE(Id::IDXGISurface1_GetDC_pHdcIsNULL, CALL(surface->GetDC(FALSE, nullptr)), legal);
  CHECK_RULE(Id::IDXGISurface1_ReleaseDC_GetDCNotCalled, CALL(surface->ReleaseDC(nullptr)), legal);
  CHECK_RULE(Id::IDXGISurface1_ReleaseDC_InvalidRectangleDimensions, borrow(surface, {0, 0, 5, 4}), legal);
  CHECK_RULE(Id::IDXGISurface1_GetDC_UnreleasedHDC,
             CALL(surface->GetDC(FALSE, &dc); legal(); surface->ReleaseDC(nullptr)), legal);
  CHECK_RULE(Id::IDXGISurface1_GetDC_GDICompatibleFlagNotSet, borrow(as<IDXGISurface1>(texture(drawable_desc(0)))),
             legal);

  const D3D11_TEXTURE1D_DESC line_desc{
      4, 1, 1, DXGI_FORMAT_B8G8R8A8_UNORM, D3D11_USAGE_DEFAULT, D3D11_BIND_SHADER_RESOURCE};
  ComPtr<ID3D11Texture1D> line;
  REQUIRE(device->CreateTexture1D(&line_desc, nullptr, &line) == S_OK);
  CHECK_RULE(Id::IDXGISurface1_GetDC_SurfaceNotTexture2D, borrow(as<IDXGISurface1>(line)), legal);
}

TEST_CASE_FIXTURE(Screen, "a back buffer whose DC is out can be neither bound nor presented") {
  const auto shown = chain(chain_desc(blt, gdi_flag));
  const auto view = rtv(back_buffer(shown));
  const auto surface = as<IDXGISurface1>(back_buffer(shown));
  const auto during_gdi = [&](const Action& action) {
    return [&surface, action] {
      HDC dc = nullptr;
      REQUIRE(surface->GetDC(FALSE, &dc) == S_OK);
      action();
      surface->ReleaseDC(nullptr);
    };
  };
  const Action bind = CALL(context->OMSetRenderTargets(1, view.GetAddressOf(), nullptr));
  CHECK_SILENT(during_gdi([] {}));
  CHECK_RULE(Id::IDXGISwapChain_Present_UnreleasedHDC, during_gdi(presenting(shown)), presenting(shown));
  CHECK_RULE(Id::DEVICE_OMSETRENDERTARGETS_HAZARD, during_gdi(bind), bind);
}

TEST_CASE_FIXTURE(Screen, "a texture with a keyed mutex is used only while that is held") {
  const auto image = texture(drawable_desc(D3D11_RESOURCE_MISC_SHARED_KEYEDMUTEX));
  const auto target = rtv(image);
  const auto input = srv(image);
  const Action bind_target =
      CALL(context->OMSetRenderTargets(1, target.GetAddressOf(), nullptr); context->ClearState());
  const Action bind_input = CALL(context->PSSetShaderResources(2, 1, input.GetAddressOf()); context->ClearState());
  if (!has<IDXGIKeyedMutex>(image)) CHECK_SILENT(bind_target);
  SKIP_UNLESS(has<IDXGIKeyedMutex>(image), "this runtime has no keyed mutexes");

  const auto holding = [mutex = as<IDXGIKeyedMutex>(image)](const Action& action) {
    return [=] {
      REQUIRE(mutex->AcquireSync(0, 0) == S_OK);
      action();
      mutex->ReleaseSync(0);
    };
  };
  CHECK_RULE(Id::DEVICE_OMSETRENDERTARGETS_HAZARD, bind_target, holding(bind_target));
  CHECK_RULE(Id::DEVICE_PSSETSHADERRESOURCES_HAZARD, bind_input, holding(bind_input));
  CHECK_SILENT(CALL(deferred_context()->OMSetRenderTargets(1, target.GetAddressOf(), nullptr)));
}

TEST_CASE_FIXTURE(Screen, "GetDC needs the keyed mutex") {
  const auto image = texture(drawable_desc(D3D11_RESOURCE_MISC_SHARED_KEYEDMUTEX | D3D11_RESOURCE_MISC_GDI_COMPATIBLE));
  SKIP_UNLESS(has<IDXGIKeyedMutex>(image), "this runtime has no keyed mutexes");
  const auto surface = as<IDXGISurface1>(image);
  HDC dc = nullptr;
  const Action borrow = CALL(if (SUCCEEDED(surface->GetDC(FALSE, &dc))) surface->ReleaseDC(nullptr));
  CHECK_RULE(Id::GETDC_INACCESSIBLE, borrow, CALL(as<IDXGIKeyedMutex>(image)->AcquireSync(0, 0); borrow()));
}

TEST_CASE_FIXTURE(Screen, "a subresource surface needs a subresource") {
  const auto image = texture(D3D11_BIND_SHADER_RESOURCE);
  SKIP_UNLESS(has<IDXGIResource1>(image), "this runtime lacks IDXGIResource1");
  ComPtr<IDXGISurface2> surface;
  const auto resource = as<IDXGIResource1>(image);
  CHECK_RULE(Id::IDXGIResource1_CreateSubresourceSurface_InvalidIndex,
             CALL(resource->CreateSubresourceSurface(1, &surface)),
             CALL(resource->CreateSubresourceSurface(0, &surface)));
}

TEST_CASE_FIXTURE(Screen, "EnqueueSetEvent needs an event that it may set") {
  const auto enqueue = [dxgi_device = as<IDXGIDevice2>(device)](HANDLE event) {
    return [=] { dxgi_device->EnqueueSetEvent(event); };
  };
  // The handles stay open, since the runtime sets them later.
  const Action legal = enqueue(CreateEventExW(nullptr, nullptr, 0, EVENT_MODIFY_STATE));
  CHECK_RULE(Id::ENQUEUESETEVENT_INVALIDARG_RETURN, enqueue(nullptr), legal);
  CHECK_RULE(Id::ENQUEUESETEVENT_ACCESSDENIED_RETURN, enqueue(CreateEventExW(nullptr, nullptr, 0, SYNCHRONIZE)), legal);
}

}  // namespace
}  // namespace d3dsan::test
