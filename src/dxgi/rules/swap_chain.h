// The rules for making, resizing and switching a swap chain.
#pragma once

#include "dxgi/model/swap_chain.h"
#include "report/reporter.h"

namespace d3dsan::dxgi {

struct WindowFacts {
  HWND handle = nullptr;
  bool exists = false;
  bool is_child = false;
  UINT width = 0, height = 0;  // of the client area
};

struct ChainRequest {
  DXGI_SWAP_CHAIN_DESC1 desc;
  Target target = Target::Window;
  WindowFacts window;
  bool fullscreen = false;
  bool on_d3d12 = false;
};

void check_creation(const ChainRequest& request, Reporter& report);

/// The arguments of ResizeBuffers.
struct ResizeRequest {
  UINT buffer_count;
  UINT width, height;
  DXGI_FORMAT format;
  UINT flags;
};

/// Those that ResizeBuffers cannot change stay as they were.
UINT flags_after_resize(const SwapChain& chain, UINT given);

void check_resize(const SwapChain& chain, const ResizeRequest& request, const WindowFacts& window, Reporter& report);
void check_going_fullscreen(const SwapChain& chain, const WindowFacts& window, Reporter& report);

}  // namespace d3dsan::dxgi
