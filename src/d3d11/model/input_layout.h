#pragma once

#include "d3d11/model/device.h"
#include "d3d11/model/object_types.h"

namespace d3dsan::d3d11 {

class InputLayout : public DeviceChild {
 public:
  explicit InputLayout(Device& device) : DeviceChild(types::input_layout, device) {}
};

}  // namespace d3dsan::d3d11
