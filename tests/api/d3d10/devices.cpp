#include <thread>

#include "support/windows/gpu10.h"

using namespace d3dsan;
using namespace d3dsan::test;

namespace {

/// MinGW has no import library for these DLLs.
template <class Function>
Function* exported(const char* module, const char* name) {
  auto* function = reinterpret_cast<void*>(GetProcAddress(LoadLibraryA(module), name));
  REQUIRE(function);
  return reinterpret_cast<Function*>(function);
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
  HWND window = CreateWindowA("static", "", WS_POPUP, 0, 0, 16, 16, nullptr, nullptr, nullptr, nullptr);
  DXGI_SWAP_CHAIN_DESC desc{
      {16, 16, {}, DXGI_FORMAT_R8G8B8A8_UNORM}, {1, 0}, DXGI_USAGE_RENDER_TARGET_OUTPUT, 1, window, TRUE};
  ComPtr<IDXGISwapChain> chain;
  ComPtr<ID3D10Device1> device, chain_device;
  REQUIRE(exported<decltype(D3D10CreateDeviceAndSwapChain1)>("d3d10_1.dll", "D3D10CreateDeviceAndSwapChain1")(
              adapter.Get(), D3D10_DRIVER_TYPE_HARDWARE, nullptr, D3D10_CREATE_DEVICE_DEBUG, D3D10_FEATURE_LEVEL_10_1,
              D3D10_1_SDK_VERSION, &desc, &chain, &device) == S_OK);
  CHECK(device->GetFeatureLevel() == D3D10_FEATURE_LEVEL_10_1);
  CHECK(has<ID3D10InfoQueue>(device));
  REQUIRE(chain->GetDevice(IID_PPV_ARGS(chain_device.GetAddressOf())) == S_OK);
  CHECK(chain_device.Get() == device.Get());
  chain.Reset();
  DestroyWindow(window);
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
