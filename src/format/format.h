// What each DXGI format is made of. Shared by Direct3D 10, 11 and 12.
#pragma once

#include <fmt/core.h>

#include <array>
#include <cstdint>

#include "sdk/d3d11_types.h"

namespace d3dsan {

/// How a shader sees the channels. A depth-stencil format has the class of its depth.
enum class Numeric : std::uint8_t { None, Typeless, Unorm, Snorm, Uint, Sint, Float, Srgb };

struct FormatInfo {
  enum Trait : std::uint16_t {
    Compressed = 1,    // BC1 to BC7
    Video = 2,         // YUV and palette formats
    Planar = 4,        // a video format whose planes lie one after the other
    DepthTarget = 8,   // D16_UNORM and the other three that a depth-stencil view takes
    Depth = 16,        // gives access to depth: the depth targets, and R24_UNORM_X8_TYPELESS and its like
    Stencil = 32,      // gives access to stencil: two of the depth targets, and X24_TYPELESS_G8_UINT and its like
    DepthFamily = 64,  // any member of R24G8_TYPELESS or R32G8X24_TYPELESS
    Direct3D12 = 128,  // unknown to Direct3D 11: the sampler-feedback formats
  };

  const char* name = nullptr;  // without DXGI_FORMAT_; null if the number is no format
  /// The typeless parent. A format that has none is its own family.
  DXGI_FORMAT family = DXGI_FORMAT_UNKNOWN;
  Numeric numeric = Numeric::None;
  /// Of red, green, blue and alpha, or of depth and stencil. Nominal in compressed and video formats.
  std::array<std::uint8_t, 4> channel_bits{};
  /// A block is one texel, but for compressed and packed formats. In a planar format, these tell of the first plane.
  std::uint8_t block_bytes = 0, block_width = 1, block_height = 1;
  std::uint16_t traits = 0;

  /// True of DXGI_FORMAT_UNKNOWN too.
  constexpr bool is_valid() const { return name != nullptr; }
  /// Wholly typeless. R24_UNORM_X8_TYPELESS and its like are typed.
  constexpr bool is_typeless() const { return numeric == Numeric::Typeless; }
  constexpr bool is_integer() const { return numeric == Numeric::Uint || numeric == Numeric::Sint; }
  constexpr bool is_srgb() const { return numeric == Numeric::Srgb; }
  constexpr bool is_compressed() const { return (traits & Compressed) != 0; }
  constexpr bool is_video() const { return (traits & Video) != 0; }
  constexpr bool is_planar() const { return (traits & Planar) != 0; }
  constexpr bool is_depth_target() const { return (traits & DepthTarget) != 0; }
  constexpr bool has_depth() const { return (traits & Depth) != 0; }
  constexpr bool has_stencil() const { return (traits & Stencil) != 0; }
  constexpr bool in_depth_family() const { return (traits & DepthFamily) != 0; }
  constexpr bool is_direct3d12_only() const { return (traits & Direct3D12) != 0; }

  /// Bit 0 is red, bit 3 alpha.
  constexpr unsigned channel_mask() const {
    unsigned mask = 0;
    for (unsigned channel = 0; channel < 4; ++channel) mask |= channel_bits[channel] != 0 ? 1U << channel : 0U;
    return mask;
  }
  constexpr unsigned channel_count() const { return static_cast<unsigned>(__builtin_popcount(channel_mask())); }
};

/// One past the highest format.
inline constexpr UINT format_count = 192;

/// Indexed by format; the last entry stands for every number past the end.
extern const std::array<FormatInfo, format_count + 1> format_table;

/// Safe for any number.
inline const FormatInfo& format_info(DXGI_FORMAT format) {
  const auto number = static_cast<UINT>(format);
  return format_table[number < format_count ? number : format_count];
}

/// As a format argument it prints as `R8G8B8A8_UNORM`, or as the number if that is no format.
struct FormatName {
  DXGI_FORMAT format;
};

inline FormatName format_name(DXGI_FORMAT format) { return {format}; }

}  // namespace d3dsan

template <>
struct fmt::formatter<d3dsan::FormatName> {
  constexpr auto parse(format_parse_context& context) { return context.begin(); }
  format_context::iterator format(d3dsan::FormatName name, format_context& context) const;
};
