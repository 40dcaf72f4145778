#include "support/windows/info_queue_source.h"

#include <cstdlib>

namespace d3dsan::test {

InfoQueueSource::InfoQueueSource(IUnknown* device, REFIID queue_iid, Api api) : api_(api) {
  REQUIRE(device->QueryInterface(queue_iid, reinterpret_cast<void**>(queue_.GetAddressOf())) == S_OK);
  queue_->PushEmptyStorageFilter();
}

InfoQueueSource::~InfoQueueSource() { queue_->PopStorageFilter(); }

std::vector<Seen> InfoQueueSource::take() {
  std::vector<Seen> seen;
  for (SIZE_T size = 0; queue_->GetMessage(seen.size(), nullptr, &size) == S_FALSE;) {
    std::vector<std::byte> buffer(size);
    auto* message = reinterpret_cast<D3D11_MESSAGE*>(buffer.data());
    REQUIRE(queue_->GetMessage(seen.size(), message, &size) == S_OK);
    seen.push_back({api_,
                    {static_cast<Category>(message->Category), static_cast<Severity>(message->Severity), message->ID},
                    message->pDescription});
  }
  queue_->ClearStoredMessages();
  return seen;
}

std::string runtime_name() {
  const char* name = std::getenv("D3DSAN_TEST_RUNTIME");
  return name ? name : "";
}

}  // namespace d3dsan::test
