#include "format/compatibility.h"

namespace d3dsan {
namespace {

bool reinterprets_as(DXGI_FORMAT packed, DXGI_FORMAT plain) {
  const FormatInfo& info = format_info(packed);
  const DXGI_FORMAT family = format_info(plain).family;
  if (packed == DXGI_FORMAT_R9G9B9E5_SHAREDEXP) return family == DXGI_FORMAT_R32_TYPELESS;
  if (!info.is_compressed()) return false;
  if (info.block_bytes == 16) return family == DXGI_FORMAT_R32G32B32A32_TYPELESS;
  return family == DXGI_FORMAT_R16G16B16A16_TYPELESS || family == DXGI_FORMAT_R32G32_TYPELESS;
}

}  // namespace

bool is_reinterpreting_copy(DXGI_FORMAT first, DXGI_FORMAT second) {
  return reinterprets_as(first, second) || reinterprets_as(second, first);
}

unsigned video_planes_viewed(DXGI_FORMAT resource, DXGI_FORMAT view) {
  if (format_info(view).is_typeless()) return 0;
  const auto planes_if = [family = format_info(view).family](DXGI_FORMAT wanted, unsigned planes) {
    return family == wanted ? planes : 0U;
  };
  // Packed formats can also be written as 32-bit words.
  const unsigned as_words = view == DXGI_FORMAT_R32_UINT ? 1 : 0;
  switch (resource) {
    case DXGI_FORMAT_AYUV: return planes_if(DXGI_FORMAT_R8G8B8A8_TYPELESS, 1) | as_words;
    case DXGI_FORMAT_YUY2:
      return planes_if(DXGI_FORMAT_R8G8B8A8_TYPELESS, 1) | planes_if(DXGI_FORMAT_R8G8_B8G8_UNORM, 1) | as_words;
    case DXGI_FORMAT_Y410: return planes_if(DXGI_FORMAT_R10G10B10A2_TYPELESS, 1) | as_words;
    case DXGI_FORMAT_Y416:
    case DXGI_FORMAT_Y210:
    case DXGI_FORMAT_Y216: return planes_if(DXGI_FORMAT_R16G16B16A16_TYPELESS, 1) | as_words;
    case DXGI_FORMAT_NV12:
    case DXGI_FORMAT_NV11:
    case DXGI_FORMAT_P208: return planes_if(DXGI_FORMAT_R8_TYPELESS, 1) | planes_if(DXGI_FORMAT_R8G8_TYPELESS, 2);
    case DXGI_FORMAT_P010:
    case DXGI_FORMAT_P016:
      return planes_if(DXGI_FORMAT_R16_TYPELESS, 1) | planes_if(DXGI_FORMAT_R16G16_TYPELESS, 2) | as_words * 2;
    case DXGI_FORMAT_V208:
    case DXGI_FORMAT_V408: return planes_if(DXGI_FORMAT_R8_TYPELESS, 7);
    default: return 0;
  }
}

bool can_view_as(DXGI_FORMAT resource, DXGI_FORMAT view) {
  const FormatInfo& info = format_info(resource);
  if (info.is_video()) return video_planes_viewed(resource, view) != 0;
  if (format_info(view).is_typeless()) return false;
  return info.is_typeless() ? same_family(resource, view) : info.is_valid() && resource == view;
}

DXGI_FORMAT without_srgb(DXGI_FORMAT format) {
  switch (format) {
    case DXGI_FORMAT_B8G8R8A8_UNORM_SRGB: return DXGI_FORMAT_B8G8R8A8_UNORM;
    case DXGI_FORMAT_B8G8R8X8_UNORM_SRGB: return DXGI_FORMAT_B8G8R8X8_UNORM;
    // Every other sRGB format is numbered just after its twin.
    default: return format_info(format).is_srgb() ? static_cast<DXGI_FORMAT>(format - 1) : format;
  }
}

DXGI_FORMAT depth_target_of(DXGI_FORMAT format) {
  switch (format_info(format).family) {
    case DXGI_FORMAT_R16_TYPELESS: return DXGI_FORMAT_D16_UNORM;
    case DXGI_FORMAT_R24G8_TYPELESS: return DXGI_FORMAT_D24_UNORM_S8_UINT;
    case DXGI_FORMAT_R32_TYPELESS: return DXGI_FORMAT_D32_FLOAT;
    case DXGI_FORMAT_R32G8X24_TYPELESS: return DXGI_FORMAT_D32_FLOAT_S8X24_UINT;
    default: return DXGI_FORMAT_UNKNOWN;
  }
}

}  // namespace d3dsan
