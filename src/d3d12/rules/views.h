// Creating descriptors.
#pragma once

#include <optional>

#include "d3d12/model/descriptors.h"
#include "d3d12/rules/verdict.h"

namespace d3dsan::d3d12 {

/// The four kinds of view description in one form.
struct ViewRequest {
  static constexpr UINT rest = ~0U;

  ViewKind kind;
  /// The program passed NULL for the description.
  bool is_default = false;
  /// UNKNOWN where the description's ViewDimension is none that we know.
  D3D12_RESOURCE_DIMENSION dimension = D3D12_RESOURCE_DIMENSION_UNKNOWN;
  UINT view_dimension = 0;
  DXGI_FORMAT format = DXGI_FORMAT_UNKNOWN;
  bool multisampled = false;
  UINT first_mip = 0, mips = 1;
  /// Array slices, or the depth slices of a 3D texture.
  UINT first_slice = 0, slices = 1;
  std::optional<UINT> plane;
  UINT64 first_element = 0;
  UINT elements = 0, stride = 0;
  UINT flags = 0;
};

ViewRequest view_request(const D3D12_SHADER_RESOURCE_VIEW_DESC* desc);
ViewRequest view_request(const D3D12_UNORDERED_ACCESS_VIEW_DESC* desc);
ViewRequest view_request(const D3D12_RENDER_TARGET_VIEW_DESC* desc);
ViewRequest view_request(const D3D12_DEPTH_STENCIL_VIEW_DESC* desc);

/// Empty where the runtime would not survive it.
std::optional<View> check_view(const Device& device, const Resource* resource, ViewRequest request, Reporter& report);
void check_counter(const Resource* resource, const Resource* counter, const D3D12_UNORDERED_ACCESS_VIEW_DESC* desc,
                   Reporter& report);

}  // namespace d3dsan::d3d12
