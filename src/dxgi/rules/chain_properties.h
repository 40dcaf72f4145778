// The rules of a swap chain's getters and setters.
#pragma once

#include "dxgi/model/swap_chain.h"
#include "report/reporter.h"

namespace d3dsan::dxgi {

/// For a method that only one kind of swap chain has.
void require_target(const SwapChain& chain, Target needed, Id id, Reporter& report);
void require_flip_model(const SwapChain& chain, Id id, Reporter& report);
void require_waitable(const SwapChain& chain, Id id, Reporter& report);

void check_buffer_index(const SwapChain& chain, UINT index, Reporter& report);
void check_target_mode(const SwapChain& chain, const DXGI_MODE_DESC& mode, Reporter& report);
void check_background(const DXGI_RGBA& color, Reporter& report);
void check_rotation(const SwapChain& chain, DXGI_MODE_ROTATION rotation, Reporter& report);
void check_source_size(const SwapChain& chain, UINT width, UINT height, Reporter& report);
void check_frame_latency(const SwapChain& chain, UINT latency, Reporter& report);
/// `matrix` is null or readable.
void check_set_matrix(const SwapChain& chain, const DXGI_MATRIX_3X2_F* matrix, Reporter& report);
void check_get_matrix(const SwapChain& chain, const DXGI_MATRIX_3X2_F* matrix, Reporter& report);
void check_color_space(DXGI_COLOR_SPACE_TYPE color_space, Reporter& report);
void check_hdr_metadata(DXGI_HDR_METADATA_TYPE type, UINT size, Reporter& report);

}  // namespace d3dsan::dxgi
