// Calls that may fail, as actions for CHECK_RULE.
#pragma once

#include <map>

#include "support/portable/tiny_shaders.h"
#include "support/windows/gpu.h"

namespace d3dsan::test {

using dxbc::Blob;
using shader::Kind;

inline Blob blob_of(shader::Bytes code) { return {code.begin(), code.end()}; }

inline bool mentions(const std::string& text, const char* part) { return text.find(part) != std::string::npos; }

/// Made once for each level, since making a device is slow.
inline const ComPtr<ID3D11Device>& device_of_level(D3D_FEATURE_LEVEL level) {
  static auto& devices = *new std::map<D3D_FEATURE_LEVEL, ComPtr<ID3D11Device>>;
  ComPtr<ID3D11Device>& device = devices[level];
  if (!device) device = create_device(level);
  REQUIRE(device);
  return device;
}

}  // namespace d3dsan::test
