#pragma once

#include <array>

#include "support/windows/gpu.h"
#include "tiled.hlsl.h"

namespace d3dsan::test {

/// Its textures are two tiles square, in a format whose tile is 128 x 128.
struct Tiles : Gpu {
  static constexpr UINT tile_bytes = 65536;
  static constexpr UINT all_binds = D3D11_BIND_SHADER_RESOURCE | D3D11_BIND_RENDER_TARGET | D3D11_BIND_UNORDERED_ACCESS;
  using Resource = ComPtr<ID3D11Resource>;

  ComPtr<ID3D11DeviceContext2> on = as<ID3D11DeviceContext2>(context);
  ComPtr<ID3D11Buffer> pool = special_buffer(16, D3D11_RESOURCE_MISC_TILE_POOL, 0);

  Tiles() { as<ID3D11Debug>(device)->SetFeatureMask(0); }

  ComPtr<ID3D11Buffer> special_buffer(UINT tiles, UINT misc_flags, UINT bind_flags) const {
    const D3D11_BUFFER_DESC desc{tiles * tile_bytes, D3D11_USAGE_DEFAULT, bind_flags, 0, misc_flags};
    ComPtr<ID3D11Buffer> made;
    REQUIRE(device->CreateBuffer(&desc, nullptr, &made) == S_OK);
    return made;
  }

  Resource tiled(UINT bind_flags = D3D11_BIND_SHADER_RESOURCE, DXGI_FORMAT format = DXGI_FORMAT_R8G8B8A8_UNORM,
                 UINT mips = 1) const {
    D3D11_TEXTURE2D_DESC desc = texture_desc(bind_flags, format, 256);
    desc.MipLevels = mips;
    desc.MiscFlags = D3D11_RESOURCE_MISC_TILED;
    ComPtr<ID3D11Texture2D> made;
    REQUIRE(device->CreateTexture2D(&desc, nullptr, &made) == S_OK);
    return made;
  }

  /// Maps the first `count` tiles from a subresource's start.
  Resource map(const Resource& resource, UINT pool_tile, UINT count = 4, UINT range_flags = 0,
               UINT subresource = 0) const {
    const D3D11_TILED_RESOURCE_COORDINATE start{0, 0, 0, subresource};
    const D3D11_TILE_REGION_SIZE size{count};
    CHECK(on->UpdateTileMappings(resource.Get(), 1, &start, &size, pool.Get(), 1, &range_flags, &pool_tile, nullptr,
                                 0) == S_OK);
    return resource;
  }

  Action upload(const Resource& resource, UINT count = 4, UINT subresource = 0) const {
    return [=, this] {
      const D3D11_TILED_RESOURCE_COORDINATE start{0, 0, 0, subresource};
      const D3D11_TILE_REGION_SIZE size{count};
      on->UpdateTiles(resource.Get(), &start, &size, std::vector<char>(std::size_t{count} * tile_bytes, 1).data(), 0);
    };
  }

  Action clear(const Resource& target, float value = 1) const {
    return [=, this] { on->ClearRenderTargetView(rtv(target).Get(), std::array{value, value, value, value}.data()); };
  }

  /// Either may be null: for no input, and for an ordinary target.
  Action draw(const Resource& input, const Resource& target = nullptr) const {
    const auto view = input ? srv(input) : nullptr;
    const auto target_view = rtv(target ? target : Resource(texture(D3D11_BIND_RENDER_TARGET)));
    return [=, this] {
      const D3D11_VIEWPORT viewport{0, 0, 4, 4, 0, 1};
      on->ClearState();
      on->OMSetRenderTargets(1, target_view.GetAddressOf(), nullptr);
      on->RSSetViewports(1, &viewport);
      on->IASetPrimitiveTopology(D3D11_PRIMITIVE_TOPOLOGY_TRIANGLELIST);
      on->VSSetShader(vertex_shader(shaders::tiled::vs_cover).Get(), nullptr, 0);
      on->PSSetShader(
          (view ? pixel_shader(shaders::tiled::ps_first_texel) : pixel_shader(shaders::tiled::ps_white)).Get(), nullptr,
          0);
      on->PSSetShaderResources(0, 1, view.GetAddressOf());
      on->Draw(3, 0);
    };
  }

  Action after_barrier(const Action& action, const Resource& before = nullptr, const Resource& after = nullptr) const {
    return [=, this] {
      on->TiledResourceBarrier(before.Get(), after.Get());
      action();
    };
  }
};

}  // namespace d3dsan::test
