// A window with a flip-model swap chain.
#pragma once

#include <dxgi1_2.h>

#include "example.h"

namespace example {

class Window {
 public:
  Window(const Gpu& gpu, const char* title, UINT size) {
    RECT frame{0, 0, static_cast<LONG>(size), static_cast<LONG>(size)};
    constexpr DWORD style = WS_CAPTION | WS_VISIBLE;
    AdjustWindowRect(&frame, style, FALSE);
    handle_ = CreateWindowA("static", title, style, 100, 100, frame.right - frame.left, frame.bottom - frame.top,
                            nullptr, nullptr, nullptr, nullptr);

    ComPtr<IDXGIDevice> device;
    ComPtr<IDXGIAdapter> adapter;
    ComPtr<IDXGIFactory2> factory;
    check(gpu.device.As(&device));
    check(device->GetAdapter(&adapter));
    check(adapter->GetParent(IID_PPV_ARGS(&factory)));
    const DXGI_SWAP_CHAIN_DESC1 desc{.Width = size,
                                     .Height = size,
                                     .Format = color_format,
                                     .SampleDesc = {1, 0},
                                     .BufferUsage = DXGI_USAGE_RENDER_TARGET_OUTPUT,
                                     .BufferCount = 2,
                                     .SwapEffect = DXGI_SWAP_EFFECT_FLIP_DISCARD};
    check(factory->CreateSwapChainForHwnd(device.Get(), handle_, &desc, nullptr, nullptr, &swap_chain_));
    check(swap_chain_->GetBuffer(0, IID_PPV_ARGS(&back_buffer)));
    target = gpu.target_view(back_buffer);
  }

  ~Window() {
    target.Reset();
    back_buffer.Reset();
    swap_chain_.Reset();
    DestroyWindow(handle_);
  }

  void present() const {
    check(swap_chain_->Present(1, 0));
    for (MSG message; PeekMessageA(&message, nullptr, 0, 0, PM_REMOVE);) DispatchMessageA(&message);
  }

  ComPtr<ID3D11Texture2D> back_buffer;
  ComPtr<ID3D11RenderTargetView> target;

 private:
  HWND handle_;
  ComPtr<IDXGISwapChain1> swap_chain_;
};

}  // namespace example
