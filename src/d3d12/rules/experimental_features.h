// The gate of D3D12EnableExperimentalFeatures.
#pragma once

#include <span>
#include <vector>

#include "d3d12/rules/verdict.h"
#include "sdk/d3d12_types.h"

namespace d3dsan::d3d12 {

struct ExperimentalFeature {
  const char* name;
  GUID id;
  /// The layer gives it its meaning where the runtime cannot.
  bool supplied = false;
  UINT configuration_bytes = 0;
  std::span<const GUID> conflicts = {};
  /// Its id is also that of an interface, which D3D12GetDebugInterface hands out while it is enabled.
  bool has_interface = false;
};

/// Every feature that the public headers have had.
std::span<const ExperimentalFeature> known_features();
const ExperimentalFeature* find_feature(std::span<const ExperimentalFeature> table, const GUID& id);

struct FeatureRequest {
  std::span<const GUID> ids;
  /// Each is null, or as long as `ids`.
  const void* const* configurations;
  const UINT* configuration_sizes;
};

enum class Gate { Open, NoInterface, InvalidArgument };

Gate check_feature_request(std::span<const ExperimentalFeature> table, const FeatureRequest& request,
                           bool developer_mode, Reporter& report);

/// Order and repeats make no difference.
class FeatureSet {
 public:
  FeatureSet() = default;
  explicit FeatureSet(std::span<const GUID> ids);

  bool contains(const GUID& id) const;
  bool has_shader_models() const;
  bool operator==(const FeatureSet& other) const;

 private:
  std::vector<GUID> ids_;  // sorted
};

}  // namespace d3dsan::d3d12
