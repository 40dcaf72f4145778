#include "d3d11/model/device.h"

#include "d3d11/model/context.h"
#include "d3d11/model/debug_settings.h"
#include "d3d11/model/object_types.h"

namespace d3dsan::d3d11 {

Device::Device(const Capabilities& capabilities, std::unique_ptr<FormatOracle> formats)
    : Object(types::device, nullptr),
      caps(capabilities),
      formats(std::move(formats)),
      queue(open_device_queue(Api::D3D11)) {}

Device::~Device() = default;

void Device::on_destroyed() {
  close_device_queue(*queue);
  // These records refer back to this one.
  immediate_context = {};
  debug_settings_of(*this).set_swap_chain(nullptr);
}

}  // namespace d3dsan::d3d11
