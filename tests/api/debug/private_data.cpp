#include "support.h"

namespace d3dsan::test {
namespace {

constexpr GUID wide_name_key{0x4cca5fd8, 0x921f, 0x42c8, {0x85, 0x66, 0x70, 0xca, 0xf2, 0xa9, 0xb7, 0x41}};
constexpr GUID own_key{0x12345678, 1, 2, {3, 4, 5, 6, 7, 8, 9, 10}};

TEST_CASE_FIXTURE(Gpu, "an object takes its name from either key, with or without the NUL") {
  const auto image = texture(D3D11_BIND_SHADER_RESOURCE);
  const auto message = [&] {
    return CHECK_RAISES(Id::SETPRIVATEDATA_INVALIDFREEDATA, [&] { image->SetPrivateData(own_key, 1, nullptr); });
  };
  image->SetPrivateData(name_key, 3, "skyline");
  CHECK(mentions(message(), "\"sky\","));
  as<IDXGIResource>(image)->SetPrivateData(name_key, 6, "grass");
  CHECK(mentions(message(), "\"grass\","));
  image->SetPrivateData(wide_name_key, 8, L"caf\u00e9s");
  CHECK(mentions(message(), "\"caf\xc3\xa9\","));
  image->SetPrivateData(wide_name_key, 0, nullptr);
  CHECK_FALSE(mentions(message(), "\""));
}

TEST_CASE_FIXTURE(Gpu, "private data is checked") {
  const auto image = texture(D3D11_BIND_SHADER_RESOURCE);
  const auto set = [&](UINT size, const void* data) { return [=] { image->SetPrivateData(own_key, size, data); }; };
  set(3, "abc")();
  CHECK_RULE(Id::SETPRIVATEDATA_CHANGINGPARAMS, set(5, "abcde"), set(5, "fghij"));
  CHECK_RULE(Id::SETPRIVATEDATA_INVALIDFREEDATA, set(4, nullptr), set(0, nullptr));
  CHECK_SILENT(set(3, "abc"));
  CHECK_RAISES(Id::CORRUPTED_PARAMETER3, set(0xffffffff, "abc"));

  const auto get = [&](UINT size) {
    return [=]() mutable {
      char text[4];
      image->GetPrivateData(own_key, &size, text);
    };
  };
  CHECK_RULE(Id::GETPRIVATEDATA_MOREDATA, get(2), get(3));
  CHECK_RAISES(Id::CORRUPTED_PARAMETER2,
               [&] { CHECK(image->GetPrivateData(own_key, nullptr, nullptr) == E_INVALIDARG); });

  set(0, nullptr)();
  const auto other = buffer(16, D3D11_BIND_VERTEX_BUFFER);
  const void* const no_object = nullptr;
  CHECK_RULE(
      Id::SETPRIVATEDATA_INVALIDIUNKNOWN,
      [&] {
        CHECK(image->SetPrivateDataInterface(own_key, reinterpret_cast<const IUnknown*>(&no_object)) == E_INVALIDARG);
      },
      [&] { CHECK(image->SetPrivateDataInterface(own_key, other.Get()) == S_OK); });
  image->SetPrivateDataInterface(own_key, nullptr);

  const DxgiSource dxgi_messages;
  UINT size = 0;
  CHECK_RULE(
      Id::IDXGIObject_GetPrivateData_puiDataSizeIsNULL,
      [&] { as<IDXGIResource>(image)->GetPrivateData(own_key, nullptr, nullptr); },
      [&] { as<IDXGIResource>(image)->GetPrivateData(own_key, &size, nullptr); });
}

TEST_CASE_FIXTURE(Gpu, "a state that the runtime kept after its release takes a new name silently") {
  give_name(sampler(), "first");
  CHECK_SILENT([&] { give_name(sampler(), "the second"); });
}

}  // namespace
}  // namespace d3dsan::test
