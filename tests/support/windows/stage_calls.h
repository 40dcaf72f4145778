// The context's methods for each shader stage, so that one test covers all six.
#pragma once

#include "d3d11/model/stage.h"
#include "sdk/d3d11_api.h"

namespace d3dsan::test {

struct StageCalls {
  decltype(&ID3D11DeviceContext::VSSetShaderResources) set_views;
  decltype(&ID3D11DeviceContext::VSGetShaderResources) get_views;
  decltype(&ID3D11DeviceContext::VSSetConstantBuffers) set_constants;
  decltype(&ID3D11DeviceContext::VSGetConstantBuffers) get_constants;
  decltype(&ID3D11DeviceContext::VSSetSamplers) set_samplers;
  decltype(&ID3D11DeviceContext::VSGetSamplers) get_samplers;
  decltype(&ID3D11DeviceContext1::VSSetConstantBuffers1) set_constant_ranges;
};

#define D3DSAN_STAGE_CALLS(XS)                                                                      \
  StageCalls {                                                                                      \
    &ID3D11DeviceContext::XS##SetShaderResources, &ID3D11DeviceContext::XS##GetShaderResources,     \
        &ID3D11DeviceContext::XS##SetConstantBuffers, &ID3D11DeviceContext::XS##GetConstantBuffers, \
        &ID3D11DeviceContext::XS##SetSamplers, &ID3D11DeviceContext::XS##GetSamplers,               \
        &ID3D11DeviceContext1::XS##SetConstantBuffers1                                              \
  }

inline const d3d11::PerStage<StageCalls> stage_calls{D3DSAN_STAGE_CALLS(VS), D3DSAN_STAGE_CALLS(HS),
                                                     D3DSAN_STAGE_CALLS(DS), D3DSAN_STAGE_CALLS(GS),
                                                     D3DSAN_STAGE_CALLS(PS), D3DSAN_STAGE_CALLS(CS)};

#undef D3DSAN_STAGE_CALLS

}  // namespace d3dsan::test
