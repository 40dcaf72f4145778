// The fixture of the tests that need a swap chain.
#pragma once

#include "support/windows/dxgi_source.h"
#include "support/windows/gpu.h"

namespace d3dsan::test {

class Screen : public Gpu {
 public:
  static constexpr UINT side = 16;

  /// The advice against the older swap effects is filtered out.
  Screen();

  static DXGI_SWAP_CHAIN_DESC1 chain_desc(DXGI_SWAP_EFFECT effect = DXGI_SWAP_EFFECT_FLIP_SEQUENTIAL, UINT flags = 0);
  /// Null if the runtime refuses.
  ComPtr<IDXGISwapChain1> try_chain(const DXGI_SWAP_CHAIN_DESC1& desc, HWND target) const;
  /// For this fixture's window.
  ComPtr<IDXGISwapChain1> chain(const DXGI_SWAP_CHAIN_DESC1& desc = chain_desc()) const;
  static ComPtr<ID3D11Texture2D> back_buffer(const ComPtr<IDXGISwapChain1>& chain);

  DxgiSource dxgi_messages;
  Window window{side};
  ComPtr<IDXGIAdapter> adapter;
  ComPtr<IDXGIFactory2> factory;
};

}  // namespace d3dsan::test
