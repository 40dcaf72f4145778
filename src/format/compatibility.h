// Which formats may stand for which.
#pragma once

#include "format/format.h"

namespace d3dsan {

/// Both are formats, with one typeless parent or equal.
inline bool same_family(DXGI_FORMAT first, DXGI_FORMAT second) {
  return first == second ? format_info(first).is_valid()
                         : format_info(first).family == format_info(second).family &&
                               format_info(first).family != DXGI_FORMAT_UNKNOWN;
}

/// The pairs between which a copy reinterprets bits from feature level 10_1 on, in either order: a block-compressed
/// format and an uncompressed one whose texel is the size of its block, or R9G9B9E5_SHAREDEXP and the R32 family.
bool is_reinterpreting_copy(DXGI_FORMAT first, DXGI_FORMAT second);

inline bool can_copy(DXGI_FORMAT first, DXGI_FORMAT second) {
  return same_family(first, second) || is_reinterpreting_copy(first, second);
}

/// Direct3D 10 and 11's rule for views: a typeless resource takes any typed member of its family, a video resource the
/// formats of its planes, and any other resource only its own format.
bool can_view_as(DXGI_FORMAT resource, DXGI_FORMAT view);

/// The planes of a video format that a view of this format reaches, one bit each; 0 if it cannot view that format.
unsigned video_planes_viewed(DXGI_FORMAT resource, DXGI_FORMAT view);

/// The same format without sRGB; any other format is returned as it is.
DXGI_FORMAT without_srgb(DXGI_FORMAT format);

/// The member of the format's family that a depth-stencil view takes, or UNKNOWN.
DXGI_FORMAT depth_target_of(DXGI_FORMAT format);

}  // namespace d3dsan
