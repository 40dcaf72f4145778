// For the rules that no runtime here can reach: a device with any capabilities, and a reporter to check against.
#pragma once

#include "d3d11/model/device.h"
#include "report/reporter.h"
#include "support/portable/rule_check.h"

namespace d3dsan::test {

/// Says that every format can do everything, until a test takes bits away.
struct MadeUpFormats : d3d11::FormatOracle {
  d3d11::FormatSupport all_formats{~0U, ~0U};
  UINT levels = 1;

  d3d11::FormatSupport support(DXGI_FORMAT) const override { return all_formats; }
  UINT quality_levels(DXGI_FORMAT, UINT) const override { return levels; }
};

class MadeUpDevice : MessageSource {
 public:
  explicit MadeUpDevice(const d3d11::Capabilities& caps = {})
      : device(make_record<d3d11::Device>(caps, std::make_unique<MadeUpFormats>())),
        report(name_, device.get(), nullptr) {
    device->queue->change_settings([](QueueSettings& settings) { settings.storage.push({}); });
  }

  MadeUpFormats& formats() const { return static_cast<MadeUpFormats&>(*device->formats); }

  const Ref<d3d11::Device> device;
  Reporter report;

 private:
  std::vector<Seen> take() override {
    std::vector<Seen> seen;
    for (Queue* queue : {device->queue.get(), &process_queue(Api::Dxgi)}) {
      for (std::uint64_t index = 0; const auto message = queue->retrieve(index); ++index)
        seen.push_back({message->api, message->tag, *message->description});
      queue->clear();
    }
    return seen;
  }

  static constexpr CallName name_{"ID3D11Device::Test", Api::D3D11};
};

}  // namespace d3dsan::test
