#pragma once

#include "support/windows/screen.h"

/// A statement as an action for CHECK_RULE.
#define CALL(...) [&] { __VA_ARGS__; }

namespace d3dsan::test {

inline constexpr auto flip = DXGI_SWAP_EFFECT_FLIP_SEQUENTIAL;
inline constexpr auto blt = DXGI_SWAP_EFFECT_SEQUENTIAL;
inline constexpr UINT unrotated_flag = DXGI_SWAP_CHAIN_FLAG_NONPREROTATED;
inline constexpr UINT gdi_flag = DXGI_SWAP_CHAIN_FLAG_GDI_COMPATIBLE;
inline constexpr UINT waitable_flag = DXGI_SWAP_CHAIN_FLAG_FRAME_LATENCY_WAITABLE_OBJECT;
inline constexpr UINT protected_flag = DXGI_SWAP_CHAIN_FLAG_HW_PROTECTED;
inline constexpr UINT tearing_flag = DXGI_SWAP_CHAIN_FLAG_ALLOW_TEARING;

inline Action resizing(const ComPtr<IDXGISwapChain1>& chain, UINT flags = 0, UINT count = 0,
                       DXGI_FORMAT format = DXGI_FORMAT_UNKNOWN) {
  return [&chain, flags, count, format] { chain->ResizeBuffers(count, Screen::side, Screen::side, format, flags); };
}

inline Action presenting(const ComPtr<IDXGISwapChain1>& chain, UINT flags = 0, UINT sync_interval = 0) {
  return [&chain, flags, sync_interval] { chain->Present(sync_interval, flags); };
}

}  // namespace d3dsan::test
