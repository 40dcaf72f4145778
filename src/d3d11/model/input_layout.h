#pragma once

#include <array>
#include <memory>
#include <string>
#include <vector>

#include "d3d11/model/device.h"
#include "d3d11/model/object_types.h"
#include "d3d11/model/view_union.h"
#include "shader/signature.h"

namespace d3dsan::d3d11 {

struct InputElement {
  std::string semantic;
  UINT semantic_index = 0;
  DXGI_FORMAT format = DXGI_FORMAT_UNKNOWN;
  UINT slot = 0;    // below 32
  UINT offset = 0;  // with D3D11_APPEND_ALIGNED_ELEMENT resolved
  UINT bytes = 0;
  bool per_instance = false;
  UINT step_rate = 0;
  /// The register that it feeds, or shader::no_register where the signature lacks it, so that it is never fetched.
  UINT input_register = shader::no_register;
};

/// What the fetched elements ask of one vertex buffer.
struct InputSlot {
  /// Where the last element ends, within a vertex.
  UINT bytes = 0;
  /// What the buffer's offset and stride must be a multiple of: 1, 2 or 4.
  UINT alignment = 1;
  UINT step_rate = 0;
  bool per_instance = false;
};

/// The elements of a vertex buffer that a draw fetches.
inline Range fetched_elements(const InputSlot& input, Range vertices, Range instances) {
  if (!input.per_instance) return vertices;
  if (input.step_rate == 1) return instances;
  return {instances.first, input.step_rate == 0 ? 1 : (instances.count - 1) / input.step_rate + 1};
}

struct VertexFormat {
  /// The slots from which an element is fetched.
  std::uint32_t slot_mask = 0;
  std::array<InputSlot, D3D11_IA_VERTEX_INPUT_RESOURCE_SLOT_COUNT> slots;
  std::vector<InputElement> elements;
  /// The input signature that the layout was created for, which a draw's vertex shader must link to.
  shader::Signature signature;
};

class InputLayout : public DeviceChild {
 public:
  explicit InputLayout(Device& device) : DeviceChild(types::input_layout, device) {}

  std::size_t footprint() const override {
    return sizeof *this + (format ? sizeof *format + 2 * format->elements.size() * sizeof(InputElement) : 0);
  }

  /// Set at creation. Null where the layer did not see that, or the description was too wrong to make sense of.
  std::unique_ptr<const VertexFormat> format;
};

}  // namespace d3dsan::d3d11
