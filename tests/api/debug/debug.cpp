#include "support.h"

#include <winternl.h>

#include <utility>

namespace d3dsan::test {
namespace {

TEST_CASE_FIXTURE(Gpu, "the feature mask takes defined bits only, and the delay starts at 10") {
  const auto debug = as<ID3D11Debug>(device);
  CHECK(debug->GetFeatureMask() == 0);
  const auto set = [&](UINT mask, HRESULT expected) {
    return [&debug, mask, expected] { CHECK(debug->SetFeatureMask(mask) == expected); };
  };
  CHECK_RULE(Id::D3DSAN_INVALID_FEATURE_MASK, set(0x20, E_INVALIDARG), set(0xcf, S_OK));
  CHECK_RULE(Id::D3DSAN_INVALID_FEATURE_MASK, set(0x18, E_INVALIDARG), set(0x51, S_OK));
  set(0x100, E_INVALIDARG)();
  CHECK(debug->GetFeatureMask() == 0x51);

  const auto older = as<ID3D10Debug>(device);
  CHECK(older->GetFeatureMask() == 1);
  CHECK(older->SetFeatureMask(8) == E_INVALIDARG);
  CHECK(older->SetFeatureMask(2) == S_OK);
  CHECK(debug->GetFeatureMask() == 0x52);
  debug->SetFeatureMask(0);

  CHECK(debug->GetPresentPerRenderOpDelay() == 10);
  CHECK(debug->SetPresentPerRenderOpDelay(0xffffffff) == S_OK);
  CHECK(older->GetPresentPerRenderOpDelay() == 0xffffffff);
  debug->SetPresentPerRenderOpDelay(10);
}

TEST_CASE_FIXTURE(Screen, "the debug swap chain is held without a reference") {
  const auto debug = as<ID3D11Debug>(device);
  const auto current = [&] {
    ComPtr<IDXGISwapChain> result;
    CHECK(debug->GetSwapChain(&result) == S_OK);
    return result;
  };
  CHECK_FALSE(current());
  auto sequential = chain(chain_desc(DXGI_SWAP_EFFECT_SEQUENTIAL));
  const auto discarding = chain(chain_desc(DXGI_SWAP_EFFECT_DISCARD));
  CHECK_RULE(
      Id::D3DSAN_DEBUG_SWAP_CHAIN_NOT_SEQUENTIAL, [&] { CHECK(debug->SetSwapChain(discarding.Get()) == S_OK); },
      [&] { CHECK(debug->SetSwapChain(sequential.Get()) == S_OK); });
  CHECK(current().Get() == sequential.Get());
  CHECK(sequential.Reset() == 0);
  CHECK_FALSE(current());
  debug->SetSwapChain(discarding.Get());
  CHECK(debug->SetSwapChain(nullptr) == S_OK);
  CHECK_FALSE(current());
  CHECK_RAISES(Id::CORRUPTED_PARAMETER1, [&] { CHECK(debug->GetSwapChain(nullptr) == E_INVALIDARG); });
}

TEST_CASE_FIXTURE(Gpu, "in session 0 the setters fail and the getters work") {
  const auto debug = as<ID3D11Debug>(device);
  ULONG& session = NtCurrentTeb()->ProcessEnvironmentBlock->SessionId;
  const ULONG real_session = std::exchange(session, 0);
  DWORD reported = 1;
  ProcessIdToSessionId(GetCurrentProcessId(), &reported);
  const HRESULT results[] = {debug->SetFeatureMask(1), debug->SetPresentPerRenderOpDelay(1),
                             debug->SetSwapChain(nullptr), as<ID3D10Debug>(device)->SetFeatureMask(1)};
  const UINT delay = debug->GetPresentPerRenderOpDelay();
  session = real_session;
  debug->SetFeatureMask(0);
  SKIP_UNLESS(reported == 0, "this system does not take the session from the process's own memory");
  for (const HRESULT result : results) CHECK(result == DXGI_ERROR_NOT_CURRENTLY_AVAILABLE);
  CHECK(delay == 10);
}

TEST_CASE_FIXTURE(Gpu, "validation reports a draw's faults without drawing") {
  const auto debug = as<ID3D11Debug>(device);
  CHECK_RAISES(Id::DEVICE_DRAW_VERTEX_SHADER_NOT_SET, [&] { CHECK(debug->ValidateContext(context.Get()) == E_FAIL); });
  CHECK(debug->ValidateContext(deferred_context().Get()) == E_FAIL);
  CHECK(as<ID3D10Debug>(device)->Validate() == E_FAIL);
  CHECK_RAISES(Id::CORRUPTED_PARAMETER1, [&] { CHECK(debug->ValidateContext(nullptr) == E_INVALIDARG); });
  CHECK_RAISES(Id::CORRUPTED_PARAMETER1, [&] { CHECK(debug->ValidateContextForDispatch(nullptr) == E_INVALIDARG); });
}

TEST_CASE_FIXTURE(Gpu, "annotations say that no profiler listens, however they nest") {
  const auto annotation = as<ID3DUserDefinedAnnotation>(context);
  CHECK_FALSE(annotation->GetStatus());
  CHECK(annotation->BeginEvent(L"Frame") == -1);
  CHECK(annotation->BeginEvent(nullptr) == -1);
  annotation->SetMarker(L"here");
  for (int level = 2; level < 100; ++level) annotation->BeginEvent(L"deep");
  CHECK(annotation->EndEvent() == -1);
  for (int level = 0; level < 120; ++level) annotation->EndEvent();
  CHECK(annotation->BeginEvent(L"Next") == -1);
  CHECK(annotation->EndEvent() == -1);
}

}  // namespace
}  // namespace d3dsan::test
