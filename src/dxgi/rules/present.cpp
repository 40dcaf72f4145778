#include "dxgi/rules/present.h"

#include <algorithm>
#include <span>

#include "dxgi/model/surface_access.h"

namespace d3dsan::dxgi {
namespace {

constexpr UINT longest_sync_interval = 4;
constexpr UINT stereo_present_flags = DXGI_PRESENT_STEREO_PREFER_RIGHT | DXGI_PRESENT_STEREO_TEMPORARY_MONO;
constexpr UINT defined_present_flags =
    DXGI_PRESENT_TEST | DXGI_PRESENT_DO_NOT_SEQUENCE | DXGI_PRESENT_RESTART | DXGI_PRESENT_DO_NOT_WAIT |
    stereo_present_flags | DXGI_PRESENT_RESTRICT_TO_OUTPUT | DXGI_PRESENT_USE_DURATION | DXGI_PRESENT_ALLOW_TEARING;

void check_tearing(const SwapChain& chain, UINT sync_interval, Reporter& report) {
  if (sync_interval != 0)
    report(Id::IDXGISwapChain_Present_AllowTearingRequiresPresentIntervalZero,
           "SyncInterval is {}, but the flag ALLOW_TEARING needs 0.", sync_interval);
  if (!chain.has_flag(DXGI_SWAP_CHAIN_FLAG_ALLOW_TEARING))
    report(Id::IDXGISwapChain_Present_AllowTearingRequiresCreationFlag,
           "The flag ALLOW_TEARING is set, but {} was created without DXGI_SWAP_CHAIN_FLAG_ALLOW_TEARING.", chain);
  if (chain.fullscreen)
    report(Id::IDXGISwapChain_Present_FullscreenAllowTearingIsInvalid,
           "The flag ALLOW_TEARING is set, but {} is in exclusive full-screen mode.", chain);
}

void check_stereo(const SwapChain& chain, UINT flags, Reporter& report) {
  if ((flags & stereo_present_flags) == stereo_present_flags)
    report(Id::IDXGISwapChain_Present_TemporaryMonoAndPreferRight,
           "The flags STEREO_TEMPORARY_MONO and STEREO_PREFER_RIGHT exclude each other.");
  if (flags & DXGI_PRESENT_DO_NOT_SEQUENCE)
    report(Id::IDXGISwapChain_Present_TemporaryMonoOrPreferRightWithDoNotSequence,
           "Flags is {:#x}, but DO_NOT_SEQUENCE excludes the STEREO flags.", flags);
  if (!chain.desc.Stereo)
    report(Id::IDXGISwapChain_Present_TemporaryMonoOrPreferRightWithoutStereo,
           "Flags is {:#x}, with a STEREO flag, but {} is not stereo.", flags, chain);
}

void check_present_flags(const SwapChain& chain, UINT sync_interval, UINT flags, Reporter& report) {
  if (flags & ~defined_present_flags)
    report(Id::IDXGISwapChain_Present_UnsupportedFlags, "Flags is {:#x}, of which {:#x} is no DXGI_PRESENT flag.",
           flags, flags & ~defined_present_flags);
  if (flags & DXGI_PRESENT_ALLOW_TEARING) check_tearing(chain, sync_interval, report);
  if (flags & stereo_present_flags) check_stereo(chain, flags, report);
  if ((flags & DXGI_PRESENT_RESTART) && !chain.fullscreen && !chain.is_flip_model())
    report(Id::IDXGISwapChain_Present_RestartIsFullscreenOnly,
           "The flag RESTART needs full-screen mode or a flip swap effect, but {} is windowed and has {}.", chain,
           name_of(chain.desc.SwapEffect));
  if ((flags & DXGI_PRESENT_RESTRICT_TO_OUTPUT) && !chain.restricted_to_output)
    report(Id::IDXGISwapChain_Present_RestrictToOutputFlagSetButInvalidpRestrictToOutput,
           "The flag RESTRICT_TO_OUTPUT is set, but {} was created with pRestrictToOutput NULL.", chain);
  if ((flags & DXGI_PRESENT_DO_NOT_SEQUENCE) && !(flags & DXGI_PRESENT_TEST) && !chain.presented_since_sized)
    report(Id::IDXGISwapChain_Present_DoNotSequenceFlagSetButPreviousBufferIsUndefined,
           "The flag DO_NOT_SEQUENCE shows the last frame again, but {} has presented none from these buffers.", chain);
}

std::string rect_text(const RECT& rect) {
  return fmt::format("({}, {})-({}, {})", rect.left, rect.top, rect.right, rect.bottom);
}

bool is_empty_rect(const RECT& rect) { return rect.left >= rect.right || rect.top >= rect.bottom; }

/// Whether the rectangle, moved back by the offset, lies in the buffer.
bool lies_in_buffer(const RECT& rect, const SwapChain& chain, POINT offset = {}) {
  const std::int64_t x = offset.x;
  const std::int64_t y = offset.y;
  return rect.left - x >= 0 && rect.top - y >= 0 && rect.right - x <= chain.desc.Width &&
         rect.bottom - y <= chain.desc.Height;
}

void check_dirty_rects(const SwapChain& chain, std::span<const RECT> rects, Reporter& report) {
  if (const auto empty = std::find_if(rects.begin(), rects.end(), is_empty_rect); empty != rects.end())
    report(Id::IDXGISwapChain_Present_EmptyDirtyRect, "Dirty rectangle {} is {}, which is empty.",
           empty - rects.begin(), rect_text(*empty));
  const auto outside =
      std::find_if(rects.begin(), rects.end(), [&](const RECT& rect) { return !lies_in_buffer(rect, chain); });
  if (outside != rects.end())
    report(Id::IDXGISwapChain_Present_DirtyRectOutOfBackbufferBounds,
           "Dirty rectangle {} is {}, but the buffers of {} are {} x {}.", outside - rects.begin(), rect_text(*outside),
           chain, chain.desc.Width, chain.desc.Height);
}

void check_scroll(const SwapChain& chain, const DXGI_PRESENT_PARAMETERS& parameters, Reporter& report) {
  const RECT& rect = *parameters.pScrollRect;
  const POINT offset = parameters.pScrollOffset ? *parameters.pScrollOffset : POINT{};
  if (!chain.is_flip_model())
    report(Id::IDXGISwapchain_Present_ScrollUnsupported,
           "Scrolling needs FLIP_SEQUENTIAL, but {} has the swap effect {}.", chain, name_of(chain.desc.SwapEffect));
  if (parameters.DirtyRectsCount == 0)
    report(Id::IDXGISwapChain_Present_ScrollInfoWithNoDirtyRectsSpecified,
           "pScrollRect is set, but DirtyRectsCount is 0, which says that the whole frame is new.");
  if (is_empty_rect(rect))
    report(Id::IDXGISwapChain_Present_EmptyScrollRect, "The scroll rectangle is {}, which is empty.", rect_text(rect));
  else if (!lies_in_buffer(rect, chain))
    report(Id::IDXGISwapChain_Present_ScrollRectOutOfBackbufferBounds,
           "The scroll rectangle is {}, but the buffers of {} are {} x {}.", rect_text(rect), chain, chain.desc.Width,
           chain.desc.Height);
  else if (!lies_in_buffer(rect, chain, offset))
    report(Id::IDXGISwapChain_Present_ScrollRectOutOfBackbufferBoundsWithOffset,
           "The scroll rectangle {} with the offset ({}, {}) takes pixels from outside the {} x {} buffers of {}.",
           rect_text(rect), offset.x, offset.y, chain.desc.Width, chain.desc.Height, chain);
}

}  // namespace

void check_present(const SwapChain& chain, UINT sync_interval, UINT flags, Reporter& report) {
  if (sync_interval > longest_sync_interval)
    report(Id::IDXGISwapChain_Present_SyncIntervalOOB, "SyncInterval is {}, but the most is {}.", sync_interval,
           longest_sync_interval);
  if (flags != 0) check_present_flags(chain, sync_interval, flags, report);
  if (flags & DXGI_PRESENT_TEST) return;

  if (chain.is_flip_model() && chain.fullscreen != chain.sized_for_fullscreen)
    report(Id::IDXGISwapChain_Present_FlipModelChainMustResizeOrCreateOnFSTransition,
           "{} has gone {}, after which the flip model needs a ResizeBuffers before the next Present.", chain,
           chain.fullscreen ? "full-screen" : "back to a window");
  if (chain.fullscreen && chain.rotation > DXGI_MODE_ROTATION_IDENTITY)
    report(Id::IDXGISwapchain_Present_FullscreenRotation,
           "{} is full-screen, so its rotation must be IDENTITY (1), but SetRotation set {}.", chain,
           static_cast<UINT>(chain.rotation));
  if (chain.back_buffer && has_dc_out(*chain.back_buffer))
    report(Id::IDXGISwapChain_Present_UnreleasedHDC, "The back buffer {} still has a DC out. Call ReleaseDC first.",
           *chain.back_buffer);
}

void check_partial_present(const SwapChain& chain, const DXGI_PRESENT_PARAMETERS& parameters, Reporter& report) {
  const std::span<const RECT> rects(parameters.pDirtyRects, parameters.DirtyRectsCount);
  check_dirty_rects(chain, rects, report);
  if (parameters.pScrollRect) check_scroll(chain, parameters, report);

  const auto covers_buffer = [&](const RECT& rect) {
    return rect.left <= 0 && rect.top <= 0 && rect.right >= std::int64_t{chain.desc.Width} &&
           rect.bottom >= std::int64_t{chain.desc.Height};
  };
  if (rects.empty() || std::any_of(rects.begin(), rects.end(), covers_buffer)) return;
  if (chain.desc.SampleDesc.Count > 1)
    report(Id::IDXGISwapChain_Present_PartialPresentationWithMSAABuffers,
           "Dirty rectangles need single-sampled buffers, but {} has {} samples.", chain, chain.desc.SampleDesc.Count);
  if (chain.desc.SwapEffect == DXGI_SWAP_EFFECT_DISCARD || chain.desc.SwapEffect == DXGI_SWAP_EFFECT_FLIP_DISCARD)
    report(Id::IDXGISwapChain_Present_PartialPresentationWithSwapEffectDiscard,
           "Dirty rectangles build on the last frame, but {} has the swap effect {}, which does not keep it.", chain,
           name_of(chain.desc.SwapEffect));
  else if (!chain.presented_since_sized)
    report(Id::IDXGISwapChain_Present_PartialPresentationBeforeStandardPresentation,
           "Dirty rectangles build on the last frame, but {} has presented none from these buffers.", chain);
}

}  // namespace d3dsan::dxgi
