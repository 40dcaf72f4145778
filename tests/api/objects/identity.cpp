#include "support/windows/gpu.h"

namespace d3dsan::test {
namespace {

TEST_CASE_FIXTURE(Gpu, "the interfaces of an object share one identity") {
  const auto image = texture(D3D11_BIND_SHADER_RESOURCE);
  CHECK(as<IUnknown>(as<IDXGISurface>(image)) == as<IUnknown>(image));
  CHECK(as<ID3D11Texture2D>(as<IDXGIResource>(image)) == image);
  CHECK(as<IUnknown>(as<IDXGIDevice>(device)) == as<IUnknown>(device));
  CHECK(as<ID3D11Device>(as<ID3D11InfoQueue>(device)) == device);
}

TEST_CASE_FIXTURE(Gpu, "getters return the pointers that the program knows") {
  const auto image = texture(D3D11_BIND_SHADER_RESOURCE);
  const auto view = srv(image);
  ComPtr<ID3D11Resource> resource;
  view->GetResource(&resource);
  CHECK(resource.Get() == image.Get());
  ComPtr<ID3D11Device> owner;
  view->GetDevice(&owner);
  CHECK(owner == device);
  context->PSSetShaderResources(3, 1, view.GetAddressOf());
  ComPtr<ID3D11ShaderResourceView> bound;
  context->PSGetShaderResources(3, 1, &bound);
  CHECK(bound == view);
  CHECK(sampler() == sampler());
}

TEST_CASE_FIXTURE(Gpu, "an object that only a binding keeps alive comes back as it was") {
  auto view = srv(texture(D3D11_BIND_SHADER_RESOURCE));
  const void* address = view.Get();
  context->PSSetShaderResources(0, 1, view.GetAddressOf());
  view.Reset();
  CHECK_SILENT([&] {
    context->PSGetShaderResources(0, 1, &view);
    context->VSSetShaderResources(0, 1, view.GetAddressOf());
  });
  CHECK(view.Get() == address);
}

TEST_CASE("the NULL-driver probe succeeds, and a device keeps its debug flag") {
  CHECK(SUCCEEDED(D3D11CreateDevice(nullptr, D3D_DRIVER_TYPE_NULL, nullptr, D3D11_CREATE_DEVICE_DEBUG, nullptr, 0,
                                    D3D11_SDK_VERSION, nullptr, nullptr, nullptr)));
  const auto device = create_device(D3D_FEATURE_LEVEL_11_0, D3D11_CREATE_DEVICE_DEBUG);
  REQUIRE(device);
  CHECK(device->GetCreationFlags() == D3D11_CREATE_DEVICE_DEBUG);
  CHECK(device->AddRef() == 2);
  CHECK(device->Release() == 1);
}

}  // namespace
}  // namespace d3dsan::test
