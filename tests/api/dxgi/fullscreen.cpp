// The buffers have the desktop's size, so that no display mode changes.
#include "calls.h"

namespace d3dsan::test {
namespace {

struct Fullscreen : Screen {
  Fullscreen() { REQUIRE(adapter->EnumOutputs(0, &output) == S_OK); }

  static DXGI_SWAP_CHAIN_DESC1 desktop_desc(UINT flags) {
    DXGI_SWAP_CHAIN_DESC1 desc = chain_desc(flip, flags);
    desc.Width = GetSystemMetrics(SM_CXSCREEN);
    desc.Height = GetSystemMetrics(SM_CYSCREEN);
    return desc;
  }

  Action starting_fullscreen(HWND target, UINT flags) const {
    return [=, this] {
      const DXGI_SWAP_CHAIN_DESC1 desc = desktop_desc(flags);
      const DXGI_SWAP_CHAIN_FULLSCREEN_DESC mode{};
      ComPtr<IDXGISwapChain1> made;
      factory->CreateSwapChainForHwnd(device.Get(), target, &desc, &mode, nullptr, &made);
      if (made) made->SetFullscreenState(FALSE, nullptr);
    };
  }

  Action there_and_back(LONG style, UINT flags) const {
    return [=, this] {
      const Window target;
      const auto made = try_chain(desktop_desc(flags), target.handle);
      REQUIRE(made);
      // Only now, since DXVK makes no swap chain for a child window.
      SetWindowLongW(target.handle, GWL_STYLE, style);
      made->SetFullscreenState(TRUE, nullptr);
      made->SetFullscreenState(FALSE, nullptr);
    };
  }

  ComPtr<IDXGIOutput> output;
};

TEST_CASE_FIXTURE(Fullscreen, "a flip-model swap chain is resized after each transition, and released windowed") {
  auto shown = chain(desktop_desc(tearing_flag));
  constexpr Id must_resize = Id::IDXGISwapChain_Present_FlipModelChainMustResizeOrCreateOnFSTransition;
  const Action resize_and_present = CALL(resizing(shown, tearing_flag)(); presenting(shown)());
  SKIP_UNLESS(shown->SetFullscreenState(TRUE, nullptr) == S_OK, "the runtime cannot go full-screen here");
  CHECK_RULE(must_resize, presenting(shown), resize_and_present);
  const Action tear = presenting(shown, DXGI_PRESENT_ALLOW_TEARING | DXGI_PRESENT_TEST);
  CHECK_RULE(Id::IDXGISwapChain_Present_FullscreenAllowTearingIsInvalid, tear,
             CALL(shown->SetFullscreenState(FALSE, nullptr); tear()));
  CHECK_RULE(must_resize, presenting(shown), resize_and_present);
  CHECK_RULE(Id::IDXGISwapChain_SetFullscreenState_InvalidTarget, CALL(shown->SetFullscreenState(FALSE, output.Get())),
             CALL(shown->SetFullscreenState(FALSE, nullptr)));
  shown.Reset();

  shown = chain(desktop_desc(0));
  shown->SetFullscreenState(TRUE, nullptr);
  CHECK_RULE(Id::IDXGISwapChain_Release_SwapChainIsFullscreen, CALL(shown.Reset()), there_and_back(WS_POPUP, 0));
}

TEST_CASE_FIXTURE(Fullscreen, "neither a child window nor a waitable swap chain goes full-screen") {
  const Window child(side, window.handle);
  const Action starts = starting_fullscreen(window.handle, 0);
  const Action switches = there_and_back(WS_POPUP, 0);
  CHECK_RULE(Id::IDXGISwapChain_Creation_InvalidWindowStyle, starting_fullscreen(child.handle, 0), starts);
  CHECK_RULE(Id::IDXGISwapChain_SetFullscreenState_FullscreenInvalidForChildWindows, there_and_back(WS_CHILD, 0),
             switches);
  CHECK_RULE(Id::IDXGIFactory_CreateSwapChain_WaitableSwapChainsAreNotFullscreen,
             starting_fullscreen(window.handle, waitable_flag), starts);
  CHECK_RULE(Id::IDXGISwapChain_SetFullscreenState_Waitable, there_and_back(WS_POPUP, waitable_flag), switches);
}

TEST_CASE_FIXTURE(Fullscreen, "an output's gamma, statistics and surface need full-screen mode") {
  const auto shown = chain(desktop_desc(0));
  SKIP_UNLESS(shown->SetFullscreenState(TRUE, nullptr) == S_OK, "the runtime cannot go full-screen here");
  D3D11_TEXTURE2D_DESC staging = texture_desc(0);
  staging.Usage = D3D11_USAGE_STAGING;
  staging.CPUAccessFlags = D3D11_CPU_ACCESS_WRITE;
  const auto surface = as<IDXGISurface>(texture(staging));
  const auto newer = as<IDXGIOutput1>(output);
  const auto copy_to = [&](const D3D11_TEXTURE2D_DESC& desc) {
    return [=, this] { newer->GetDisplaySurfaceData1(as<IDXGIResource>(texture(desc)).Get()); };
  };
  const Action copy = copy_to(staging);
  D3D11_TEXTURE2D_DESC desc = staging;
  desc.MipLevels = 2;
  CHECK_RULE(Id::IDXGIOutput1_GetDisplaySurfaceData1_OnlyMipLevels1, copy_to(desc), copy);
  desc.CPUAccessFlags = D3D11_CPU_ACCESS_READ;
  CHECK_RULE(Id::IDXGIOutput1_GetDisplaySurfaceData1_NeedCPUAccessWrite, copy_to(desc), copy);
  desc = texture_desc(D3D11_BIND_SHADER_RESOURCE);
  CHECK_RULE(Id::IDXGIOutput1_GetDisplaySurfaceData1_StagingOnly, copy_to(desc), copy);
  CHECK_RULE(Id::IDXGIOutput_GetDisplaySurfaceData_pDestinationIsNULL, CALL(output->GetDisplaySurfaceData(nullptr)),
             copy);

  DXGI_GAMMA_CONTROL gamma{.Scale = {1, 1, 1}};
  for (int point = 0; point < 1025; ++point) {
    const float level = static_cast<float>(point) / 1024;
    gamma.GammaCurve[point] = {level, level, level};
  }
  DXGI_GAMMA_CONTROL_CAPABILITIES capabilities;
  DXGI_FRAME_STATISTICS statistics;
  CHECK_RULE(Id::IDXGIOutput_SetOrGetGammaControl_pArrayIsNULL, CALL(output->SetGammaControl(nullptr)),
             CALL(output->SetGammaControl(&gamma)));
  CHECK_RULE(Id::IDXGIOutput_GetFrameStatistics_pStatsIsNULL, CALL(output->GetFrameStatistics(nullptr)),
             CALL(output->GetFrameStatistics(&statistics)));

  const auto needs_owner = [&](Id id, const Action& action) {
    CHECK_RULE(id, CALL(shown->SetFullscreenState(FALSE, nullptr); action()),
               CALL(shown->SetFullscreenState(TRUE, nullptr); action()));
  };
  needs_owner(Id::IDXGIOutput_GetCammaControlCapabilities_NoOwnerDevice,
              CALL(output->GetGammaControlCapabilities(&capabilities)));
  needs_owner(Id::IDXGIOutput_SetGammaControl_NoOwnerDevice, CALL(output->SetGammaControl(&gamma)));
  needs_owner(Id::IDXGIOutput_GetGammaControl_NoOwnerDevice, CALL(output->GetGammaControl(&gamma)));
  needs_owner(Id::IDXGIOutput_GetFrameStatistics_NoOwnerDevice, CALL(output->GetFrameStatistics(&statistics)));
  needs_owner(Id::IDXGIOutput_SetDisplaySurface_NoOwnerDevice, CALL(output->SetDisplaySurface(surface.Get())));
  needs_owner(Id::IDXGIOutput_GetDisplaySurfaceData_NoOwnerDevice, CALL(output->GetDisplaySurfaceData(surface.Get())));
  shown->SetFullscreenState(FALSE, nullptr);

  CHECK_RULE(Id::IDXGIOutput_TakeOwnership_pDeviceIsNULL, CALL(output->TakeOwnership(nullptr, FALSE)),
             CALL(output->TakeOwnership(device.Get(), FALSE)));
  output->ReleaseOwnership();
}

}  // namespace
}  // namespace d3dsan::test
