// Given no description, DXVK leaves the first slice of a volume's unordered access view to whatever is on the stack.
// The layer changes what is on the stack, and so could break a program that works without it.
#include "d3d11/wrap/records.h"

namespace d3dsan::d3d11 {
namespace {

template <class Desc>
void spell_out_volume_view(In& resource, const Desc*& desc) {
  const Resource* viewed = resource.get<Resource>();
  if (desc || !viewed || viewed->desc.dimension != D3D11_RESOURCE_DIMENSION_TEXTURE3D) return;
  static constexpr Desc whole{DXGI_FORMAT_UNKNOWN, D3D11_UAV_DIMENSION_TEXTURE3D, {.Texture3D = {0, 0, UINT_MAX}}};
  desc = &whole;
}

}  // namespace

D3DSAN_BEFORE(ID3D11Device::CreateUnorderedAccessView)
void describe_volume_view(Call& /*call*/, In& resource, const D3D11_UNORDERED_ACCESS_VIEW_DESC*& desc) {
  spell_out_volume_view(resource, desc);
}

D3DSAN_BEFORE(ID3D11Device3::CreateUnorderedAccessView1)
void describe_volume_view1(Call& /*call*/, In& resource, const D3D11_UNORDERED_ACCESS_VIEW_DESC1*& desc) {
  spell_out_volume_view(resource, desc);
}

}  // namespace d3dsan::d3d11
