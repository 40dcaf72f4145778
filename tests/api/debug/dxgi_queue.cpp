#include "support.h"

namespace d3dsan::test {
namespace {

constexpr UINT warning_number = D3D11_MESSAGE_SEVERITY_WARNING;

struct ProcessQueue {
  ProcessQueue() { queue->ClearStoredMessages(producers::all); }
  Texts texts(const GUID& producer) const { return texts_of(read_messages(queue, producer)); }

  ComPtr<IDXGIInfoQueue> queue = dxgi_debug_interface<IDXGIInfoQueue>();
};

void say(const ComPtr<ID3D11InfoQueue>& device_queue, const char* text) {
  device_queue->AddApplicationMessage(D3D11_MESSAGE_SEVERITY_WARNING, text);
}

TEST_CASE_FIXTURE(ProcessQueue, "DXGI's queue reads every producer in order, past the end of a device") {
  auto first = as<ID3D11InfoQueue>(create_device());
  const auto second = as<ID3D11InfoQueue>(create_device());
  say(first, "1");
  queue->AddApplicationMessage(warning_number, "2");
  say(second, "3");
  queue->AddMessage(producers::dxgi, 1, warning_number, 19, "4");
  say(first, "5");
  CHECK(second->GetNumStoredMessages() == 1);
  CHECK(texts(producers::all) == Texts{"1", "2", "3", "4", "5"});
  first.Reset();
  CHECK(texts(producers::all) == Texts{"1", "2", "3", "4", "5"});
  CHECK(texts(producers::dx) == Texts{"1", "3", "4", "5"});
  CHECK(texts(producers::d3d11) == Texts{"1", "3", "5"});
  CHECK(texts(producers::app) == Texts{"2"});
  CHECK(texts(producers::app_misspelt) == Texts{"2"});
  CHECK(texts(producers::d3d12).empty());
  CHECK(queue->GetNumStoredMessagesAllowedByRetrievalFilters(producers::all) == 5);

  const auto messages = read_messages(queue, producers::all);
  CHECK(messages.at(0).producer == producers::d3d11);
  CHECK(messages.at(1).producer == producers::app);
  CHECK(messages.at(1).tag.number == 0);
  CHECK(messages.at(3).producer == producers::dxgi);

  queue->ClearStoredMessages(producers::d3d11);
  CHECK(second->GetNumStoredMessages() == 0);
  CHECK(texts(producers::all) == Texts{"2", "4"});
}

TEST_CASE_FIXTURE(ProcessQueue,
                  "a producer's settings reach its devices, those made later too, and no other producer") {
  const Gpu earlier;
  dxgi_debug_interface<IDXGIInfoQueue>()->SetBreakOnID(producers::d3d11, 356, TRUE);
  queue->SetMessageCountLimit(producers::d3d11, 7);
  queue->PushDenyAllStorageFilter(producers::d3d11);
  for (const auto& device : {earlier.device, create_device()}) {
    const auto own = as<ID3D11InfoQueue>(device);
    CHECK(own->GetBreakOnID(static_cast<D3D11_MESSAGE_ID>(356)));
    CHECK(own->GetMessageCountLimit() == 7);
    const UINT64 denied = queue->GetNumMessagesDeniedByStorageFilter(producers::d3d11);
    say(own, "denied");
    CHECK(queue->GetNumMessagesDeniedByStorageFilter(producers::d3d11) == denied + 1);
  }
  queue->AddMessage(producers::dxgi, 1, warning_number, 1, "stored");
  CHECK(texts(producers::all) == Texts{"stored"});
  CHECK(queue->GetMessageCountLimit(producers::dxgi) == 1024);
  CHECK_FALSE(queue->GetBreakOnID(producers::dxgi, 356));

  queue->PushDenyAllRetrievalFilter(producers::all);
  CHECK(texts(producers::all).empty());
  CHECK(queue->GetNumStoredMessages(producers::all) == 1);
  queue->PopRetrievalFilter(producers::all);
  queue->PopStorageFilter(producers::d3d11);
  queue->SetMessageCountLimit(producers::d3d11, 1024);
  queue->SetBreakOnID(producers::d3d11, 356, FALSE);
}

TEST_CASE_FIXTURE(ProcessQueue, "DXGI's queue refuses what is no producer, and prints no id names") {
  CHECK(queue->SetMessageCountLimit(name_key, 1) == E_INVALIDARG);
  CHECK(queue->GetMessageCountLimit(name_key) == 0);
  CHECK(queue->AddMessage(producers::all, 1, warning_number, 1, "whose?") == E_INVALIDARG);
  const DebuggerView debugger;
  queue->AddMessage(producers::dxgi, 1, D3D11_MESSAGE_SEVERITY_ERROR, 19, "text");
  CHECK(debugger.lines == Texts{"DXGI ERROR: text [ MISCELLANEOUS ERROR #19: ]\n"});
}

TEST_CASE("DXGIGetDebugInterface1 checks its arguments") {
  const DxgiSource source;
  ComPtr<IDXGIDebug> debug;
  const auto get = [&](UINT flags) {
    return [&debug, flags] { CHECK(get_dxgi_debug_interface(IID_PPV_ARGS(&debug), flags) == S_OK); };
  };
  CHECK_RULE(Id::DXGIGetDebugInterface1_InvalidFlags, get(1), get(0));
  CHECK_RULE(
      Id::DXGIGetDebugInterface1_NULL_ppDebug,
      [] { CHECK(get_dxgi_debug_interface(__uuidof(IDXGIDebug), nullptr) == E_INVALIDARG); }, get(0));
  CHECK(has<IDXGIDebug1>(debug));
  CHECK(has<IDXGIInfoQueue>(debug));
  CHECK_FALSE(has<ID3D11Debug>(debug));

  ComPtr<IDXGIFactory3> factory;
  REQUIRE(CreateDXGIFactory2(DXGI_CREATE_FACTORY_DEBUG, IID_PPV_ARGS(&factory)) == S_OK);
  CHECK(factory->GetCreationFlags() == DXGI_CREATE_FACTORY_DEBUG);
}

}  // namespace
}  // namespace d3dsan::test
