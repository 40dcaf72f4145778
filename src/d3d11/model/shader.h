#pragma once

#include "d3d11/model/device.h"
#include "d3d11/model/stage.h"

namespace d3dsan::d3d11 {

class Shader : public DeviceChild {
 public:
  Shader(Device& device, Stage stage);

  const Stage stage;
};

}  // namespace d3dsan::d3d11
