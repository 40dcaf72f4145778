#include "calls.h"

namespace d3dsan::test {
namespace {

TEST_CASE_FIXTURE(Screen, "GetBuffer's index suits the swap effect") {
  const auto get = [&](DXGI_SWAP_EFFECT effect, UINT index) {
    return [=, this] {
      const auto shown = chain(chain_desc(effect));
      ComPtr<ID3D11Texture2D> buffer;
      shown->GetBuffer(index, IID_PPV_ARGS(&buffer));
    };
  };
  CHECK_RULE(Id::IDXGISwapChain_GetBuffer_iBufferMustBeZero, get(DXGI_SWAP_EFFECT_DISCARD, 1), get(blt, 1));
  CHECK_RULE(Id::IDXGISwapChain_GetBuffer_iBufferMustBeZero, get(DXGI_SWAP_EFFECT_FLIP_DISCARD, 1), get(flip, 1));
  CHECK_RULE(Id::IDXGISwapChain_GetBuffer_iBufferOOB, get(flip, 2), get(flip, 1));
  CHECK_RULE(Id::IDXGISwapChain_GetBuffer_ppSurfaceIsNULL,
             CALL(chain()->GetBuffer(0, __uuidof(ID3D11Texture2D), nullptr)), get(flip, 0));
}

TEST_CASE_FIXTURE(Screen, "the buffers after buffer 0 can only be read") {
  DXGI_SWAP_CHAIN_DESC1 desc = chain_desc(blt);
  desc.BufferUsage |= DXGI_USAGE_SHADER_INPUT | DXGI_USAGE_UNORDERED_ACCESS;
  const auto shown = chain(desc);
  const auto first = back_buffer(shown);
  ComPtr<ID3D11Texture2D> second;
  REQUIRE(shown->GetBuffer(1, IID_PPV_ARGS(&second)) == S_OK);
  ComPtr<ID3D11RenderTargetView> target;
  ComPtr<ID3D11UnorderedAccessView> unordered;
  ComPtr<ID3D11ShaderResourceView> input;
  CHECK_RULE(Id::CREATERENDERTARGETVIEW_INVALIDRESOURCE,
             CALL(device->CreateRenderTargetView(second.Get(), nullptr, &target)),
             CALL(device->CreateRenderTargetView(first.Get(), nullptr, &target)));
  CHECK_RULE(Id::CREATEUNORDEREDACCESSVIEW_INVALIDRESOURCE,
             CALL(device->CreateUnorderedAccessView(second.Get(), nullptr, &unordered)),
             CALL(device->CreateUnorderedAccessView(first.Get(), nullptr, &unordered)));
  CHECK_SILENT(CALL(device->CreateShaderResourceView(second.Get(), nullptr, &input)));
}

TEST_CASE_FIXTURE(Screen, "a swap chain's getters and setters check their arguments") {
  const auto shown = chain();
  const auto older = chain(chain_desc(blt));
  DXGI_SWAP_CHAIN_DESC desc;
  ComPtr<IDXGIOutput> output;
  DXGI_FRAME_STATISTICS statistics;
  UINT count = 0;
  CHECK_RULE(Id::IDXGISwapChain_GetDesc_pDescIsNULL, CALL(shown->GetDesc(nullptr)), CALL(shown->GetDesc(&desc)));
  CHECK_RULE(Id::IDXGISwapChain_GetContainingOutput_ppOutputIsNULL, CALL(shown->GetContainingOutput(nullptr)),
             CALL(shown->GetContainingOutput(&output)));
  CHECK_RULE(Id::IDXGISwapChain_GetFrameStatistics_pStatsIsNULL, CALL(shown->GetFrameStatistics(nullptr)),
             CALL(shown->GetFrameStatistics(&statistics)));
  CHECK_RULE(Id::IDXGISwapChain_GetLastPresentCount_pLastPresentCountIsNULL, CALL(shown->GetLastPresentCount(nullptr)),
             CALL(shown->GetLastPresentCount(&count)));

  const DXGI_MODE_DESC any_rate{side, side, {0, 0}};
  const DXGI_MODE_DESC endless_rate{side, side, {60, 0}};
  const Action resize_target = CALL(shown->ResizeTarget(&any_rate));
  CHECK_RULE(Id::IDXGISwapChain_ResizeTarget_pNewTargetParametersIsNULL, CALL(shown->ResizeTarget(nullptr)),
             resize_target);
  CHECK_RULE(Id::IDXGISwapChain_ResizeTarget_RefreshRateDivideByZero, CALL(shown->ResizeTarget(&endless_rate)),
             resize_target);

  const DXGI_RGBA white{1, 1, 1, 1};
  const DXGI_RGBA too_bright{0, 255, 0, 1};
  CHECK_RULE(Id::IDXGISwapChain1_SetBackgroundColor_OutOfRange, CALL(shown->SetBackgroundColor(&too_bright)),
             CALL(shown->SetBackgroundColor(&white)));
  DXGI_MODE_ROTATION rotation = DXGI_MODE_ROTATION_ROTATE270;
  const Action rotate = CALL(shown->SetRotation(DXGI_MODE_ROTATION_ROTATE270));
  CHECK_RULE(Id::IDXGISwapChain1_SetRotation_FlipSequentialRequired, CALL(older->SetRotation(rotation)), rotate);
  CHECK_RULE(Id::IDXGISwapChain1_SetRotation_InvalidRotation,
             CALL(shown->SetRotation(static_cast<DXGI_MODE_ROTATION>(5))), rotate);
  CHECK_RULE(Id::IDXGISwapChain1_GetRotation_FlipSequentialRequired, CALL(older->GetRotation(&rotation)),
             CALL(shown->GetRotation(&rotation)));

  HWND handle = nullptr;
  DXGI_SWAP_CHAIN_FULLSCREEN_DESC mode;
  ComPtr<IUnknown> core_window;
  CHECK_RULE(Id::IDXGISwapChain_GetCoreWindow_WrongType, CALL(shown->GetCoreWindow(IID_PPV_ARGS(&core_window))),
             CALL(shown->GetHwnd(&handle); shown->GetFullscreenDesc(&mode)));
}

TEST_CASE_FIXTURE(Screen, "the methods of IDXGISwapChain2 to 4 check their arguments") {
  const auto first_version = chain(chain_desc(flip, waitable_flag));
  SKIP_UNLESS(has<IDXGISwapChain4>(first_version), "this runtime's Direct3D 11 swap chains end at IDXGISwapChain1");
  const auto shown = as<IDXGISwapChain4>(first_version);
  const auto older = as<IDXGISwapChain4>(chain(chain_desc(blt)));
  UINT width = 0;
  UINT height = 0;
  const Action whole_source = CALL(shown->SetSourceSize(side, side));
  CHECK_RULE(Id::IDXGISwapChain_SetSourceSize_FlipModel, CALL(older->SetSourceSize(1, 1)), whole_source);
  CHECK_RULE(Id::IDXGISwapChain_SetSourceSize_WidthHeight, CALL(shown->SetSourceSize(side, side + 1)), whole_source);
  CHECK_RULE(Id::IDXGISwapChain_GetSourceSize_NullPointers, CALL(shown->GetSourceSize(&width, nullptr)),
             CALL(shown->GetSourceSize(&width, &height)));

  UINT latency = 0;
  const Action set_latency = CALL(shown->SetMaximumFrameLatency(16));
  const Action get_latency = CALL(shown->GetMaximumFrameLatency(&latency));
  CHECK_RULE(Id::IDXGISwapChain_SetMaximumFrameLatency_OnlyWaitable, CALL(older->SetMaximumFrameLatency(1)),
             set_latency);
  CHECK_RULE(Id::IDXGISwapChain_SetMaximumFrameLatency_MaxLatencyIsOutOfBounds, CALL(shown->SetMaximumFrameLatency(17)),
             set_latency);
  CHECK_RULE(Id::IDXGISwapChain_GetMaximumFrameLatency_OnlyWaitable, CALL(older->GetMaximumFrameLatency(&latency)),
             get_latency);
  CHECK_RULE(Id::IDXGISwapChain_GetMaximumFrameLatency_pMaxLatencyIsNULL, CALL(shown->GetMaximumFrameLatency(nullptr)),
             get_latency);
  CHECK_RULE(Id::IDXGISwapChain_GetFrameLatencyWaitableObject_OnlyWaitable,
             CALL(older->GetFrameLatencyWaitableObject()), CALL(CloseHandle(shown->GetFrameLatencyWaitableObject())));

  DXGI_MATRIX_3X2_F matrix{1, 0, 0, 1, 0, 0};
  CHECK_RAISES(Id::IDXGISwapChain_SetMatrixTransform_RequiresCompositionSwapChain,
               CALL(shown->SetMatrixTransform(&matrix)));
  CHECK_RAISES(Id::IDXGISwapChain_GetMatrixTransform_RequiresCompositionSwapChain,
               CALL(shown->GetMatrixTransform(&matrix)));
  CHECK_RAISES(Id::IDXGISwapChain_SetMatrixTransform_MatrixPointerCannotBeNull,
               CALL(shown->SetMatrixTransform(nullptr)));
  CHECK_RAISES(Id::IDXGISwapChain_GetMatrixTransform_MatrixPointerCannotBeNull,
               CALL(shown->GetMatrixTransform(nullptr)));

  constexpr auto srgb = DXGI_COLOR_SPACE_RGB_FULL_G22_NONE_P709;
  UINT support = 0;
  CHECK_RULE(Id::IDXGISwapChain3_CheckColorSpaceSupport_NullPointers,
             CALL(shown->CheckColorSpaceSupport(srgb, nullptr)), CALL(shown->CheckColorSpaceSupport(srgb, &support)));
  CHECK_RULE(Id::IDXGISwapChain3_SetColorSpace1_InvalidColorSpace,
             CALL(shown->SetColorSpace1(DXGI_COLOR_SPACE_RESERVED)), CALL(shown->SetColorSpace1(srgb)));

  DXGI_HDR_METADATA_HDR10 metadata{};
  const auto set_hdr = [&](int type, UINT size, void* data) {
    return [=] { shown->SetHDRMetaData(static_cast<DXGI_HDR_METADATA_TYPE>(type), size, data); };
  };
  const Action hdr10 = set_hdr(1, sizeof metadata, &metadata);
  CHECK_RULE(Id::IDXGISwapChain3_SetHDRMetaData_InvalidType, set_hdr(3, 0, nullptr), set_hdr(0, 0, nullptr));
  CHECK_RULE(Id::IDXGISwapChain3_SetHDRMetaData_InvalidSize, set_hdr(1, sizeof metadata - 4, &metadata), hdr10);
  CHECK_RULE(Id::IDXGISwapChain3_SetHDRMetaData_InvalidPointer, set_hdr(1, sizeof metadata, nullptr), hdr10);
  CHECK_RULE(Id::IDXGISwapChain_ResizeBuffers1_D3D12Only,
             CALL(shown->ResizeBuffers1(0, side, side, DXGI_FORMAT_UNKNOWN, waitable_flag, nullptr, nullptr)),
             resizing(first_version, waitable_flag));
}

TEST_CASE_FIXTURE(Screen, "an output's queries check their arguments") {
  ComPtr<IDXGIOutput> first_version;
  REQUIRE(adapter->EnumOutputs(0, &first_version) == S_OK);
  const auto output = as<IDXGIOutput6>(first_version);
  constexpr auto format = DXGI_FORMAT_R8G8B8A8_UNORM;
  UINT number = 0;
  CHECK_RULE(Id::IDXGIOutput_GetDisplayModeList_pNumModesIsNULL,
             CALL(output->GetDisplayModeList(format, 0, nullptr, nullptr)),
             CALL(output->GetDisplayModeList(format, 0, &number, nullptr)));

  DXGI_MODE_DESC closest;
  const auto find = [&](DXGI_MODE_DESC mode, IUnknown* concerned = nullptr) {
    return [=, &closest] { output->FindClosestMatchingMode(&mode, &closest, concerned); };
  };
  const Action legal =
      find({0, 0, {}, format, DXGI_MODE_SCANLINE_ORDER_LOWER_FIELD_FIRST, DXGI_MODE_SCALING_STRETCHED});
  CHECK_RULE(Id::IDXGIOutput_FindClosestMatchingMode_pModeToMatchOrpClosestMatchIsNULL,
             CALL(output->FindClosestMatchingMode(nullptr, &closest, nullptr)), legal);
  CHECK_RULE(Id::IDXGIOutput_FindClosestMatchingMode_ModeHasInvalidWidthOrHeight, find({640, 0, {}, format}), legal);
  CHECK_RULE(Id::IDXGIOutput_FindClosestMatchingMode_ModeHasRefreshRateDenominatorZero, find({0, 0, {60, 0}, format}),
             legal);
  CHECK_RULE(Id::IDXGIOutput_FindClosestMatchingMode_InvalidDisplayModeScanlineOrdering,
             find({0, 0, {}, format, static_cast<DXGI_MODE_SCANLINE_ORDER>(4)}), legal);
  CHECK_RULE(Id::IDXGIOutput_FindClosestMatchingMode_InvalidDisplayModeScaling,
             find({0, 0, {}, format, {}, static_cast<DXGI_MODE_SCALING>(3)}), legal);
  CHECK_RULE(Id::IDXGIOutput_FindClosestMatchingMode_UnknownFormatIsInvalidForConfiguration, find({}),
             find({}, device.Get()));
  CHECK_RULE(Id::IDXGIOutput_FindClosestMatchingMode_IDXGIDeviceNotSupportedBypConcernedDevice, find({}, context.Get()),
             find({}, device.Get()));

  const auto overlay = [&](IUnknown* concerned, UINT* flags) {
    return [=] { output->CheckOverlaySupport(format, concerned, flags); };
  };
  CHECK_RULE(Id::IDXGIOutput3_CheckOverlaySupport_NullPointers, overlay(device.Get(), nullptr),
             overlay(device.Get(), &number));
  CHECK_RULE(Id::IDXGIOutput3_CheckOverlaySupport_IDXGIDeviceNotSupportedBypConcernedDevice,
             overlay(adapter.Get(), &number), overlay(device.Get(), &number));
  const auto colors = [&](IUnknown* concerned) {
    return [=, &number] { output->CheckOverlayColorSpaceSupport(format, {}, concerned, &number); };
  };
  CHECK_RULE(Id::IDXGIOutput4_CheckOverlayColorSpaceSupport_NullPointers, colors(nullptr), colors(device.Get()));
  CHECK_RULE(Id::IDXGIOutput4_CheckOverlayColorSpaceSupport_IDXGIDeviceNotSupportedBypConcernedDevice,
             colors(adapter.Get()), colors(device.Get()));
  CHECK_RULE(Id::IDXGIOutput6_CheckHardwareCompositionSupport_NullPointer,
             CALL(output->CheckHardwareCompositionSupport(nullptr)),
             CALL(output->CheckHardwareCompositionSupport(&number)));
}

TEST_CASE_FIXTURE(Screen, "a factory's methods check their arguments") {
  ComPtr<IDXGIFactory7> own;
  REQUIRE(CreateDXGIFactory1(IID_PPV_ARGS(&own)) == S_OK);
  ComPtr<IDXGIAdapter> found;
  HMODULE module = GetModuleHandleW(nullptr);
  const Action software = CALL(own->CreateSoftwareAdapter(module, &found));
  CHECK_RULE(Id::IDXGIFactory_EnumAdapters_ppAdapterInterfaceIsNULL, CALL(own->EnumAdapters1(0, nullptr)),
             CALL(own->EnumAdapters(99, &found)));
  CHECK_RULE(Id::IDXGIFactory_CreateSoftwareAdapter_ModuleIsNULL, CALL(own->CreateSoftwareAdapter(nullptr, &found)),
             software);
  CHECK_RULE(Id::IDXGIFactory_CreateSoftwareAdapter_ppAdapterInterfaceIsNULL,
             CALL(own->CreateSoftwareAdapter(module, nullptr)), software);

  HWND handle = nullptr;
  CHECK_RULE(Id::IDXGIFactory_GetWindowAssociation_phWndIsNULL, CALL(own->GetWindowAssociation(nullptr)),
             CALL(own->GetWindowAssociation(&handle)));
  CHECK_RULE(Id::IDXGIFactory_MakeWindowAssociation_InvalidFlags, CALL(own->MakeWindowAssociation(window.handle, 8)),
             CALL(own->MakeWindowAssociation(window.handle, 7)));
  const auto shown = chain();
  CHECK_RULE(Id::IDXGIFactory_MakeWindowAssociation_NoOpBehavior, CALL(own->MakeWindowAssociation(window.handle, 2)),
             CALL(factory->MakeWindowAssociation(window.handle, 2)));
  factory->MakeWindowAssociation(nullptr, 0);

  LUID luid;
  const Action ask_adapter = CALL(own->GetSharedResourceAdapterLuid(module, &luid));
  CHECK_RULE(Id::IDXGIFactory_GetSharedResourceAdapterLuid_InvalidResource,
             CALL(own->GetSharedResourceAdapterLuid(nullptr, &luid)), ask_adapter);
  CHECK_RULE(Id::IDXGIFactory_GetSharedResourceAdapterLuid_InvalidLUID,
             CALL(own->GetSharedResourceAdapterLuid(module, nullptr)), ask_adapter);

  BOOL answer = FALSE;
  const auto ask = [&](int feature, UINT size) {
    return [&, feature, size] { own->CheckFeatureSupport(static_cast<DXGI_FEATURE>(feature), &answer, size); };
  };
  CHECK_RULE(Id::IDXGIFactory_CheckFeatureSupport_InvalidFeature, ask(1, sizeof answer), ask(0, sizeof answer));
  CHECK_RULE(Id::IDXGIFactory_CheckFeatureSupport_InvalidSize, ask(0, sizeof(bool)), ask(0, sizeof answer));

  DWORD cookie = 0;
  CHECK_RULE(Id::IDXGIFactory2_UnregisterStatus_CookieNotFound, CALL(own->UnregisterOcclusionStatus(5)),
             CALL(own->RegisterOcclusionStatusWindow(window.handle, WM_USER, &cookie);
                  own->UnregisterOcclusionStatus(cookie)));
  REQUIRE(CreateDXGIFactory1(IID_PPV_ARGS(&own)) == S_OK);
  HANDLE event = CreateEventW(nullptr, FALSE, FALSE, nullptr);
  CHECK_RULE(Id::IDXGIFactory7_UnregisterAdaptersChangedEvent_CookieNotFound,
             CALL(own->UnregisterAdaptersChangedEvent(5)),
             CALL(own->RegisterAdaptersChangedEvent(event, &cookie); own->UnregisterAdaptersChangedEvent(cookie)));
  CloseHandle(event);
}

}  // namespace
}  // namespace d3dsan::test
