#pragma once

#include <algorithm>
#include <array>

#include "support/windows/gpu.h"

namespace d3dsan::test {

using Texels = std::vector<std::uint32_t>;

struct Aids : Gpu {
  ComPtr<ID3D11Debug> debug = as<ID3D11Debug>(device);
  ComPtr<ID3D11DeviceContext1> context1 = as<ID3D11DeviceContext1>(context);

  ~Aids() { debug->SetFeatureMask(0); }

  /// One character for each texel of a subresource that held zeros: '#' where it has changed.
  std::string changed(const ComPtr<ID3D11Texture2D>& image, UINT subresource = 0) const {
    return marks(pixels(image, subresource));
  }

  std::string changed(const ComPtr<ID3D11Buffer>& bytes) const {
    D3D11_BUFFER_DESC desc;
    bytes->GetDesc(&desc);
    const auto staging = buffer({desc.ByteWidth, D3D11_USAGE_STAGING, 0, D3D11_CPU_ACCESS_READ});
    context->CopyResource(staging.Get(), bytes.Get());
    D3D11_MAPPED_SUBRESOURCE mapped;
    REQUIRE(context->Map(staging.Get(), 0, D3D11_MAP_READ, 0, &mapped) == S_OK);
    const auto* words = static_cast<const std::uint32_t*>(mapped.pData);
    std::string result = marks(Texels(words, words + desc.ByteWidth / 4));
    context->Unmap(staging.Get(), 0);
    return result;
  }

  ComPtr<IDXGISwapChain> swap_chain(HWND window, DXGI_SWAP_EFFECT effect) const {
    ComPtr<IDXGIAdapter> adapter;
    ComPtr<IDXGIFactory> factory;
    ComPtr<IDXGISwapChain> chain;
    DXGI_SWAP_CHAIN_DESC desc{{16, 16, {}, DXGI_FORMAT_R8G8B8A8_UNORM},
                              {1, 0},
                              DXGI_USAGE_RENDER_TARGET_OUTPUT,
                              effect == DXGI_SWAP_EFFECT_SEQUENTIAL ? 1U : 2U,
                              window,
                              TRUE,
                              effect};
    REQUIRE(as<IDXGIDevice>(device)->GetAdapter(&adapter) == S_OK);
    REQUIRE(adapter->GetParent(IID_PPV_ARGS(factory.GetAddressOf())) == S_OK);
    REQUIRE(factory->CreateSwapChain(device.Get(), &desc, &chain) == S_OK);
    return chain;
  }

  static std::string marks(const Texels& texels) {
    std::string result;
    for (const std::uint32_t texel : texels) result += texel ? '#' : '.';
    return result;
  }

  static inline const std::string all = std::string(16, '#');
  static inline const std::string none = std::string(16, '.');
};

}  // namespace d3dsan::test
