#include "calls.h"
#include "sdk/d3d12_api.h"

namespace d3dsan::test {
namespace {

struct Direct3D12 {
  Direct3D12() {
    if (!on_dxvk()) D3D12CreateDevice(nullptr, D3D_FEATURE_LEVEL_11_0, IID_PPV_ARGS(&device));
  }

  ComPtr<ID3D12CommandQueue> queue(D3D12_COMMAND_LIST_TYPE type) const {
    const D3D12_COMMAND_QUEUE_DESC desc{type};
    ComPtr<ID3D12CommandQueue> made;
    REQUIRE(device->CreateCommandQueue(&desc, IID_PPV_ARGS(&made)) == S_OK);
    return made;
  }

  static constexpr const char* absent = "Direct3D 12 does not work beside DXVK's dxgi.dll";
  DxgiSource dxgi_messages;
  DxgiSource device_messages{producers::d3d12, Api::D3D12};
  ComPtr<ID3D12Device> device;
};

TEST_CASE_FIXTURE(Direct3D12, "a Direct3D 12 swap chain flips on a direct queue, and gives out every buffer") {
  SKIP_UNLESS(device, absent);
  const Window window;
  ComPtr<IDXGIFactory2> factory;
  REQUIRE(CreateDXGIFactory1(IID_PPV_ARGS(&factory)) == S_OK);
  const auto direct = queue(D3D12_COMMAND_LIST_TYPE_DIRECT);
  const auto compute = queue(D3D12_COMMAND_LIST_TYPE_COMPUTE);
  ComPtr<IDXGISwapChain1> chain;
  const auto create = [&](IUnknown* presenter, DXGI_SWAP_EFFECT effect = DXGI_SWAP_EFFECT_FLIP_DISCARD) {
    return [&, presenter, desc = Screen::chain_desc(effect)] {
      factory->CreateSwapChainForHwnd(presenter, window.handle, &desc, nullptr, nullptr, &chain);
    };
  };
  CHECK_RAISES(Id::IDXGIFactory_CreateSwapChain_InvalidDevice, create(device.Get()));
  CHECK_RULE(Id::IDXGIFactory_CreateSwapChain_FlipSwapEffectRequired, create(direct.Get(), blt), create(direct.Get()));
  CHECK_RULE(Id::IDXGIFactory_CreateSwapChain_InvalidQueue, create(compute.Get()), create(direct.Get()));
  REQUIRE(chain);

  ComPtr<ID3D12Resource> buffer;
  CHECK_SILENT(CALL(CHECK(chain->GetBuffer(1, IID_PPV_ARGS(&buffer)) == S_OK)));
  buffer->SetName(L"second");
  const std::string text = CHECK_RAISES(Id::IDXGISwapChain_ResizeBuffers_UnreleasedReferences, resizing(chain));
  CHECK(text.find("\"second\"") != std::string::npos);
  buffer.Reset();

  const UINT nodes[] = {1, 1};
  const auto resize = [&](const UINT* masks, IUnknown* second_queue) {
    return [&, masks, second_queue] {
      IUnknown* const queues[] = {direct.Get(), second_queue};
      as<IDXGISwapChain3>(chain)->ResizeBuffers1(2, 8, 8, DXGI_FORMAT_UNKNOWN, 0, masks, queues);
    };
  };
  CHECK_RULE(Id::IDXGISwapChain_ResizeBuffers1_NodeMaskAndQueueRequired, resize(nullptr, direct.Get()),
             resize(nodes, direct.Get()));
  CHECK_RULE(Id::IDXGISwapChain3_ResizeBuffers1_InvalidQueue, resize(nodes, compute.Get()),
             resize(nodes, direct.Get()));
}

TEST_CASE_FIXTURE(Direct3D12, "Direct3D 12's private data has its own ids, which reach DXGI's queue") {
  SKIP_UNLESS(device, absent);
  const GUID& key = producers::app;
  const auto set = [&](UINT size, const void* data) {
    return [&, size, data] { device->SetPrivateData(key, size, data); };
  };
  set(3, "abc")();
  CHECK_RULE(Id::D3D12_SETPRIVATEDATA_CHANGINGPARAMS, set(2, "de"), set(2, "fg"));
  char text[2];
  const auto get = [&](UINT size) { return [&, size]() mutable { device->GetPrivateData(key, &size, text); }; };
  CHECK_RULE(Id::D3D12_GETPRIVATEDATA_MOREDATA, get(1), get(2));
  CHECK_RULE(Id::D3D12_SETPRIVATEDATA_INVALIDFREEDATA, set(2, nullptr), set(0, nullptr));
}

}  // namespace
}  // namespace d3dsan::test
