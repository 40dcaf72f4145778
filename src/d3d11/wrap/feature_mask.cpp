#include "d3d11/wrap/feature_mask.h"

namespace d3dsan::d3d11 {

void apply_feature_mask(Device& device, UINT mask) { debug_settings_of(device).feature_mask = mask; }

}  // namespace d3dsan::d3d11
