#include "support/windows/screen.h"

namespace d3dsan::test {

Screen::Screen() {
  dxgi_messages.deny(Id::IDXGIFactory_CreateSwapChain_LegacyBltModelSwapEffect);
  REQUIRE(as<IDXGIDevice>(device)->GetAdapter(&adapter) == S_OK);
  REQUIRE(adapter->GetParent(IID_PPV_ARGS(&factory)) == S_OK);
}

DXGI_SWAP_CHAIN_DESC1 Screen::chain_desc(DXGI_SWAP_EFFECT effect, UINT flags) {
  return {.Width = side,
          .Height = side,
          .Format = DXGI_FORMAT_B8G8R8A8_UNORM,
          .SampleDesc = {1, 0},
          .BufferUsage = DXGI_USAGE_RENDER_TARGET_OUTPUT,
          .BufferCount = 2,
          .SwapEffect = effect,
          .Flags = flags};
}

ComPtr<IDXGISwapChain1> Screen::try_chain(const DXGI_SWAP_CHAIN_DESC1& desc, HWND target) const {
  ComPtr<IDXGISwapChain1> made;
  factory->CreateSwapChainForHwnd(device.Get(), target, &desc, nullptr, nullptr, &made);
  return made;
}

ComPtr<IDXGISwapChain1> Screen::chain(const DXGI_SWAP_CHAIN_DESC1& desc) const {
  ComPtr<IDXGISwapChain1> made = try_chain(desc, window.handle);
  REQUIRE(made);
  return made;
}

ComPtr<ID3D11Texture2D> Screen::back_buffer(const ComPtr<IDXGISwapChain1>& chain) {
  ComPtr<ID3D11Texture2D> buffer;
  REQUIRE(chain->GetBuffer(0, IID_PPV_ARGS(&buffer)) == S_OK);
  return buffer;
}

}  // namespace d3dsan::test
