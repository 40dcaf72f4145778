#include "d3d11/rules/format_support.h"

#include <algorithm>

#include "format/compatibility.h"
#include "format/format.h"

namespace d3dsan::d3d11 {
namespace {

enum class Requirement { Never, Optional, Guaranteed };

struct UseInfo {
  const char* name;
  UINT support_bits;  // any of them will do
};

constexpr UseInfo use_infos[] = {
    {"a typed buffer", D3D11_FORMAT_SUPPORT_BUFFER},
    {"a 1D texture", D3D11_FORMAT_SUPPORT_TEXTURE1D},
    {"a 2D texture", D3D11_FORMAT_SUPPORT_TEXTURE2D},
    {"a 3D texture", D3D11_FORMAT_SUPPORT_TEXTURE3D},
    {"a cube texture", D3D11_FORMAT_SUPPORT_TEXTURECUBE},
    {"a shader resource", D3D11_FORMAT_SUPPORT_SHADER_LOAD | D3D11_FORMAT_SUPPORT_SHADER_SAMPLE},
    {"a render target", D3D11_FORMAT_SUPPORT_RENDER_TARGET},
    {"a depth-stencil target", D3D11_FORMAT_SUPPORT_DEPTH_STENCIL},
    {"an unordered-access view", D3D11_FORMAT_SUPPORT_TYPED_UNORDERED_ACCESS_VIEW},
};

constexpr Requirement required_unless(bool never, bool optional = false) {
  if (never) return Requirement::Never;
  return optional ? Requirement::Optional : Requirement::Guaranteed;
}

/// The format tables of feature levels 10_0 and up. Level 9 gets the same benefit of the doubt as 10_0.
Requirement requirement(DXGI_FORMAT format, FormatUse use, D3D_FEATURE_LEVEL level) {
  using enum FormatUse;
  const FormatInfo& info = format_info(format);
  if (info.block_bytes == 0 || format == DXGI_FORMAT_R1_UNORM) return Requirement::Never;
  if (info.is_video()) return required_unless(use == Texture1D || use == Texture3D || use == DepthStencil, true);
  if (format == DXGI_FORMAT_R10G10B10_XR_BIAS_A2_UNORM) return required_unless(use != Texture2D && use != Texture3D);
  if (format > DXGI_FORMAT_B4G4R4A4_UNORM) return Requirement::Optional;
  const bool is_bc6_or_bc7 = format >= DXGI_FORMAT_BC6H_TYPELESS && format <= DXGI_FORMAT_BC7_UNORM_SRGB;

  const bool is_depth = info.is_depth_target() || info.in_depth_family();
  const bool lacks_plain_texels = info.is_typeless() || is_depth || info.block_width > 1;
  const bool rarely_written = info.block_bytes == 12 || format == DXGI_FORMAT_R9G9B9E5_SHAREDEXP ||
                              format == DXGI_FORMAT_B5G5R5A1_UNORM || format == DXGI_FORMAT_B4G4R4A4_UNORM;
  const bool is_blue_first = format >= DXGI_FORMAT_B5G6R5_UNORM;
  const bool is_extension = is_bc6_or_bc7 && level < D3D_FEATURE_LEVEL_11_0;
  switch (use) {
    case TypedBuffer: return required_unless(lacks_plain_texels, info.is_srgb());
    case Texture1D: return required_unless(info.is_compressed());
    case Texture3D: return required_unless(is_depth, is_extension);
    case ShaderResource: return required_unless(info.is_typeless() || info.is_depth_target());
    case RenderTarget: return required_unless(lacks_plain_texels, rarely_written);
    case DepthStencil: return required_unless(!info.is_depth_target());
    case UnorderedAccess: return required_unless(lacks_plain_texels || info.is_srgb(), rarely_written || is_blue_first);
    default: return required_unless(false, is_extension);
  }
}

template <class Predicate>
bool any_in_family(DXGI_FORMAT format, Predicate holds) {
  if (!format_info(format).is_typeless()) return holds(format);
  // The members of a family are numbered near their parent.
  constexpr UINT reach = 6;
  const UINT parent = format;
  for (UINT number = parent - std::min(parent, reach); number <= parent + reach; ++number) {
    const auto member = static_cast<DXGI_FORMAT>(number);
    if (format_info(member).family == format && holds(member)) return true;
  }
  return false;
}

bool guarantees_samples(const FormatInfo& info, UINT sample_count, D3D_FEATURE_LEVEL level) {
  if (level >= D3D_FEATURE_LEVEL_11_0) return sample_count == 4 || (sample_count == 8 && info.block_bytes < 16);
  return level == D3D_FEATURE_LEVEL_10_1 && sample_count == 4 && info.block_bytes < 8;
}

}  // namespace

const char* use_name(FormatUse use) { return use_infos[static_cast<unsigned>(use)].name; }

bool FormatAbilities::supports(DXGI_FORMAT format, FormatUse use) const {
  const Requirement required = requirement(format, use, level_);
  if (required != Requirement::Optional) return required == Requirement::Guaranteed;
  return (runtime_.support(format).first & use_infos[static_cast<unsigned>(use)].support_bits) != 0;
}

bool FormatAbilities::supports_after_cast(DXGI_FORMAT format, FormatUse use) const {
  if (use == FormatUse::UnorderedAccess) {
    if (casts_to_r32(format)) return true;
    // Windows gives an sRGB texture the binding, and refuses only its views.
    format = without_srgb(format);
  }
  return any_in_family(format, [&](DXGI_FORMAT member) { return supports(member, use); });
}

UINT FormatAbilities::quality_levels(DXGI_FORMAT format, UINT sample_count) const {
  UINT levels = 0;
  any_in_family(format, [&](DXGI_FORMAT member) {
    const bool is_output = requirement(member, FormatUse::RenderTarget, level_) == Requirement::Guaranteed ||
                           format_info(member).is_depth_target();
    const UINT guaranteed = is_output && guarantees_samples(format_info(member), sample_count, level_) ? 1 : 0;
    levels = std::max(guaranteed, runtime_.quality_levels(member, sample_count));
    return levels != 0;
  });
  return levels;
}

bool casts_to_r32(DXGI_FORMAT format) {
  const FormatInfo& info = format_info(format);
  return info.is_typeless() && info.block_bytes == 4 && !info.in_depth_family();
}

}  // namespace d3dsan::d3d11
