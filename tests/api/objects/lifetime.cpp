#include "support/windows/gpu.h"

namespace d3dsan::test {
namespace {

void read_description(ID3D11Texture2D* image) {
  D3D11_TEXTURE2D_DESC desc;
  image->GetDesc(&desc);
}

TEST_CASE_FIXTURE(Gpu, "a destroyed object is neither called nor passed on") {
  const auto alive = texture(D3D11_BIND_SHADER_RESOURCE);
  const auto copy = texture(D3D11_BIND_SHADER_RESOURCE);
  ID3D11Texture2D* gone = texture(D3D11_BIND_SHADER_RESOURCE).Get();
  CHECK_RULE(
      Id::D3DSAN_USE_AFTER_RELEASE, [&] { read_description(gone); }, [&] { read_description(alive.Get()); });
  CHECK_RULE(
      Id::D3DSAN_USE_AFTER_RELEASE, [&] { context->CopyResource(copy.Get(), gone); },
      [&] { context->CopyResource(copy.Get(), alive.Get()); });
}

TEST_CASE_FIXTURE(Gpu, "an object that only a view holds is usable again once the program takes a reference") {
  auto image = texture(D3D11_BIND_SHADER_RESOURCE);
  const auto view = srv(image);
  ID3D11Texture2D* borrowed = image.Get();
  image.Reset();
  CHECK_RULE(
      Id::USE_OF_ZERO_REFCOUNT_OBJECT, [&] { read_description(borrowed); },
      [&] {
        ComPtr<ID3D11Resource> resource;
        view->GetResource(&resource);
        read_description(borrowed);
      });
}

TEST_CASE_FIXTURE(Gpu, "one Release too many is kept from the runtime") {
  ID3D11Texture2D* image = texture(D3D11_BIND_SHADER_RESOURCE).Detach();
  auto view = srv(image);
  image->Release();
  CHECK_RULE(
      Id::D3DSAN_RELEASED_TOO_OFTEN, [&] { image->Release(); },
      [&] {
        ID3D11Resource* resource = nullptr;
        view->GetResource(&resource);
        resource->Release();
      });
  view.Reset();
  CHECK_RAISES(Id::D3DSAN_RELEASED_TOO_OFTEN, [&] { image->Release(); });
}

}  // namespace
}  // namespace d3dsan::test
