// The immutable state objects, each with the newest form of its description.
#pragma once

#include "d3d11/model/device.h"
#include "d3d11/model/object_types.h"

namespace d3dsan::d3d11 {

template <class Desc, const ObjectType& Type>
class StateObject : public DeviceChild {
 public:
  StateObject(Device& device, const Desc& desc) : DeviceChild(Type, device), desc(desc) {}

  const Desc desc;
};

using SamplerState = StateObject<D3D11_SAMPLER_DESC, types::sampler_state>;
using BlendState = StateObject<D3D11_BLEND_DESC1, types::blend_state>;
using DepthStencilState = StateObject<D3D11_DEPTH_STENCIL_DESC, types::depth_stencil_state>;
using RasterizerState = StateObject<D3D11_RASTERIZER_DESC2, types::rasterizer_state>;

D3D11_BLEND_DESC1 newest_form(const D3D11_BLEND_DESC& desc);
D3D11_RASTERIZER_DESC2 newest_form(const D3D11_RASTERIZER_DESC& desc);
D3D11_RASTERIZER_DESC2 newest_form(const D3D11_RASTERIZER_DESC1& desc);

}  // namespace d3dsan::d3d11
