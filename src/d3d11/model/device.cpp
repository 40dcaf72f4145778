#include "d3d11/model/device.h"

#include "d3d11/model/context.h"
#include "d3d11/model/object_types.h"

namespace d3dsan::d3d11 {

Device::Device(const Capabilities& capabilities, std::unique_ptr<FormatOracle> formats)
    : Object(types::device, nullptr),
      caps(capabilities),
      formats(std::move(formats)),
      queue(std::make_shared<Queue>()) {}

Device::~Device() = default;

// The context's record refers back to this one.
void Device::on_destroyed() { immediate_context = {}; }

}  // namespace d3dsan::d3d11
