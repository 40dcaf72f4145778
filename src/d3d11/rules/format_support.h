// What a device can do with a format. Runtimes under-report, so they are asked only about what is optional.
#pragma once

#include "d3d11/model/capabilities.h"

namespace d3dsan::d3d11 {

enum class FormatUse : std::uint8_t {
  TypedBuffer,
  Texture1D,
  Texture2D,
  Texture3D,
  TextureCube,
  ShaderResource,
  RenderTarget,
  DepthStencil,
  UnorderedAccess,
};

/// As in "a render target".
const char* use_name(FormatUse use);

class FormatAbilities {
 public:
  FormatAbilities(const FormatOracle& runtime, D3D_FEATURE_LEVEL level) : runtime_(runtime), level_(level) {}

  bool supports(DXGI_FORMAT format, FormatUse use) const;
  /// For a resource: whether some format that it can be viewed in supports the use.
  bool supports_after_cast(DXGI_FORMAT format, FormatUse use) const;
  /// 0 where no member of the format's family has that sample count.
  UINT quality_levels(DXGI_FORMAT format, UINT sample_count) const;

 private:
  const FormatOracle& runtime_;
  D3D_FEATURE_LEVEL level_;
};

/// The typeless formats of 32 bits that an unordered-access view may see as R32_UINT, R32_SINT or R32_FLOAT.
bool casts_to_r32(DXGI_FORMAT format);

}  // namespace d3dsan::d3d11
