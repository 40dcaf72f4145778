#include "d3d11/model/states.h"

#include <cstring>
#include <iterator>

namespace d3dsan::d3d11 {
namespace {

/// Each version of the rasterizer description appends fields whose default is zero.
template <class Desc>
D3D11_RASTERIZER_DESC2 zero_extended(const Desc& desc) {
  D3D11_RASTERIZER_DESC2 result{};
  std::memcpy(&result, &desc, sizeof desc);
  return result;
}

}  // namespace

D3D11_BLEND_DESC1 newest_form(const D3D11_BLEND_DESC& desc) {
  D3D11_BLEND_DESC1 result{desc.AlphaToCoverageEnable, desc.IndependentBlendEnable};
  for (std::size_t slot = 0; slot < std::size(desc.RenderTarget); ++slot) {
    const D3D11_RENDER_TARGET_BLEND_DESC& from = desc.RenderTarget[slot];
    result.RenderTarget[slot] = {from.BlendEnable,    FALSE,
                                 from.SrcBlend,       from.DestBlend,
                                 from.BlendOp,        from.SrcBlendAlpha,
                                 from.DestBlendAlpha, from.BlendOpAlpha,
                                 D3D11_LOGIC_OP_NOOP, from.RenderTargetWriteMask};
  }
  return result;
}

D3D11_RASTERIZER_DESC2 newest_form(const D3D11_RASTERIZER_DESC& desc) { return zero_extended(desc); }

D3D11_RASTERIZER_DESC2 newest_form(const D3D11_RASTERIZER_DESC1& desc) { return zero_extended(desc); }

}  // namespace d3dsan::d3d11
