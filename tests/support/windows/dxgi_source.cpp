#include "support/windows/dxgi_source.h"

namespace d3dsan::test {

HRESULT get_dxgi_debug_interface(REFIID iid, void** result, UINT flags) {
  auto* address = reinterpret_cast<void*>(GetProcAddress(LoadLibraryW(L"dxgi.dll"), "DXGIGetDebugInterface1"));
  REQUIRE(address);
  return reinterpret_cast<decltype(&DXGIGetDebugInterface1)>(address)(flags, iid, result);
}

std::vector<ProducedMessage> read_messages(const ComPtr<IDXGIInfoQueue>& queue, const GUID& producer) {
  std::vector<ProducedMessage> messages;
  for (SIZE_T size = 0; queue->GetMessage(producer, messages.size(), nullptr, &size) == S_FALSE;) {
    std::vector<std::byte> buffer(size);
    auto* message = reinterpret_cast<DXGI_INFO_QUEUE_MESSAGE*>(buffer.data());
    REQUIRE(queue->GetMessage(producer, messages.size(), message, &size) == S_OK);
    const Tag tag{static_cast<Category>(message->Category), static_cast<Severity>(message->Severity), message->ID};
    messages.push_back({message->Producer, tag, message->pDescription});
  }
  return messages;
}

DxgiSource::DxgiSource(const GUID& producer, Api api)
    : queue(dxgi_debug_interface<IDXGIInfoQueue>()), producer_(producer), api_(api) {
  queue->PushEmptyStorageFilter(producer_);
}

DxgiSource::~DxgiSource() { queue->PopStorageFilter(producer_); }

std::vector<Seen> DxgiSource::take() {
  std::vector<Seen> seen;
  for (const ProducedMessage& message : read_messages(queue, producer_))
    seen.push_back({api_, message.tag, message.text});
  queue->ClearStoredMessages(producer_);
  return seen;
}

void DxgiSource::deny(Id id) {
  auto number = static_cast<D3D11_MESSAGE_ID>(rule_of(id).tag.number);
  DXGI_INFO_QUEUE_FILTER filter{.DenyList = {.NumIDs = 1, .pIDList = &number}};
  REQUIRE(queue->AddStorageFilterEntries(producer_, &filter) == S_OK);
}

Window::Window(int size, HWND parent)
    : handle(CreateWindowW(L"static", L"", parent ? WS_CHILD : WS_POPUP, 0, 0, size, size, parent, nullptr, nullptr,
                           nullptr)) {
  REQUIRE(handle);
}

Window::~Window() { DestroyWindow(handle); }

}  // namespace d3dsan::test
