#include <thread>

#include "support/windows/dxgi_source.h"
#include "support/windows/gpu.h"
#include "support/windows/gpu10.h"

#include <d2d1.h>

using namespace d3dsan;
using namespace d3dsan::test;

namespace {

/// MinGW has no import library for d3d10_1.dll.
template <class Function>
Function* exported(const char* module, const char* name) {
  auto* function = reinterpret_cast<void*>(GetProcAddress(LoadLibraryA(module), name));
  REQUIRE(function);
  return reinterpret_cast<Function*>(function);
}

ComPtr<ID3D10Device1> create_device10_1(UINT flags = 0) {
  ComPtr<ID3D10Device1> device;
  REQUIRE(exported<decltype(D3D10CreateDevice1)>("d3d10_1.dll", "D3D10CreateDevice1")(
              nullptr, D3D10_DRIVER_TYPE_HARDWARE, nullptr, flags, D3D10_FEATURE_LEVEL_10_1, D3D10_1_SDK_VERSION,
              &device) == S_OK);
  return device;
}

}  // namespace

TEST_CASE("The NULL-driver probe gives a Direct3D 10 device with the layer and its flags") {
  constexpr UINT flags = D3D10_CREATE_DEVICE_DEBUG | D3D10_CREATE_DEVICE_SINGLETHREADED;
  ComPtr<ID3D10Device> device;
  REQUIRE(D3D10CreateDevice(nullptr, D3D10_DRIVER_TYPE_NULL, nullptr, flags, D3D10_SDK_VERSION, &device) == S_OK);
  CHECK(device->GetCreationFlags() == flags);
  CHECK(has<ID3D10InfoQueue>(device));
  CHECK(device.Reset() == 0);
  CHECK(D3D10CreateDevice(nullptr, D3D10_DRIVER_TYPE_NULL, nullptr, flags, D3D10_SDK_VERSION, nullptr) == E_INVALIDARG);
}

TEST_CASE("Direct3D 10.1 makes a device and a swap chain on the program's adapter") {
  ComPtr<IDXGIFactory> factory;
  ComPtr<IDXGIAdapter> adapter;
  REQUIRE(CreateDXGIFactory(IID_PPV_ARGS(factory.GetAddressOf())) == S_OK);
  REQUIRE(factory->EnumAdapters(0, &adapter) == S_OK);
  const Window window;
  DXGI_SWAP_CHAIN_DESC desc{
      {16, 16, {}, DXGI_FORMAT_R8G8B8A8_UNORM}, {1, 0}, DXGI_USAGE_RENDER_TARGET_OUTPUT, 1, window.handle, TRUE};
  ComPtr<IDXGISwapChain> chain;
  ComPtr<ID3D10Device1> device, chain_device;
  REQUIRE(exported<decltype(D3D10CreateDeviceAndSwapChain1)>("d3d10_1.dll", "D3D10CreateDeviceAndSwapChain1")(
              adapter.Get(), D3D10_DRIVER_TYPE_HARDWARE, nullptr, D3D10_CREATE_DEVICE_DEBUG, D3D10_FEATURE_LEVEL_10_1,
              D3D10_1_SDK_VERSION, &desc, &chain, &device) == S_OK);
  CHECK(device->GetFeatureLevel() == D3D10_FEATURE_LEVEL_10_1);
  CHECK(has<ID3D10InfoQueue>(device));
  REQUIRE(chain->GetDevice(IID_PPV_ARGS(chain_device.GetAddressOf())) == S_OK);
  CHECK(chain_device.Get() == device.Get());
}

TEST_CASE_FIXTURE(Gpu10, "Threads may share a Direct3D 10 device") {
  const auto work = [&](const ComPtr<ID3D10Buffer>& own) {
    for (int round = 0; round < 2000; ++round) {
      void* data = nullptr;
      device->IASetPrimitiveTopology(D3D10_PRIMITIVE_TOPOLOGY_POINTLIST);
      if (own->Map(D3D10_MAP_WRITE, 0, &data) == S_OK) own->Unmap();
    }
  };
  const D3D10_BUFFER_DESC staging{16, D3D10_USAGE_STAGING, 0, D3D10_CPU_ACCESS_WRITE};
  CHECK_SILENT([&] {
    std::thread other(work, buffer(staging));
    work(buffer(staging));
    other.join();
  });
}

TEST_CASE("GetDesc cannot describe what is new in Direct3D 10.1") {
  const auto device = create_device10_1();
  const Gpu10 gpu(device);
  const auto one = D3D10_BLEND_ONE;
  const auto blend_desc_of = [&](D3D10_BLEND_OP second) {
    return [=] {
      D3D10_BLEND_DESC1 desc{FALSE, TRUE};
      for (auto& target : desc.RenderTarget)
        target = {TRUE, one, one, D3D10_BLEND_OP_ADD, one, one, D3D10_BLEND_OP_ADD};
      desc.RenderTarget[1].BlendOp = second;
      ComPtr<ID3D10BlendState1> state;
      REQUIRE(device->CreateBlendState1(&desc, &state) == S_OK);
      D3D10_BLEND_DESC legacy;
      state->GetDesc(&legacy);
    };
  };
  CHECK_RULE(Id::BLENDSTATE_GETDESC_LEGACY, blend_desc_of(D3D10_BLEND_OP_MAX), blend_desc_of(D3D10_BLEND_OP_ADD));

  auto cubes = texture_desc10(D3D10_BIND_SHADER_RESOURCE);
  cubes.ArraySize = 12;
  cubes.MiscFlags = D3D10_RESOURCE_MISC_TEXTURECUBE;
  const auto view_desc_of = [&](D3D10_SRV_DIMENSION1 dimension) {
    return [=, &gpu] {
      D3D10_SHADER_RESOURCE_VIEW_DESC1 desc{cubes.Format, dimension};
      desc.TextureCubeArray = {0, 1, 0, 2};
      ComPtr<ID3D10ShaderResourceView1> view;
      REQUIRE(device->CreateShaderResourceView1(gpu.texture(cubes).Get(), &desc, &view) == S_OK);
      D3D10_SHADER_RESOURCE_VIEW_DESC legacy;
      view->GetDesc(&legacy);
    };
  };
  CHECK_RULE(Id::SHADERRESOURCEVIEW_GETDESC_LEGACY, view_desc_of(D3D10_1_SRV_DIMENSION_TEXTURECUBEARRAY),
             view_desc_of(D3D10_1_SRV_DIMENSION_TEXTURECUBE));
}

TEST_CASE("Direct3D 10, Direct3D 11 and Direct2D draw on one texture") {
  const auto device = create_device10_1(D3D10_CREATE_DEVICE_BGRA_SUPPORT);
  const Gpu10 gpu10(device);
  const Gpu gpu11(as<ID3D11Device>(device));
  const auto canvas = gpu10.texture(D3D10_BIND_RENDER_TARGET, DXGI_FORMAT_B8G8R8A8_UNORM);
  const float blue[4] = {0, 0, 1, 1};
  const auto create_factory =
      exported<HRESULT WINAPI(D2D1_FACTORY_TYPE, REFIID, const void*, ID2D1Factory**)>("d2d1.dll", "D2D1CreateFactory");

  CHECK_SILENT([&] {
    const auto view = gpu10.rtv(canvas);
    device->ClearRenderTargetView(view.Get(), blue);
    device->OMSetRenderTargets(1, view.GetAddressOf(), nullptr);

    ComPtr<ID2D1Factory> factory;
    ComPtr<ID2D1RenderTarget> target;
    ComPtr<ID2D1SolidColorBrush> brush;
    const D2D1_RENDER_TARGET_PROPERTIES properties{.pixelFormat{.alphaMode = D2D1_ALPHA_MODE_PREMULTIPLIED}};
    const D2D1_COLOR_F red{1, 0, 0, 1};
    const D2D1_RECT_F left_half{0, 0, 2, 4};
    REQUIRE(create_factory(D2D1_FACTORY_TYPE_SINGLE_THREADED, __uuidof(ID2D1Factory), nullptr, &factory) == S_OK);
    REQUIRE(factory->CreateDxgiSurfaceRenderTarget(as<IDXGISurface>(canvas).Get(), &properties, &target) == S_OK);
    REQUIRE(target->CreateSolidColorBrush(&red, nullptr, &brush) == S_OK);
    target->BeginDraw();
    target->FillRectangle(&left_half, brush.Get());
    REQUIRE(target->EndDraw() == S_OK);

    ComPtr<ID3D11RenderTargetView> bound;
    gpu11.context->OMGetRenderTargets(1, bound.GetAddressOf(), nullptr);
    CHECK(as<ID3D10RenderTargetView>(bound).Get() == view.Get());
  });
  const auto pixels = gpu11.pixels(as<ID3D11Texture2D>(canvas));
  CHECK(pixels[0] == 0xffff0000);
  CHECK(pixels[3] == 0xff0000ff);
}
