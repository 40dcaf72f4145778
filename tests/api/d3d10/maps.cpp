// Direct3D 10 has a Map method, and a set of ids, for each kind of resource.
#include "support/windows/gpu10.h"

namespace d3dsan::test {
namespace {

constexpr std::array<std::uint32_t, 64> texels{};
constexpr D3D10_SUBRESOURCE_DATA contents[2] = {{texels.data(), 16, 64}, {texels.data(), 8, 16}};

struct MapIds {
  Id type, flags, already_mapped, not_mapped;
};

#define MAP_IDS(kind)                                                                         \
  MapIds {                                                                                    \
    Id::kind##_MAP_INVALIDMAPTYPE, Id::kind##_MAP_INVALIDFLAGS, Id::kind##_MAP_ALREADYMAPPED, \
        Id::kind##_UNMAP_NOTMAPPED                                                            \
  }

/// For a staging resource that can only be read.
void check_maps(const MapIds& ids, const std::function<HRESULT(D3D10_MAP, UINT)>& map,
                const std::function<void()>& unmap) {
  const auto map_once = [&](D3D10_MAP type, UINT flags) {
    return [&, type, flags] {
      if (map(type, flags) == S_OK) unmap();
    };
  };
  const auto legal = map_once(D3D10_MAP_READ, 0);
  const auto map_twice = [&] {
    map(D3D10_MAP_READ, 0);
    map(D3D10_MAP_READ, 0);
    unmap();
  };
  CHECK_RULE(ids.type, map_once(D3D10_MAP_WRITE, 0), legal);
  CHECK_RULE(ids.flags, map_once(D3D10_MAP_READ, 1), map_once(D3D10_MAP_READ, D3D10_MAP_FLAG_DO_NOT_WAIT));
  CHECK_RULE(ids.not_mapped, unmap, legal);
  CHECK_RULE(ids.already_mapped, map_twice, legal);
}

/// For such a texture of two mips.
template <class Mapped, class Texture>
void check_texture_maps(Texture* texture, const MapIds& ids, Id map_subresource, Id unmap_subresource) {
  Mapped data{};
  const auto map_mip = [&](UINT mip) {
    return [&, mip] {
      if (texture->Map(mip, D3D10_MAP_READ, 0, &data) == S_OK) texture->Unmap(mip);
    };
  };
  CHECK_RULE(map_subresource, map_mip(2), map_mip(1));
  CHECK_RULE(
      unmap_subresource, [&] { texture->Unmap(2); }, map_mip(1));
  check_maps(
      ids, [&](D3D10_MAP type, UINT flags) { return texture->Map(0, type, flags, &data); }, [&] { texture->Unmap(0); });
}

#define TEXTURE_MAP_IDS(kind) MAP_IDS(kind), Id::kind##_MAP_INVALIDSUBRESOURCE, Id::kind##_UNMAP_INVALIDSUBRESOURCE

TEST_CASE_FIXTURE(Gpu10, "A Direct3D 10 buffer is mapped once, as its access allows") {
  const D3D10_BUFFER_DESC desc{16, D3D10_USAGE_STAGING, 0, D3D10_CPU_ACCESS_READ};
  ComPtr<ID3D10Buffer> staging;
  REQUIRE(device->CreateBuffer(&desc, contents, &staging) == S_OK);
  void* data = nullptr;
  check_maps(
      MAP_IDS(BUFFER), [&](D3D10_MAP type, UINT flags) { return staging->Map(type, flags, &data); },
      [&] { staging->Unmap(); });
}

TEST_CASE_FIXTURE(Gpu10, "Each kind of Direct3D 10 texture has its own ids for Map and Unmap") {
  constexpr DXGI_FORMAT format = DXGI_FORMAT_R8G8B8A8_UNORM;
  const D3D10_TEXTURE1D_DESC line_desc{4, 2, 1, format, D3D10_USAGE_STAGING, 0, D3D10_CPU_ACCESS_READ};
  const D3D10_TEXTURE2D_DESC image_desc{4, 4, 2, 1, format, {1, 0}, D3D10_USAGE_STAGING, 0, D3D10_CPU_ACCESS_READ};
  const D3D10_TEXTURE3D_DESC volume_desc{4, 4, 4, 2, format, D3D10_USAGE_STAGING, 0, D3D10_CPU_ACCESS_READ};
  ComPtr<ID3D10Texture1D> line;
  ComPtr<ID3D10Texture2D> image;
  ComPtr<ID3D10Texture3D> volume;
  REQUIRE(device->CreateTexture1D(&line_desc, contents, &line) == S_OK);
  REQUIRE(device->CreateTexture2D(&image_desc, contents, &image) == S_OK);
  REQUIRE(device->CreateTexture3D(&volume_desc, contents, &volume) == S_OK);
  check_texture_maps<void*>(line.Get(), TEXTURE_MAP_IDS(TEXTURE1D));
  check_texture_maps<D3D10_MAPPED_TEXTURE2D>(image.Get(), TEXTURE_MAP_IDS(TEXTURE2D));
  check_texture_maps<D3D10_MAPPED_TEXTURE3D>(volume.Get(), TEXTURE_MAP_IDS(TEXTURE3D));
}

}  // namespace
}  // namespace d3dsan::test
