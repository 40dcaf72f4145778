// The layout of a D3D12_PIPELINE_STATE_STREAM_DESC.
#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "sdk/d3d12_types.h"

namespace d3dsan::d3d12 {

struct Subobject {
  UINT type;
  std::size_t offset;  // of its contents, in the stream
};

struct StreamLayout {
  enum class Ending { Whole, UnknownType, CutShort };

  std::vector<Subobject> subobjects;
  Ending ending = Ending::Whole;
  /// Where the walk stopped, unless the stream is whole.
  Subobject last{};
};

StreamLayout walk_stream(std::span<const std::byte> stream);

}  // namespace d3dsan::d3d12
