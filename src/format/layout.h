// Sizes of images in memory. Results are 64 bits wide and saturate, so that no argument makes them wrap.
#pragma once

#include "format/format.h"

namespace d3dsan {

/// The bytes in one tightly packed row of blocks.
std::uint64_t row_bytes(DXGI_FORMAT format, UINT width);
/// The rows of blocks in one slice, those of a planar format's later planes included.
std::uint64_t row_count(DXGI_FORMAT format, UINT height);
/// The bytes in one tightly packed slice.
std::uint64_t slice_bytes(DXGI_FORMAT format, UINT width, UINT height);
/// From the first byte of an image to its last, at the given pitches. The last row and slice are not padded.
std::uint64_t spanned_bytes(DXGI_FORMAT format, UINT width, UINT height, UINT depth, UINT row_pitch, UINT depth_pitch);

/// The levels of a chain that ends at one texel; 0 for an empty image.
UINT full_mip_count(UINT width, UINT height = 1, UINT depth = 1);

struct SizeMultiple {
  UINT width, height;
};

/// What the size of a texture's top level must be a multiple of: the block, or a video format's chroma sample.
SizeMultiple size_multiple(DXGI_FORMAT format);

inline constexpr UINT tile_bytes = 65536;

/// The texels in a standard tile, for a format whose blocks are a power of two in bytes.
SizeMultiple tile_size_2d(DXGI_FORMAT format, UINT sample_count);

/// Of a video format. Direct3D 12 also counts stencil as a plane: see FormatInfo::in_depth_family.
UINT video_plane_count(DXGI_FORMAT format);

}  // namespace d3dsan
