#pragma once

#include <memory>

#include "com/object.h"
#include "d3d11/model/capabilities.h"
#include "report/queue.h"

namespace d3dsan::d3d11 {

class Context;

/// A Direct3D 10 or 11 device, with its DXGI and debug interfaces.
class Device : public Object {
 public:
  Device(const Capabilities& capabilities, std::unique_ptr<FormatOracle> formats);
  ~Device() override;

  Queue& messages() const override { return destroyed() ? process_queue(Api::D3D11) : *queue; }
  std::size_t footprint() const override { return 4096; }
  void on_destroyed() override;

  const Capabilities caps;
  const std::unique_ptr<FormatOracle> formats;
  const std::shared_ptr<Queue> queue;
  UINT creation_flags = 0;  // as the program passed them
  Ref<Context> immediate_context;
};

class DeviceChild : public Object {
 public:
  DeviceChild(const ObjectType& type, Device& device) : Object(type, &device) {}

  Device& device() const { return static_cast<Device&>(*owner()); }
};

}  // namespace d3dsan::d3d11
