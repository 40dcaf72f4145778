#pragma once

#include <array>
#include <memory>

#include "d3d11/model/device.h"
#include "d3d11/model/stage.h"
#include "shader/summary.h"

namespace d3dsan::d3d11 {

struct ShaderNeeds;

/// What a geometry shader's stream-output declaration comes to.
struct StreamOutputLayout {
  struct Buffer {
    UINT stride = 0;  // as given, or else bytes_per_vertex
    UINT bytes_per_vertex = 0;
    UINT stream = 0;
  };

  /// The stream-output slots that the declaration writes to.
  UINT buffer_mask = 0;
  std::array<Buffer, D3D11_SO_BUFFER_SLOT_COUNT> buffers;
  /// Below 4, or D3D11_SO_NO_RASTERIZED_STREAM.
  UINT rasterized_stream = 0;
  /// The bytecode was a vertex shader, a domain shader or a bare signature, so no geometry program runs. The shader's
  /// summary then holds that output signature as both its inputs and its outputs, and nothing else.
  bool pass_through = false;
};

/// Its members are set when the program creates it, and stay the same from then on.
class Shader : public DeviceChild {
 public:
  Shader(Device& device, Stage stage);

  std::size_t footprint() const override;

  const Stage stage;
  /// Null where the layer did not see the bytecode, or could not read it. Never of shader model 5.1 or above.
  std::shared_ptr<const shader::Summary> summary;
  /// Null until ShaderNeeds::of has made them.
  std::atomic<const ShaderNeeds*> needs = nullptr;
  /// Null unless it was created with stream output.
  std::unique_ptr<const StreamOutputLayout> stream_output;
};

inline bool has_interfaces(const Shader* shader) {
  return shader && shader->summary && shader->summary->interface_slots != 0;
}

}  // namespace d3dsan::d3d11
