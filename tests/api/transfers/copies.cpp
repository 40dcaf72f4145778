#include <optional>

#include "support/windows/gpu.h"

namespace d3dsan::test {
namespace {

struct Copies : Gpu {
  using Resource = ComPtr<ID3D11Resource>;
  using Box = std::optional<D3D11_BOX>;

  Resource image(UINT size = 8, DXGI_FORMAT format = DXGI_FORMAT_R8G8B8A8_UNORM, UINT mips = 1) const {
    D3D11_TEXTURE2D_DESC desc = texture_desc(D3D11_BIND_SHADER_RESOURCE, format, size);
    desc.MipLevels = mips;
    return texture(desc);
  }
  Resource multisampled(DXGI_FORMAT format = DXGI_FORMAT_R8G8B8A8_UNORM, UINT size = 8) const {
    D3D11_TEXTURE2D_DESC desc = texture_desc(D3D11_BIND_RENDER_TARGET, format, size);
    desc.SampleDesc.Count = 4;
    const auto made = texture(desc);
    D3D11_RENDER_TARGET_VIEW_DESC view{format == DXGI_FORMAT_R8G8B8A8_TYPELESS ? DXGI_FORMAT_R8G8B8A8_UNORM : format,
                                       D3D11_RTV_DIMENSION_TEXTURE2DMS};
    const float black[4] = {};
    context->ClearRenderTargetView(rtv(made, &view).Get(), black);
    return made;
  }
  Resource depth(UINT size = 8) const {
    const auto made = texture(D3D11_BIND_DEPTH_STENCIL, DXGI_FORMAT_D32_FLOAT, size);
    context->ClearDepthStencilView(dsv(made).Get(), D3D11_CLEAR_DEPTH, 1, 0);
    return made;
  }
  Resource bytes(D3D11_USAGE usage = D3D11_USAGE_DEFAULT) const {
    const UINT access = usage == D3D11_USAGE_STAGING || usage == D3D11_USAGE_DYNAMIC ? D3D11_CPU_ACCESS_WRITE : 0;
    return buffer({64, usage, usage == D3D11_USAGE_STAGING ? 0U : UINT{D3D11_BIND_VERTEX_BUFFER}, access});
  }
  ComPtr<ID3D11Buffer> structured(UINT stride) const {
    return buffer(
        {64, D3D11_USAGE_DEFAULT, D3D11_BIND_UNORDERED_ACCESS, 0, D3D11_RESOURCE_MISC_BUFFER_STRUCTURED, stride});
  }

  Action copy(const Resource& to, const Resource& from) const {
    return [=, this] { context->CopyResource(to.Get(), from.Get()); };
  }
  Action region(const Resource& to, const Resource& from, Box box = {}, UINT x = 0, UINT to_index = 0,
                UINT from_index = 0) const {
    return [=, this] {
      context->CopySubresourceRegion(to.Get(), to_index, x, 0, 0, from.Get(), from_index, box ? &*box : nullptr);
    };
  }
  Action update(const Resource& to, Box box = {}, UINT index = 0) const {
    return [=, this] {
      context->UpdateSubresource(to.Get(), index, box ? &*box : nullptr, std::vector<char>(1024).data(), 64, 0);
    };
  }
  Action resolve(const Resource& to, const Resource& from, DXGI_FORMAT format = DXGI_FORMAT_R8G8B8A8_UNORM,
                 UINT to_index = 0, UINT from_index = 0) const {
    return [=, this] { context->ResolveSubresource(to.Get(), to_index, from.Get(), from_index, format); };
  }
  Action while_mapped(const Resource& staging, const Action& action) const {
    return [=, this] {
      D3D11_MAPPED_SUBRESOURCE mapped;
      REQUIRE(context->Map(staging.Get(), 0, D3D11_MAP_WRITE, 0, &mapped) == S_OK);
      action();
      context->Unmap(staging.Get(), 0);
    };
  }
};

TEST_CASE_FIXTURE(Copies, "CopyResource needs two like resources") {
  constexpr Id id = Id::COPYRESOURCE_INVALIDSOURCE;
  const Resource plain = image();
  CHECK_RULE(id, copy(plain, plain), copy(plain, image()));
  CHECK_RULE(id, copy(plain, image(8, DXGI_FORMAT_B8G8R8A8_UNORM)), copy(plain, image(8, DXGI_FORMAT_R8G8B8A8_UINT)));
  CHECK_RULE(id, copy(image(8, DXGI_FORMAT_BC1_UNORM), image(8, DXGI_FORMAT_R32G32_UINT)),
             copy(image(8, DXGI_FORMAT_BC1_UNORM), image(2, DXGI_FORMAT_R32G32_UINT)));
  CHECK_RULE(id, copy(plain, multisampled()), copy(multisampled(), multisampled()));
  CHECK_RULE(id, copy(structured(8), structured(4)), copy(structured(8), bytes()));
  for (const Resource& unlike : {image(4), image(8, DXGI_FORMAT_R8G8B8A8_UNORM, 2), bytes()})
    CHECK_RAISES(id, copy(plain, unlike));
  CHECK_RAISES(Id::CORRUPTED_PARAMETER2, copy(plain, nullptr));

  const Resource staging = bytes(D3D11_USAGE_STAGING);
  CHECK_RULE(Id::COPYRESOURCE_INVALIDDESTINATIONSTATE, copy(bytes(D3D11_USAGE_IMMUTABLE), bytes()),
             copy(bytes(), bytes(D3D11_USAGE_IMMUTABLE)));
  CHECK_RULE(Id::COPYRESOURCE_INVALIDDESTINATIONSTATE, while_mapped(staging, copy(staging, bytes())),
             copy(staging, bytes()));
  CHECK_RULE(Id::COPYRESOURCE_INVALIDSOURCESTATE, while_mapped(staging, copy(bytes(), staging)),
             copy(bytes(), staging));
}

TEST_CASE_FIXTURE(Copies, "a copied region must fit both subresources") {
  constexpr Id id = Id::COPYSUBRESOURCEREGION_INVALIDSOURCEBOX;
  const Resource to = image();
  const Resource from = image();
  CHECK_RULE(id, region(to, from, Box({0, 0, 0, 9, 8, 1})), region(to, from, Box({0, 0, 0, 8, 8, 1})));
  CHECK_RULE(id, region(to, from, Box({0, 0, 0, 4, 4, 1}), 5), region(to, from, Box({0, 0, 0, 4, 4, 1}), 4));
  CHECK_RULE(id, region(image(4), from), region(to, image(4)));
  CHECK_RAISES(id, region(to, from, Box({0, 0, 0, 4, 4, 1}), 0xfffffffe));
  CHECK_RULE(id, region(structured(8), bytes(), Box({0, 0, 0, 12, 1, 1})),
             region(structured(8), bytes(), Box({4, 0, 0, 20, 1, 1})));
  CHECK_RULE(Id::COPYSUBRESOURCEREGION_EMPTYSOURCEBOX, region(to, from, Box({0, 0, 0, 4, 4, 0})),
             region(to, from, Box({0, 0, 0, 1, 1, 1})));
  CHECK_RULE(
      Id::CORRUPTED_PARAMETER8,
      [&] { context->CopySubresourceRegion(to.Get(), 0, 0, 0, 0, from.Get(), 0, reinterpret_cast<D3D11_BOX*>(8)); },
      region(to, from));

  const Resource blocks = image(8, DXGI_FORMAT_BC1_UNORM, 4);
  const Resource other_blocks = image(8, DXGI_FORMAT_BC1_UNORM, 4);
  CHECK_RULE(id, region(blocks, other_blocks, Box({0, 0, 0, 2, 4, 1})),
             region(blocks, other_blocks, Box({4, 4, 0, 8, 8, 1})));
  CHECK_RULE(id, region(blocks, image(8, DXGI_FORMAT_R32G32_UINT)),
             region(blocks, image(8, DXGI_FORMAT_R32G32_UINT), Box({0, 0, 0, 2, 2, 1})));
  // A mip smaller than a block is one block, by either of its sizes.
  for (const Box box : {Box(), Box({0, 0, 0, 2, 2, 1}), Box({0, 0, 0, 4, 4, 1})})
    CHECK_SILENT(region(blocks, other_blocks, box, 0, 2, 2));

  CHECK_RULE(Id::COPYSUBRESOURCEREGION_INVALIDDESTINATIONSUBRESOURCE, region(blocks, other_blocks, {}, 0, 4, 3),
             region(blocks, other_blocks, {}, 0, 3, 3));
  CHECK_RULE(Id::COPYSUBRESOURCEREGION_INVALIDSOURCESUBRESOURCE, region(blocks, other_blocks, {}, 0, 3, 4),
             region(blocks, blocks, {}, 0, 2, 3));
}

TEST_CASE_FIXTURE(Copies, "a region is copied between like resources, and depth and samples whole") {
  CHECK_RULE(Id::COPYSUBRESOURCEREGION_INVALIDSOURCE,
             region(image(8, DXGI_FORMAT_B8G8R8A8_TYPELESS), image(8, DXGI_FORMAT_R8G8B8A8_TYPELESS)),
             region(image(), image(8, DXGI_FORMAT_R8G8B8A8_TYPELESS)));
  CHECK_RULE(Id::COPYSUBRESOURCEREGION_INVALIDSOURCE, region(depth(), depth(4)), region(depth(), depth()));
  CHECK_RAISES(Id::COPYSUBRESOURCEREGION_INVALIDSOURCE, region(image(), bytes()));
  CHECK_RAISES(Id::COPYSUBRESOURCEREGION_INVALIDSOURCEBOX, region(depth(), depth(), Box({0, 0, 0, 4, 4, 1})));
  CHECK_RULE(Id::COPYSUBRESOURCEREGION_INVALIDSOURCESTATE, region(image(), multisampled()),
             region(multisampled(), multisampled()));
  std::vector<int> order;
  for (const Seen& seen : messages_of(region(image(16), multisampled(), Box({0, 0, 0, 4, 4, 1}))))
    order.push_back(seen.tag.number);
  CHECK(order == std::vector{281, 280, 283});

  const Resource staging = bytes(D3D11_USAGE_STAGING);
  CHECK_RULE(Id::COPYSUBRESOURCEREGION_INVALIDDESTINATIONSTATE, region(bytes(D3D11_USAGE_IMMUTABLE), bytes()),
             region(staging, bytes()));
  CHECK_RAISES(Id::COPYSUBRESOURCEREGION_INVALIDDESTINATIONSTATE, while_mapped(staging, region(staging, bytes())));
  CHECK_RAISES(Id::COPYSUBRESOURCEREGION_INVALIDSOURCESTATE, while_mapped(staging, region(bytes(), staging)));
  const auto flagged = [&](UINT flags) {
    return [=, this] {
      as<ID3D11DeviceContext1>(context)->CopySubresourceRegion1(staging.Get(), 0, 0, 0, 0, bytes().Get(), 0, nullptr,
                                                                flags);
    };
  };
  CHECK_RULE(Id::COPYSUBRESOURCEREGION1_INVALIDCOPYFLAGS, flagged(3), flagged(D3D11_COPY_DISCARD));
}

TEST_CASE_FIXTURE(Copies, "UpdateSubresource") {
  for (const Resource& fixed : {bytes(D3D11_USAGE_IMMUTABLE), bytes(D3D11_USAGE_DYNAMIC), multisampled()})
    CHECK_RULE(Id::UPDATESUBRESOURCE_INVALIDDESTINATIONSTATE, update(fixed), update(bytes()));
  D3D11_TEXTURE2D_DESC immutable = texture_desc(D3D11_BIND_SHADER_RESOURCE);
  immutable.Usage = D3D11_USAGE_IMMUTABLE;
  CHECK_RAISES(Id::UPDATESUBRESOURCE_INVALIDDESTINATIONSTATE, update(texture(immutable)));
  const Resource mipped = image(8, DXGI_FORMAT_R8G8B8A8_UNORM, 2);
  CHECK_RULE(Id::UPDATESUBRESOURCE_INVALIDDESTINATIONSUBRESOURCE, update(mipped, {}, 2), update(mipped, {}, 1));
  constexpr Id id = Id::UPDATESUBRESOURCE_INVALIDDESTINATIONBOX;
  CHECK_RULE(id, update(mipped, Box({0, 0, 0, 5, 4, 1}), 1), update(mipped, Box({0, 0, 0, 4, 4, 1}), 1));
  CHECK_RAISES(id, update(mipped, Box({0, 0, 0, 0xffffffff, 0xffffffff, 1})));
  CHECK_RULE(Id::UPDATESUBRESOURCE_EMPTYDESTBOX, update(bytes(), Box({0, 0, 0, 4, 0, 0})),
             update(bytes(), Box({0, 0, 0, 4, 1, 1})));
  CHECK_RAISES(Id::CORRUPTED_PARAMETER4, [&] { context->UpdateSubresource(mipped.Get(), 0, nullptr, nullptr, 32, 0); });

  const Resource constants = buffer(64, D3D11_BIND_CONSTANT_BUFFER);
  const auto update1 = [&](UINT end, UINT flags) {
    return [=, this] {
      const D3D11_BOX box{16, 0, 0, end, 1, 1};
      as<ID3D11DeviceContext1>(context)->UpdateSubresource1(constants.Get(), 0, &box, std::vector<char>(64).data(), 0,
                                                            0, flags);
    };
  };
  CHECK_RULE(id, update(constants, Box({16, 0, 0, 32, 1, 1})), update1(32, 0));
  CHECK_RULE(id, update1(40, 0), update1(64, 0));
  CHECK_RULE(Id::UPDATESUBRESOURCE1_INVALIDCOPYFLAGS, update1(32, 8), update1(32, D3D11_COPY_NO_OVERWRITE));
}

TEST_CASE_FIXTURE(Copies, "ResolveSubresource") {
  constexpr DXGI_FORMAT unorm = DXGI_FORMAT_R8G8B8A8_UNORM;
  const Resource from = multisampled();
  const Resource to = image();
  CHECK_RULE(Id::DEVICE_RESOLVESUBRESOURCE_DESTINATION_INVALID, resolve(multisampled(), from), resolve(to, from));
  CHECK_RULE(Id::DEVICE_RESOLVESUBRESOURCE_DESTINATION_INVALID, resolve(image(16, unorm, 2), from),
             resolve(image(16, unorm, 2), from, unorm, 1));
  CHECK_RAISES(Id::DEVICE_RESOLVESUBRESOURCE_DESTINATION_INVALID, resolve(bytes(), from));
  CHECK_RULE(Id::DEVICE_RESOLVESUBRESOURCE_SOURCE_INVALID, resolve(to, image()), resolve(to, from));
  CHECK_RULE(Id::DEVICE_RESOLVESUBRESOURCE_DESTINATION_SUBRESOURCE_INVALID, resolve(to, from, unorm, 1),
             resolve(to, from));
  CHECK_RULE(Id::DEVICE_RESOLVESUBRESOURCE_SOURCE_SUBRESOURCE_INVALID, resolve(to, from, unorm, 0, 1),
             resolve(to, from));
  const Resource typeless_from = multisampled(DXGI_FORMAT_R8G8B8A8_TYPELESS);
  const Resource typeless_to = image(8, DXGI_FORMAT_R8G8B8A8_TYPELESS);
  constexpr Id id = Id::DEVICE_RESOLVESUBRESOURCE_FORMAT_INVALID;
  CHECK_RULE(id, resolve(to, typeless_from, DXGI_FORMAT_R8G8B8A8_UNORM_SRGB),
             resolve(typeless_to, typeless_from, DXGI_FORMAT_R8G8B8A8_UNORM_SRGB));
  for (const UINT format : {27U, 30U, 0U, 87U, 9999U})
    CHECK_RAISES(id, resolve(typeless_to, typeless_from, static_cast<DXGI_FORMAT>(format)));
}

TEST_CASE_FIXTURE(Copies, "CopyStructureCount") {
  const auto view = [&](UINT flags) {
    D3D11_UNORDERED_ACCESS_VIEW_DESC desc{DXGI_FORMAT_UNKNOWN, D3D11_UAV_DIMENSION_BUFFER};
    desc.Buffer = {0, 16, flags};
    return uav(structured(4), &desc);
  };
  const auto count = [&](const Resource& to, UINT offset, UINT flags = D3D11_BUFFER_UAV_FLAG_APPEND) {
    return
        [=, this, from = view(flags)] { context->CopyStructureCount(as<ID3D11Buffer>(to).Get(), offset, from.Get()); };
  };
  CHECK_RULE(Id::COPYSTRUCTURECOUNT_INVALIDOFFSET, count(bytes(), 2), count(bytes(), 4));
  CHECK_RULE(Id::COPYSTRUCTURECOUNT_LARGEOFFSET, count(bytes(), 64), count(bytes(), 60));
  CHECK_RULE(Id::COPYSTRUCTURECOUNT_INVALIDDESTINATIONSTATE, count(bytes(D3D11_USAGE_IMMUTABLE), 0),
             count(bytes(D3D11_USAGE_STAGING), 0));
  CHECK_RULE(Id::COPYSTRUCTURECOUNT_INVALIDSOURCESTATE, count(bytes(), 0, 0),
             count(bytes(), 0, D3D11_BUFFER_UAV_FLAG_COUNTER));
}

}  // namespace
}  // namespace d3dsan::test
