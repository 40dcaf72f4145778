// The rules that every kind of resource has, each under its own id.
#include "api/creation/creating.h"

namespace d3dsan::test {
namespace {

struct CommonIds {
  Id usage, bind_bits, cpu_bits, misc_bits, cpu_access, bind_flags, misc_flags, initial_data, closing, null_desc;
};

#define COMMON_IDS(kind)                                                                                              \
  CommonIds {                                                                                                         \
    Id::kind##_UNRECOGNIZEDUSAGE, Id::kind##_UNRECOGNIZEDBINDFLAGS, Id::kind##_UNRECOGNIZEDCPUACCESSFLAGS,            \
        Id::kind##_UNRECOGNIZEDMISCFLAGS, Id::kind##_INVALIDCPUACCESSFLAGS, Id::kind##_INVALIDBINDFLAGS,              \
        Id::kind##_INVALIDMISCFLAGS, Id::kind##_INVALIDINITIALDATA, Id::kind##_INVALIDARG_RETURN, Id::kind##_NULLDESC \
  }

struct AnyResource : Creating {
  template <class Desc, class Create>
  void check_common_rules(const Desc& plain, const CommonIds& ids, Create create) {
    CHECK_EDIT(ids.usage, plain, set(d.Usage, 4));
    CHECK_EDIT(ids.bind_bits, plain, d.BindFlags |= 0x100);
    CHECK_EDIT(ids.cpu_bits, plain, d.CPUAccessFlags = 1);
    CHECK_EDIT(ids.misc_bits, plain, d.MiscFlags = 0x8);
    CHECK_EDIT(ids.misc_flags, plain, d.MiscFlags = D3D11_RESOURCE_MISC_SHARED | D3D11_RESOURCE_MISC_SHARED_KEYEDMUTEX);
    CHECK_EDIT(ids.misc_flags, plain, d.MiscFlags = D3D11_RESOURCE_MISC_SHARED_NTHANDLE);
    CHECK_RULE(ids.null_desc, call(create, nullptr, nullptr), make(plain));
    CHECK_RAISES(Id::CORRUPTED_PARAMETER1, call(create, reinterpret_cast<const Desc*>(0xdeadbee0), nullptr));
    CHECK(result == E_INVALIDARG);

    const Desc dynamic = WITH(plain, d.Usage = D3D11_USAGE_DYNAMIC, d.CPUAccessFlags = D3D11_CPU_ACCESS_WRITE);
    CHECK_EDIT(ids.cpu_access, dynamic, d.CPUAccessFlags |= D3D11_CPU_ACCESS_READ);
    CHECK_EDIT(ids.cpu_access, dynamic, d.CPUAccessFlags = 0);
    CHECK_EDIT(ids.bind_flags, dynamic, d.BindFlags = 0);
    CHECK_EDIT(ids.bind_flags, dynamic, d.BindFlags |= bind_rtv);
    CHECK_EDIT(ids.closing, dynamic, d.BindFlags = 0);

    const Desc staging = WITH(dynamic, d.Usage = D3D11_USAGE_STAGING, d.BindFlags = 0);
    CHECK_EDIT(ids.cpu_access, staging, d.CPUAccessFlags = 0);
    CHECK_EDIT(ids.bind_flags, staging, d.BindFlags = bind_srv);

    static const char zeros[8 * 8 * 8 * 4]{};
    const D3D11_SUBRESOURCE_DATA data{zeros, 32, 256}, no_memory{nullptr, 32, 256};
    const Desc immutable = WITH(plain, d.Usage = D3D11_USAGE_IMMUTABLE);
    CHECK_RULE(ids.initial_data, make(immutable), make(immutable, &data));
    CHECK_RULE(ids.initial_data, make(plain, &no_memory), make(plain, &data));
    CHECK_RAISES(ids.cpu_access, make(WITH(immutable, d.CPUAccessFlags = D3D11_CPU_ACCESS_READ), &data));
    CHECK_RAISES(ids.bind_flags, make(WITH(immutable, d.BindFlags = bind_uav), &data));
  }
};

TEST_CASE_FIXTURE(AnyResource, "usage, flags and initial data are checked for each kind of resource") {
  check_common_rules(plain_buffer, COMMON_IDS(CREATEBUFFER), &ID3D11Device::CreateBuffer);
  check_common_rules(plain_1d, COMMON_IDS(CREATETEXTURE1D), &ID3D11Device::CreateTexture1D);
  check_common_rules(plain_2d, COMMON_IDS(CREATETEXTURE2D), &ID3D11Device::CreateTexture2D);
  check_common_rules(plain_3d, COMMON_IDS(CREATETEXTURE3D), &ID3D11Device::CreateTexture3D);
}

TEST_CASE_FIXTURE(Creating, "protected and tiled resources need default usage") {
  const auto dynamic = [](auto desc) {
    return WITH(desc, d.Usage = D3D11_USAGE_DYNAMIC, d.CPUAccessFlags = D3D11_CPU_ACCESS_WRITE);
  };
  CHECK_EDIT(Id::CREATEBUFFER_INVALIDUSAGE, dynamic(plain_buffer), d.MiscFlags = D3D11_RESOURCE_MISC_TILE_POOL);
  CHECK_EDIT(Id::CREATETEXTURE1D_INVALIDUSAGE, dynamic(plain_1d), d.MiscFlags = D3D11_RESOURCE_MISC_HW_PROTECTED);
  CHECK_EDIT(Id::CREATETEXTURE2D_INVALIDUSAGE, dynamic(plain_2d), d.MiscFlags = D3D11_RESOURCE_MISC_TILED);
}

TEST_CASE_FIXTURE(Creating, "a refused call ends with its closing message, after each of its faults") {
  const auto seen = messages_of(make(WITH(plain_2d, d.Height = 0, d.BindFlags = D3D11_BIND_INDEX_BUFFER)));
  REQUIRE(seen.size() == 3);
  CHECK(seen[0].text ==
        "ID3D11Device::CreateTexture2D: Height is 0, but must be from 1 to 16384 at feature level 11_0.");
  CHECK(seen[1].is(Id::CREATETEXTURE2D_INVALIDBINDFLAGS));
  CHECK(seen[2].is(Id::CREATETEXTURE2D_INVALIDARG_RETURN));
  CHECK(result == E_INVALIDARG);
}

TEST_CASE_FIXTURE(Creating, "a large allocation is noted, and a call may only test its arguments") {
  const auto test_only = [&](UINT bytes) {
    return [=, this] {
      const auto desc = WITH(plain_buffer, d.ByteWidth = bytes);
      ComPtr<ID3D11Buffer> kept;
      // wined3d needs a place for the buffer.
      device->CreateBuffer(&desc, nullptr, on_dxvk() ? nullptr : kept.GetAddressOf());
    };
  };
  CHECK_RULE(Id::CREATEBUFFER_LARGEALLOCATION, test_only((128 << 20) + 4), test_only(128 << 20));
}

TEST_CASE_FIXTURE(Creating, "initial data must be readable, at pitches that hold its rows") {
  constexpr Id id = Id::CREATETEXTURE2D_INVALIDINITIALDATA;
  constexpr UINT page = 4096;
  char* const pages = static_cast<char*>(VirtualAlloc(nullptr, 2 * page, MEM_RESERVE, PAGE_NOACCESS));
  REQUIRE(VirtualAlloc(pages, page, MEM_COMMIT, PAGE_READWRITE));
  // The last row needs no padding.
  const char* const last_fit = pages + page - (7 * 40 + 32);
  const D3D11_SUBRESOURCE_DATA fits{last_fit, 40}, overruns{last_fit + 1, 40}, no_pitch{pages, 0}, in_texels{pages, 8};
  CHECK_RULE(id, make(plain_2d, &overruns), make(plain_2d, &fits));
  CHECK_RAISES(id, make(plain_2d, &no_pitch));
  const auto seen = messages_of(make(plain_2d, &in_texels));
  REQUIRE(seen.at(0).is(id));
  CHECK(seen[0].tag.severity == Severity::Warning);
  CHECK(result == S_OK);

  const D3D11_SUBRESOURCE_DATA top_only[4] = {{pages, 32}};
  CHECK(CHECK_RAISES(id, make(WITH(plain_2d, d.MipLevels = 0), top_only)).find("[1].pSysMem") != std::string::npos);
  CHECK(result == E_INVALIDARG);
  CHECK_RAISES(id, make(plain_2d, reinterpret_cast<Data>(pages + page)));
  CHECK_RAISES(id, make(WITH(plain_2d, d.SampleDesc.Count = 4, d.BindFlags = bind_rtv), &fits));
  const D3D11_SUBRESOURCE_DATA no_slice_pitch{pages, 32, 0};
  CHECK_RAISES(Id::CREATETEXTURE3D_INVALIDINITIALDATA, make(plain_3d, &no_slice_pitch));
  CHECK_RAISES(Id::CREATEBUFFER_INVALIDINITIALDATA, make(WITH(plain_buffer, d.ByteWidth = page + 1), &no_pitch));
  VirtualFree(pages, 0, MEM_RELEASE);
}

}  // namespace
}  // namespace d3dsan::test
