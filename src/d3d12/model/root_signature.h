#pragma once

#include <optional>
#include <string>
#include <vector>

#include "d3d12/model/descriptors.h"
#include "shader/container.h"

namespace d3dsan::d3d12 {

/// A root signature holds 64 words, and a parameter takes at least one.
inline constexpr UINT max_root_parameters = 64;

/// Registers that a root signature provides.
struct RootRange {
  static constexpr UINT no_parameter = ~0U;  // a static sampler
  static constexpr UINT unbounded = ~0U;

  ViewKind kind;
  UINT first_register, count, space;
  UINT visibility;  // a D3D12_SHADER_VISIBILITY
  UINT parameter = no_parameter;
  UINT table_offset = 0;
  /// Its descriptors must be written before the table is set, and then left alone.
  bool is_static = false;
};

struct RootParameter {
  UINT type;  // a D3D12_ROOT_PARAMETER_TYPE
  UINT constant_count = 0;
  bool holds_samplers = false;
  /// Its part of RootLayout::ranges.
  UINT first_range = 0, range_count = 0;
  bool has_static_ranges = false;
};

struct RootLayout {
  std::vector<RootParameter> parameters;
  std::vector<RootRange> ranges;
  UINT flags = 0;
  /// Of the serialized form. Windows gives equal root signatures one object, so equal ones stand for each other.
  std::size_t hash = 0;

  /// The words that the parameters take.
  std::uint64_t cost() const;
};

/// Reads the RTS0 chunk of a container. Empty, with the cause in `problem`, where it is corrupt.
std::optional<RootLayout> read_root_layout(shader::Bytes chunk, std::string& problem);

class RootSignature : public DeviceChild {
 public:
  explicit RootSignature(Device& device) : DeviceChild(types::root_signature, device) {}

  /// Null where the layer could not read it.
  std::shared_ptr<const RootLayout> layout;
};

}  // namespace d3dsan::d3d12
