#pragma once

#include <atomic>

#include "com/object.h"
#include "sdk/d3d11_types.h"

namespace d3dsan::d3d11 {

/// On a device of feature level 9: what its hardware adds to that level. Without it, both are taken as present.
struct Level9Options : Attachment {
  Level9Options(bool any_texture_size, bool shadow_sampling)
      : any_texture_size(any_texture_size), shadow_sampling(shadow_sampling) {}

  const bool any_texture_size;
  const bool shadow_sampling;
};

/// On a device that has made context states: swapping one in may raise its feature level to this.
struct HighestFeatureLevel : Attachment {
  std::atomic<D3D_FEATURE_LEVEL> level = D3D_FEATURE_LEVEL_9_1;
};

}  // namespace d3dsan::d3d11
