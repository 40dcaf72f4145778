#include <algorithm>

#include "support/windows/gpu.h"

namespace d3dsan::test {
namespace {

struct Mapping : Gpu {
  ComPtr<ID3D11Buffer> dynamic = buffer({64, D3D11_USAGE_DYNAMIC, D3D11_BIND_VERTEX_BUFFER, D3D11_CPU_ACCESS_WRITE});
  ComPtr<ID3D11Buffer> readable = buffer({64, D3D11_USAGE_STAGING, 0, D3D11_CPU_ACCESS_READ});
  ComPtr<ID3D11Buffer> writable = buffer({64, D3D11_USAGE_STAGING, 0, D3D11_CPU_ACCESS_WRITE});
  ComPtr<ID3D11DeviceContext> on = context;

  Action map(const ComPtr<ID3D11Resource>& resource, UINT type, UINT flags = 0, UINT subresource = 0) const {
    return [=, this] {
      D3D11_MAPPED_SUBRESOURCE mapped;
      if (SUCCEEDED(on->Map(resource.Get(), subresource, static_cast<D3D11_MAP>(type), flags, &mapped)))
        on->Unmap(resource.Get(), subresource);
    };
  }
};

TEST_CASE_FIXTURE(Mapping, "the map type must suit the resource") {
  constexpr Id id = Id::RESOURCE_MAP_INVALIDMAPTYPE;
  CHECK_RULE(id, map(dynamic, D3D11_MAP_WRITE), map(dynamic, D3D11_MAP_WRITE_DISCARD));
  CHECK_RULE(id, map(dynamic, D3D11_MAP_READ), map(dynamic, D3D11_MAP_WRITE_NO_OVERWRITE));
  CHECK_RULE(id, map(readable, D3D11_MAP_READ_WRITE), map(readable, D3D11_MAP_READ));
  CHECK_RULE(id, map(writable, D3D11_MAP_WRITE_DISCARD), map(writable, D3D11_MAP_WRITE));
  CHECK_RAISES(id, map(buffer(64, D3D11_BIND_VERTEX_BUFFER), D3D11_MAP_WRITE_DISCARD));
  CHECK_RAISES(id, map(dynamic, 0));
  CHECK_RAISES(id, map(dynamic, 6));

  D3D11_TEXTURE2D_DESC desc = texture_desc(D3D11_BIND_SHADER_RESOURCE);
  desc.Usage = D3D11_USAGE_DYNAMIC;
  desc.CPUAccessFlags = D3D11_CPU_ACCESS_WRITE;
  const auto image = texture(desc);
  CHECK_RULE(id, map(image, D3D11_MAP_WRITE_NO_OVERWRITE), map(image, D3D11_MAP_WRITE_DISCARD));
  CHECK_RULE(Id::RESOURCE_MAP_INVALIDSUBRESOURCE, map(image, D3D11_MAP_WRITE_DISCARD, 0, 1),
             map(image, D3D11_MAP_WRITE_DISCARD));
  CHECK_RULE(Id::RESOURCE_MAP_INVALIDFLAGS, map(dynamic, D3D11_MAP_WRITE_DISCARD, D3D11_MAP_FLAG_DO_NOT_WAIT),
             map(readable, D3D11_MAP_READ, D3D11_MAP_FLAG_DO_NOT_WAIT));
  CHECK_RAISES(Id::RESOURCE_MAP_INVALIDFLAGS, map(readable, D3D11_MAP_READ, 1));
  CHECK_RAISES(Id::CORRUPTED_PARAMETER1, map(nullptr, D3D11_MAP_READ));
  CHECK_RAISES(Id::CORRUPTED_PARAMETER5,
               [&] { CHECK(context->Map(dynamic.Get(), 0, D3D11_MAP_WRITE_DISCARD, 0, nullptr) == E_INVALIDARG); });
}

TEST_CASE_FIXTURE(Mapping, "a dynamic buffer that was created without CPU access cannot be mapped") {
  const D3D11_BUFFER_DESC desc{64, D3D11_USAGE_DYNAMIC, D3D11_BIND_VERTEX_BUFFER};
  ComPtr<ID3D11Buffer> sealed;
  messages_of([&] { device->CreateBuffer(&desc, nullptr, &sealed); });
  SKIP_UNLESS(sealed, "the runtime refuses such a buffer");
  CHECK_RAISES(Id::RESOURCE_MAP_INVALIDMAPTYPE, map(sealed, D3D11_MAP_WRITE_DISCARD));
}

TEST_CASE_FIXTURE(Mapping, "Map and Unmap must alternate, however many resources are mapped") {
  std::vector buffers{readable};
  for (int index = 0; index < 6; ++index)
    buffers.push_back(buffer({64, D3D11_USAGE_DYNAMIC, D3D11_BIND_VERTEX_BUFFER, D3D11_CPU_ACCESS_WRITE}));
  const auto open = [&](const ComPtr<ID3D11Buffer>& resource) {
    return [&] {
      D3D11_MAPPED_SUBRESOURCE mapped;
      context->Map(resource.Get(), 0, resource == readable ? D3D11_MAP_READ : D3D11_MAP_WRITE_DISCARD, 0, &mapped);
    };
  };
  const auto close = [&](const ComPtr<ID3D11Buffer>& resource, UINT subresource = 0) {
    return [&, subresource] { context->Unmap(resource.Get(), subresource); };
  };
  for (const auto& each : buffers) CHECK_RULE(Id::RESOURCE_UNMAP_NOTMAPPED, close(each), open(each));
  for (const auto& each : buffers) CHECK_RULE(Id::RESOURCE_MAP_ALREADYMAPPED, open(each), close(each));
  for (const auto& each : buffers) CHECK_RAISES(Id::RESOURCE_UNMAP_NOTMAPPED, close(each));
  open(dynamic)();
  CHECK_RULE(Id::RESOURCE_UNMAP_INVALIDSUBRESOURCE, close(dynamic, 1), close(dynamic));
}

TEST_CASE_FIXTURE(Mapping, "a deferred context maps only by discarding first") {
  on = deferred_context();
  CHECK_RULE(Id::RESOURCE_MAP_WITHOUT_INITIAL_DISCARD, map(dynamic, D3D11_MAP_WRITE_NO_OVERWRITE), [&] {
    map(dynamic, D3D11_MAP_WRITE_DISCARD)();
    map(dynamic, D3D11_MAP_WRITE_NO_OVERWRITE)();
  });
  CHECK_RAISES(Id::RESOURCE_MAP_INVALIDMAPTYPE, map(writable, D3D11_MAP_WRITE));
}

TEST_CASE_FIXTURE(Mapping,
                  "a command list knows each of thousands of buffers that it discarded, and the next does not") {
  on = deferred_context();
  std::vector<ComPtr<ID3D11Buffer>> buffers(3000);
  for (auto& each : buffers) each = buffer({64, D3D11_USAGE_DYNAMIC, D3D11_BIND_VERTEX_BUFFER, D3D11_CPU_ACCESS_WRITE});
  const auto map_every_third = [&](std::size_t first, UINT type) {
    return [=, this, &buffers] {
      for (std::size_t index = first; index < buffers.size(); index += 3) map(buffers[index], type)();
    };
  };
  const auto check_all_undiscarded = [&](std::size_t first) {
    const auto messages = messages_of(map_every_third(first, D3D11_MAP_WRITE_NO_OVERWRITE));
    const auto is_it = [](const Seen& seen) { return seen.is(Id::RESOURCE_MAP_WITHOUT_INITIAL_DISCARD); };
    CHECK(std::ranges::count_if(messages, is_it) == 1000);
  };
  for (const std::size_t first : {0, 1}) {
    CHECK_SILENT(map_every_third(first, D3D11_MAP_WRITE_DISCARD));
    CHECK_SILENT(map_every_third(first, D3D11_MAP_WRITE_NO_OVERWRITE));
    check_all_undiscarded(first + 1);
  }
  CHECK_SILENT(map_every_third(0, D3D11_MAP_WRITE_NO_OVERWRITE));
  ComPtr<ID3D11CommandList> list;
  REQUIRE(on->FinishCommandList(FALSE, &list) == S_OK);
  check_all_undiscarded(0);
}

}  // namespace
}  // namespace d3dsan::test
