#pragma once

#include "sdk/com_ptr.h"
#include "sdk/d3d11_api.h"
#include "support/portable/rule_check.h"

namespace d3dsan::test {

/// Fails the test case if the object lacks the interface.
template <class Wanted, class Have>
ComPtr<Wanted> as(const ComPtr<Have>& object) {
  ComPtr<Wanted> result;
  REQUIRE(SUCCEEDED(object->QueryInterface(__uuidof(Wanted), reinterpret_cast<void**>(result.GetAddressOf()))));
  return result;
}

template <class Wanted, class Have>
bool has(const ComPtr<Have>& object) {
  ComPtr<Wanted> result;
  return SUCCEEDED(object->QueryInterface(__uuidof(Wanted), reinterpret_cast<void**>(result.GetAddressOf())));
}

/// Lets the rule checks read a device's info queue, INFO included. The three APIs' queues have one layout.
class InfoQueueSource : public MessageSource {
 public:
  InfoQueueSource(IUnknown* device, REFIID queue_iid, Api api);
  ~InfoQueueSource() override;

  std::vector<Seen> take() override;

 private:
  ComPtr<ID3D11InfoQueue> queue_;
  Api api_;
};

/// The name of the runtime under test: "wined3d", "dxvk", ...
std::string runtime_name();
inline bool on_dxvk() { return runtime_name().starts_with("dxvk"); }

}  // namespace d3dsan::test
