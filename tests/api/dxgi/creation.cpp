#include "calls.h"

namespace d3dsan::test {
namespace {

using Desc = DXGI_SWAP_CHAIN_DESC1;

struct Creation : Screen {
  template <class Member, class Value>
  static Desc changed(Member Desc::*member, Value value, DXGI_SWAP_EFFECT effect = flip) {
    Desc desc = chain_desc(effect);
    desc.*member = static_cast<Member>(value);
    return desc;
  }

  template <class Member, class Value>
  Action with(Member Desc::*member, Value value, DXGI_SWAP_EFFECT effect = flip) const {
    return [=, this] { try_chain(changed(member, value, effect), window.handle); };
  }

  Action composing(const Desc& desc) const {
    return [=, this] {
      ComPtr<IDXGISwapChain1> made;
      factory->CreateSwapChainForComposition(device.Get(), &desc, nullptr, &made);
    };
  }

  DXGI_SWAP_CHAIN_DESC older_desc(DXGI_SWAP_EFFECT effect = flip) const {
    return {{side, side, {}, DXGI_FORMAT_R8G8B8A8_UNORM},
            {1, 0},
            DXGI_USAGE_RENDER_TARGET_OUTPUT,
            2,
            window.handle,
            TRUE,
            effect};
  }
};

TEST_CASE_FIXTURE(Creation, "a swap chain's buffers suit its swap effect") {
  CHECK_RULE(Id::IDXGISwapChain_Creation_MaxBufferCountExceeded, with(&Desc::BufferCount, 17, blt),
             with(&Desc::BufferCount, 16, blt));
  CHECK_RULE(Id::IDXGISwapChain_Creation_TooFewBuffers, with(&Desc::BufferCount, 0, blt),
             with(&Desc::BufferCount, 1, blt));
  CHECK_RULE(Id::IDXGIFactory_CreateSwapChain_BufferCountOOBForFlipSequential, with(&Desc::BufferCount, 1),
             with(&Desc::BufferCount, 2));
  CHECK_RULE(Id::IDXGIFactory_CreateSwapChain_BufferCountOOBForFlipSequential, with(&Desc::BufferCount, 17),
             with(&Desc::BufferCount, 16));
  constexpr auto discarding = DXGI_SWAP_EFFECT_FLIP_DISCARD;
  CHECK_RULE(Id::IDXGIFactory_CreateSwapChain_InvalidFormatForFlipSequential,
             with(&Desc::Format, DXGI_FORMAT_R8G8B8A8_UNORM_SRGB, discarding),
             with(&Desc::Format, DXGI_FORMAT_R8G8B8A8_UNORM_SRGB, blt));
  CHECK_RULE(Id::IDXGIFactory_CreateSwapChain_MultiSamplingNotSupportedForFlipSequential,
             with(&Desc::SampleDesc, DXGI_SAMPLE_DESC{4, 0}, discarding),
             with(&Desc::SampleDesc, DXGI_SAMPLE_DESC{4, 0}, DXGI_SWAP_EFFECT_DISCARD));
  CHECK_RULE(Id::D3DSAN_INVALID_ARGUMENT, with(&Desc::Format, DXGI_FORMAT_UNKNOWN, blt),
             with(&Desc::Format, DXGI_FORMAT_R10G10B10A2_UNORM, blt));
  CHECK_RULE(Id::IDXGIFactory_CreateSwapChain_UnknownSwapEffect, with(&Desc::SwapEffect, 2),
             with(&Desc::SwapEffect, 4));
  CHECK_RULE(Id::IDXGIFactory_CreateSwapChain_UnsupportedBufferUsageFlags, with(&Desc::BufferUsage, 0x820),
             with(&Desc::BufferUsage, 0x30));
}

TEST_CASE_FIXTURE(Creation, "a swap chain's flags, scaling and alpha mode suit each other") {
  const auto flags = [&](UINT value, DXGI_SWAP_EFFECT effect = flip) { return with(&Desc::Flags, value, effect); };
  CHECK_RULE(Id::IDXGIFactory_CreateSwapChain_InvalidFlags, flags(0x2000),
             flags(DXGI_SWAP_CHAIN_FLAG_ALLOW_MODE_SWITCH));
  CHECK_RULE(Id::IDXGIFactory_CreateSwapChain_NonPreRotatedFlagAndWindowed, flags(unrotated_flag), flags(0));
  CHECK_RULE(Id::IDXGIFactory_CreateSwapChain_NonPreRotatedAndGDICompatibleFlags, flags(unrotated_flag | gdi_flag),
             flags(gdi_flag));
  CHECK_RULE(Id::IDXGIFactory_CreateSwapChain_InvalidHwProtect, flags(protected_flag, blt), flags(protected_flag));
  CHECK_RULE(Id::IDXGISwapChain_CreateSwapChain_InvalidHwProtectGdiFlag, flags(protected_flag | gdi_flag),
             flags(gdi_flag));
  CHECK_RULE(Id::IDXGIFactory_CreateSwapChain_WaitableSwapChainsAreFlipModelOnly, flags(waitable_flag, blt),
             flags(waitable_flag));
  CHECK_RULE(Id::IDXGIFactory_CreateSwapChain_AllowTearingFlagIsFlipModelOnly, flags(tearing_flag, blt),
             flags(tearing_flag));

  CHECK_RULE(Id::IDXGIFactory_CreateSwapChain_ScalingNoneIsFlipModelOnly, with(&Desc::Scaling, DXGI_SCALING_NONE, blt),
             with(&Desc::Scaling, DXGI_SCALING_NONE));
  constexpr auto aspect = DXGI_SCALING_ASPECT_RATIO_STRETCH;
  CHECK_RULE(Id::IDXGIFactory_CreateSwapChain_ScalingUnrecognized, with(&Desc::Scaling, 3),
             composing(changed(&Desc::Scaling, aspect)));
  CHECK_RULE(Id::IDXGIFactory_CreateSwapChainForHwnd_InvalidScaling, with(&Desc::Scaling, aspect),
             with(&Desc::Scaling, DXGI_SCALING_STRETCH));
  CHECK_RULE(Id::IDXGIFactory_CreateSwapChain_AlphaUnrecognized, with(&Desc::AlphaMode, 4),
             with(&Desc::AlphaMode, DXGI_ALPHA_MODE_IGNORE));
  const Action translucent = composing(changed(&Desc::AlphaMode, DXGI_ALPHA_MODE_PREMULTIPLIED));
  CHECK_RULE(Id::IDXGIFactory_CreateSwapChain_AlphaIsWindowlessOnly,
             with(&Desc::AlphaMode, DXGI_ALPHA_MODE_PREMULTIPLIED), translucent);
  CHECK_RULE(Id::IDXGIFactory_CreateSwapChain_AlphaIsFlipModelOnly,
             composing(changed(&Desc::AlphaMode, DXGI_ALPHA_MODE_PREMULTIPLIED, blt)), translucent);
  CHECK_RULE(Id::IDXGIFactory_CreateSwapChainForComposition_InvalidAlphaMode,
             composing(changed(&Desc::AlphaMode, DXGI_ALPHA_MODE_STRAIGHT)), translucent);
}

TEST_CASE_FIXTURE(Creation, "swap chains without an HWND have rules of their own") {
  const Action legal = composing(chain_desc());
  CHECK_RULE(Id::IDXGIFactory_CreateSwapChainForComposition_WidthOrHeightIsZero, composing(changed(&Desc::Height, 0)),
             composing(changed(&Desc::Height, 1)));
  CHECK_RULE(Id::IDXGIFactory_CreateSwapChainForComposition_OnlyFlipSequentialSupported, composing(chain_desc(blt)),
             legal);
  CHECK_RULE(Id::IDXGIFactory_CreateSwapChainForComposition_InvalidScaling,
             composing(changed(&Desc::Scaling, DXGI_SCALING_NONE)), legal);

  // The layer does not look into the CoreWindow, so any object stands in for one.
  const auto for_core_window = [&](const Desc& desc, IUnknown* core_window) {
    return [=, this] {
      ComPtr<IDXGISwapChain1> made;
      factory->CreateSwapChainForCoreWindow(device.Get(), core_window, &desc, nullptr, &made);
    };
  };
  const Action foreground = for_core_window(chain_desc(flip, DXGI_SWAP_CHAIN_FLAG_FOREGROUND_LAYER), adapter.Get());
  CHECK_RULE(Id::IDXGIFactory_CreateSwapChain_ForegroundIsCoreWindowOnly,
             with(&Desc::Flags, DXGI_SWAP_CHAIN_FLAG_FOREGROUND_LAYER), foreground);
  CHECK_RULE(Id::IDXGIFactory2_CreateSwapChainForCoreWindow_pWindowIsNULL, for_core_window(chain_desc(), nullptr),
             foreground);
  CHECK_RULE(Id::IDXGIFactory_CreateSwapChainForCoreWindow_InvalidSwapEffect,
             for_core_window(chain_desc(blt), adapter.Get()), foreground);
}

TEST_CASE_FIXTURE(Creation, "a swap chain needs its arguments and a window") {
  DXGI_SWAP_CHAIN_DESC desc = older_desc();
  const auto create = [&](IUnknown* given_device, DXGI_SWAP_CHAIN_DESC* given_desc) {
    return [=, this] {
      ComPtr<IDXGISwapChain> made;
      factory->CreateSwapChain(given_device, given_desc, &made);
    };
  };
  const Action legal = create(device.Get(), &desc);
  CHECK_RULE(Id::IDXGIFactory_CreateSwapChain_NullDeviceInterface, create(nullptr, &desc), legal);
  CHECK_RULE(Id::IDXGIFactory_CreateSwapChain_InvalidDevice, create(context.Get(), &desc),
             create(as<IDXGIDevice>(device).Get(), &desc));
  CHECK_RULE(Id::IDXGIFactory_CreateSwapChain_pDescIsNULL, create(device.Get(), nullptr), legal);
  CHECK_RULE(Id::IDXGIFactory_CreateSwapChain_ppSwapChainIsNULL,
             CALL(factory->CreateSwapChain(device.Get(), &desc, nullptr)), legal);
  CHECK_RULE(Id::D3DSAN_CORRUPTED_ARGUMENT, create(device.Get(), reinterpret_cast<DXGI_SWAP_CHAIN_DESC*>(16)), legal);

  DXGI_SWAP_CHAIN_DESC elsewhere = desc;
  elsewhere.OutputWindow = nullptr;
  CHECK_RULE(Id::IDXGISwapChain_Creation_NoOutputWindow, create(device.Get(), &elsewhere), legal);
  elsewhere.OutputWindow = Window().handle;
  CHECK_RULE(Id::IDXGISwapChain_Creation_InvalidOutputWindow, create(device.Get(), &elsewhere), legal);

  const Window empty(0);
  CHECK_RULE(Id::IDXGISwapChain_CreationOrResizeBuffers_BufferWidthInferred,
             CALL(try_chain(changed(&Desc::Width, 0), empty.handle)), with(&Desc::Width, 0));
  CHECK_RULE(Id::IDXGISwapChain_CreationOrResizeBuffers_BufferHeightInferred,
             CALL(try_chain(changed(&Desc::Height, 0), empty.handle)), with(&Desc::Height, 0));
}

TEST_CASE_FIXTURE(Creation, "the older swap effects draw advice, from the exports that make a device too") {
  dxgi_messages.queue->ClearStorageFilter(producers::dxgi);
  constexpr Id advice = Id::IDXGIFactory_CreateSwapChain_LegacyBltModelSwapEffect;
  CHECK_RULE(advice, CALL(chain(chain_desc(DXGI_SWAP_EFFECT_DISCARD))), CALL(chain()));
  const std::vector<Seen> both = messages_of(with(&Desc::Flags, unrotated_flag, blt));
  REQUIRE(both.size() >= 2);
  CHECK(both[0].is(advice));
  CHECK(both[1].is(Id::IDXGIFactory_CreateSwapChain_NonPreRotatedFlagAndWindowed));

  DXGI_SWAP_CHAIN_DESC desc = older_desc(blt);
  ComPtr<IDXGISwapChain> made;
  const auto with_device = [&](const DXGI_SWAP_CHAIN_DESC* given) {
    return D3D11CreateDeviceAndSwapChain(nullptr, D3D_DRIVER_TYPE_HARDWARE, nullptr, 0, nullptr, 0, D3D11_SDK_VERSION,
                                         given, &made, nullptr, nullptr, nullptr);
  };
  CHECK_RAISES(advice, CALL(CHECK(with_device(&desc) == S_OK)));
  CHECK_RAISES(Id::IDXGIFactory_CreateSwapChain_pDescIsNULL, CALL(CHECK(FAILED(with_device(nullptr)))));
  ComPtr<ID3D10Device> device10;
  CHECK_RAISES(advice, CALL(D3D10CreateDeviceAndSwapChain(nullptr, D3D10_DRIVER_TYPE_HARDWARE, nullptr, 0,
                                                          D3D10_SDK_VERSION, &desc, &made, &device10)));
}

TEST_CASE_FIXTURE(Creation, "a window has one flip-model swap chain, and a bound back buffer keeps the old one") {
  constexpr Id taken = Id::IDXGIFactory_CreateSwapChain_MultipleSwapchainRefToSurface_DeferredDtr;
  const Action another = with(&Desc::BufferCount, 2);
  auto first = chain();
  const Window other;
  CHECK_RULE(taken, another, CALL(try_chain(chain_desc(), other.handle)));
  context->OMSetRenderTargets(1, rtv(back_buffer(first)).GetAddressOf(), nullptr);
  first.Reset();
  CHECK(CHECK_RAISES(taken, another).find("bound to Context") != std::string::npos);
  context->ClearState();
  context->Flush();
  CHECK_SILENT(another);
}

}  // namespace
}  // namespace d3dsan::test
