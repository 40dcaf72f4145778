#include "calls.h"

namespace d3dsan::test {
namespace {

constexpr Id still_held = Id::IDXGISwapChain_ResizeBuffers_UnreleasedReferences;

TEST_CASE_FIXTURE(Screen, "ResizeBuffers names what still holds the back buffer") {
  const auto shown = chain(chain_desc(DXGI_SWAP_EFFECT_DISCARD));
  auto buffer = back_buffer(shown);
  auto view = rtv(buffer);
  view->SetPrivateData(WKPDID_D3DDebugObjectName, 6, "screen");
  context->OMSetRenderTargets(1, view.GetAddressOf(), nullptr);
  const std::string text = CHECK_RAISES(still_held, resizing(shown));
  CHECK(text.find("held by Texture2D #") != std::string::npos);
  CHECK(text.find("\"screen\" (1 reference, bound to Context #") != std::string::npos);

  // Some runtimes resize all the same, so each case takes the buffer anew.
  view.Reset();
  buffer = back_buffer(shown);
  CHECK_RULE(still_held, resizing(shown), CALL(buffer.Reset(); resizing(shown)()));
  view = rtv(back_buffer(shown));
  CHECK_RAISES(still_held, resizing(shown));
  view.Reset();

  const auto recorder = deferred_context();
  recorder->OMSetRenderTargets(1, rtv(back_buffer(shown)).GetAddressOf(), nullptr);
  CHECK(CHECK_RAISES(still_held, resizing(shown)).find("DeferredContext") != std::string::npos);
  recorder->ClearState();
}

TEST_CASE_FIXTURE(Screen, "a resize undoes a binding of the immediate context, and the new buffer has the new size") {
  const auto shown = chain(chain_desc(DXGI_SWAP_EFFECT_DISCARD));
  context->OMSetRenderTargets(1, rtv(back_buffer(shown)).GetAddressOf(), nullptr);
  CHECK_SILENT(CALL(CHECK(shown->ResizeBuffers(0, 32, 32, DXGI_FORMAT_UNKNOWN, 0) == S_OK)));
  const auto same_size = texture(0, DXGI_FORMAT_B8G8R8A8_UNORM, 32);
  const auto old_size = texture(0, DXGI_FORMAT_B8G8R8A8_UNORM, side);
  const auto buffer = back_buffer(shown);
  CHECK_SILENT(CALL(context->CopyResource(buffer.Get(), same_size.Get())));
  CHECK_FALSE(messages_of(CALL(context->CopyResource(buffer.Get(), old_size.Get()))).empty());
}

TEST_CASE_FIXTURE(Screen, "ResizeBuffers checks the count, the format and the flags") {
  // A runtime may accept a wrong call, so each rule gets a new swap chain.
  const auto resize = [&](DXGI_SWAP_EFFECT effect, UINT old_flags, UINT flags, UINT count = 0,
                          DXGI_FORMAT format = DXGI_FORMAT_UNKNOWN) {
    return [=, this] { resizing(chain(chain_desc(effect, old_flags)), flags, count, format)(); };
  };
  CHECK_RULE(Id::IDXGISwapChain_ResizeBuffers_BufferCountOOB, resize(blt, 0, 0, 17), resize(blt, 0, 0, 16));
  CHECK_RULE(Id::IDXGISwapChain_ResizeBuffers_BufferCountOOBForFlipSequential, resize(flip, 0, 0, 1),
             resize(flip, 0, 0, 2));
  constexpr auto srgb = DXGI_FORMAT_B8G8R8A8_UNORM_SRGB;
  CHECK_RULE(Id::IDXGISwapChain_ResizeBuffers_InvalidFormatForFlipSequential, resize(flip, 0, 0, 0, srgb),
             resize(blt, 0, 0, 0, srgb));
  CHECK_RULE(Id::IDXGISwapChain_ResizeBuffers_InvalidSwapChainFlag, resize(flip, 0, 0x2000), resize(flip, 0, 2));
  CHECK_RULE(Id::IDXGISwapChain_ResizeBuffers_InvalidNonPreRotatedFlag, resize(flip, 0, unrotated_flag),
             resize(flip, 0, 0));
  CHECK_RULE(Id::IDXGISwapChain_ResizeBuffers_NonPreRotatedAndGDICompatibleFlags,
             resize(flip, 0, unrotated_flag | gdi_flag), resize(flip, 0, gdi_flag));
  CHECK_RULE(Id::IDXGISwapChain_ResizeBuffers_InvalidHwProtect, resize(blt, 0, protected_flag),
             resize(flip, 0, protected_flag));
  CHECK_RULE(Id::IDXGISwapChain_ResizeBuffers_InvalidHwProtectGdiFlag, resize(flip, 0, protected_flag | gdi_flag),
             resize(flip, gdi_flag, gdi_flag));

  const auto lasting = [&](Id id, UINT flag) {
    CHECK_RULE(id, resize(flip, 0, flag), resize(flip, flag, flag));
    CHECK_RAISES(id, resize(flip, flag, 0));
  };
  lasting(Id::IDXGISwapChain_ResizeBuffers_CannotAddOrRemoveWaitableFlag, waitable_flag);
  lasting(Id::IDXGISwapChain_ResizeBuffers_CannotAddOrRemoveAllowTearingFlag, tearing_flag);
  lasting(Id::IDXGISwapChain_ResizeBuffers_CannotAddOrRemoveFlag_YUV, DXGI_SWAP_CHAIN_FLAG_YUV_VIDEO);
  CHECK_RULE(Id::IDXGISwapChain_ResizeBuffers_CannotAddOrRemoveForegroundFlag,
             resize(flip, 0, DXGI_SWAP_CHAIN_FLAG_FOREGROUND_LAYER), resize(flip, 0, 0));
}

TEST_CASE_FIXTURE(Screen, "the flags that GetDesc gives are always right for ResizeBuffers") {
  const auto shown = chain(chain_desc(flip, tearing_flag));
  DXGI_SWAP_CHAIN_DESC1 desc;
  shown->GetDesc1(&desc);
  CHECK_SILENT(resizing(shown, desc.Flags));
  CHECK_SILENT(presenting(shown, DXGI_PRESENT_ALLOW_TEARING));
}

TEST_CASE_FIXTURE(Screen, "a size of 0 needs the window") {
  const auto shown = chain();
  const Action infer = CALL(shown->ResizeBuffers(0, 0, 0, DXGI_FORMAT_UNKNOWN, 0));
  CHECK_SILENT(infer);
  SetWindowPos(window.handle, nullptr, 0, 0, 0, side, SWP_NOZORDER | SWP_NOACTIVATE);
  CHECK_RAISES(Id::IDXGISwapChain_CreationOrResizeBuffers_BufferWidthInferred, infer);
  DestroyWindow(window.handle);
  CHECK_RULE(Id::IDXGISwapChain_CreationOrResizeBuffers_InvalidOutputWindow, infer, resizing(shown));
}

}  // namespace
}  // namespace d3dsan::test
