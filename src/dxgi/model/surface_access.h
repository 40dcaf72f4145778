#pragma once

#include "com/object.h"

namespace d3dsan::dxgi {

/// Why a device may not touch one of its own textures just now.
struct SurfaceAccess : Attachment {
  std::atomic<bool> dc_is_out = false;
  std::atomic<bool> mutex_is_released = false;
};

inline bool has_dc_out(const Object& surface) {
  const auto* access = surface.find<SurfaceAccess>();
  return access && access->dc_is_out;
}

}  // namespace d3dsan::dxgi
