#include "format/layout.h"

#include <algorithm>
#include <bit>

#include "format/rounding.h"

namespace d3dsan {
namespace {

constexpr std::uint64_t saturated = ~std::uint64_t{0};

std::uint64_t multiply_add(std::uint64_t left, std::uint64_t right, std::uint64_t addend) {
  std::uint64_t result = 0;
  const bool overflows =
      __builtin_mul_overflow(left, right, &result) || __builtin_add_overflow(result, addend, &result);
  return overflows ? saturated : result;
}

}  // namespace

std::uint64_t row_bytes(DXGI_FORMAT format, UINT width) {
  const FormatInfo& info = format_info(format);
  return divide_up<std::uint64_t>(width, info.block_width) * info.block_bytes;
}

std::uint64_t row_count(DXGI_FORMAT format, UINT height) {
  const std::uint64_t rows = divide_up<std::uint64_t>(height, format_info(format).block_height);
  switch (format) {
    case DXGI_FORMAT_NV12:
    case DXGI_FORMAT_P010:
    case DXGI_FORMAT_P016:
    case DXGI_FORMAT_420_OPAQUE: return rows + (rows + 1) / 2;
    case DXGI_FORMAT_NV11:
    case DXGI_FORMAT_P208:
    case DXGI_FORMAT_V208: return rows * 2;
    case DXGI_FORMAT_V408: return rows * 3;
    default: return rows;
  }
}

std::uint64_t slice_bytes(DXGI_FORMAT format, UINT width, UINT height) {
  return multiply_add(row_bytes(format, width), row_count(format, height), 0);
}

std::uint64_t spanned_bytes(DXGI_FORMAT format, UINT width, UINT height, UINT depth, UINT row_pitch, UINT depth_pitch) {
  if (width == 0 || height == 0 || depth == 0) return 0;
  const std::uint64_t last_slice = multiply_add(row_count(format, height) - 1, row_pitch, row_bytes(format, width));
  return multiply_add(depth - 1, depth_pitch, last_slice);
}

UINT full_mip_count(UINT width, UINT height, UINT depth) {
  return static_cast<UINT>(std::bit_width(std::max({width, height, depth})));
}

SizeMultiple size_multiple(DXGI_FORMAT format) {
  switch (format) {
    case DXGI_FORMAT_NV12:
    case DXGI_FORMAT_P010:
    case DXGI_FORMAT_P016:
    case DXGI_FORMAT_420_OPAQUE: return {2, 2};
    case DXGI_FORMAT_NV11: return {4, 1};
    case DXGI_FORMAT_P208: return {2, 1};
    case DXGI_FORMAT_V208: return {1, 2};
    case DXGI_FORMAT_R1_UNORM: return {1, 1};
    default: return {format_info(format).block_width, format_info(format).block_height};
  }
}

SizeMultiple tile_size_2d(DXGI_FORMAT format, UINT sample_count) {
  const FormatInfo& info = format_info(format);
  // From 256x256 bytes, each doubling of the block halves the height first, and each of the samples the width first.
  const auto halvings = [](UINT value) { return static_cast<UINT>(std::bit_width(std::clamp(value, 1U, 16U))) - 1; };
  const UINT for_bytes = halvings(info.block_bytes);
  const UINT for_samples = halvings(sample_count);
  return {(256U >> (for_bytes / 2 + (for_samples + 1) / 2)) * info.block_width,
          (256U >> ((for_bytes + 1) / 2 + for_samples / 2)) * info.block_height};
}

UINT video_plane_count(DXGI_FORMAT format) {
  if (format == DXGI_FORMAT_V208 || format == DXGI_FORMAT_V408) return 3;
  return format_info(format).is_planar() ? 2 : 1;
}

}  // namespace d3dsan
