// Single texels: a random one to fill with, and any one as a colour to show.
#pragma once

#include <array>
#include <cstddef>

#include "format/format.h"

namespace d3dsan {

/// One block, in the first block_bytes. It decodes to a single finite colour, which `noise` picks.
std::array<std::byte, 16> random_block(DXGI_FORMAT format, std::array<std::uint64_t, 2> noise);

/// Whether displayed_colour can read it: any typed format with one texel to a block.
bool is_displayable(DXGI_FORMAT format);

/// Red, green and blue in 8 bits. Floats are clamped to 0 to 1, integers to 0 to 255, and one channel shows as grey.
std::array<std::uint8_t, 3> displayed_colour(DXGI_FORMAT format, const std::byte* texel);

/// The member of a typeless format's family in which it is best shown; any other format as it is.
DXGI_FORMAT typed_for_display(DXGI_FORMAT format);

}  // namespace d3dsan
