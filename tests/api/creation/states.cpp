#include <cmath>

#include "api/creation/creating.h"

namespace d3dsan::test {
namespace {

TEST_CASE_FIXTURE(Creating, "a state needs a description") {
  CHECK_RULE(Id::CREATEBLENDSTATE_NULLDESC, call(&ID3D11Device::CreateBlendState, nullptr), make(plain_blend()));
  CHECK_RULE(Id::CREATEDEPTHSTENCILSTATE_NULLDESC, call(&ID3D11Device::CreateDepthStencilState, nullptr),
             make(plain_depth_stencil()));
  CHECK_RULE(Id::CREATERASTERIZERSTATE_NULLDESC, call(&ID3D11Device::CreateRasterizerState, nullptr),
             make(plain_rasterizer()));
  CHECK_RULE(Id::CREATESAMPLERSTATE_NULLDESC, call(&ID3D11Device::CreateSamplerState, nullptr), make(plain_sampler()));
  CHECK_RAISES(Id::CORRUPTED_PARAMETER1,
               call(&ID3D11Device::CreateSamplerState, reinterpret_cast<const D3D11_SAMPLER_DESC*>(0xdeadbee0)));
}

TEST_CASE_FIXTURE(Creating, "the targets that blend have a valid equation") {
  const auto legal = plain_blend();
  CHECK_EDIT(Id::CREATEBLENDSTATE_INVALIDSRCBLEND, legal, set(d.RenderTarget[0].SrcBlend, 12));
  CHECK_EDIT(Id::CREATEBLENDSTATE_INVALIDDESTBLEND, legal, set(d.RenderTarget[0].DestBlend, 20));
  CHECK_EDIT(Id::CREATEBLENDSTATE_INVALIDBLENDOP, legal, set(d.RenderTarget[0].BlendOp, 0));
  CHECK_EDIT(Id::CREATEBLENDSTATE_INVALIDSRCBLENDALPHA, legal,
             d.RenderTarget[0].SrcBlendAlpha = D3D11_BLEND_INV_DEST_COLOR);
  CHECK_EDIT(Id::CREATEBLENDSTATE_INVALIDDESTBLENDALPHA, legal,
             d.RenderTarget[0].DestBlendAlpha = D3D11_BLEND_SRC1_COLOR);
  CHECK_EDIT(Id::CREATEBLENDSTATE_INVALIDBLENDOPALPHA, legal, set(d.RenderTarget[0].BlendOpAlpha, 6));
  CHECK_EDIT(Id::CREATEBLENDSTATE_INVALIDRENDERTARGETWRITEMASK, legal, d.RenderTarget[0].RenderTargetWriteMask = 0xff);
  CHECK_EDIT(Id::CREATEBLENDSTATE_INVALIDSRCBLEND, WITH(legal, set(d.RenderTarget[7].SrcBlend, 0)),
             d.IndependentBlendEnable = TRUE);
  CHECK_EDIT(Id::CREATEBLENDSTATE_INVALIDSRCBLEND, D3D11_BLEND_DESC{}, d.RenderTarget[0].BlendEnable = TRUE);
  CHECK_EDIT(Id::CREATEBLENDSTATE_INVALIDLOGICOPS, D3D11_BLEND_DESC1{},
             d.IndependentBlendEnable = d.RenderTarget[0].LogicOpEnable = TRUE);
}

TEST_CASE_FIXTURE(Creating, "the depth and stencil tests that are on have valid operations") {
  const auto legal = plain_depth_stencil();
  CHECK_EDIT(Id::CREATEDEPTHSTENCILSTATE_INVALIDDEPTHWRITEMASK, legal, set(d.DepthWriteMask, 2));
  CHECK_EDIT(Id::CREATEDEPTHSTENCILSTATE_INVALIDDEPTHFUNC, D3D11_DEPTH_STENCIL_DESC{}, d.DepthEnable = TRUE);
  CHECK_EDIT(Id::CREATEDEPTHSTENCILSTATE_INVALIDFRONTFACESTENCILFAILOP, legal, set(d.FrontFace.StencilFailOp, 0));
  CHECK_EDIT(Id::CREATEDEPTHSTENCILSTATE_INVALIDFRONTFACESTENCILZFAILOP, legal, set(d.FrontFace.StencilDepthFailOp, 0));
  CHECK_EDIT(Id::CREATEDEPTHSTENCILSTATE_INVALIDFRONTFACESTENCILPASSOP, legal, set(d.FrontFace.StencilPassOp, 9));
  CHECK_EDIT(Id::CREATEDEPTHSTENCILSTATE_INVALIDFRONTFACESTENCILFUNC, legal, set(d.FrontFace.StencilFunc, 9));
  CHECK_EDIT(Id::CREATEDEPTHSTENCILSTATE_INVALIDBACKFACESTENCILFAILOP, legal, set(d.BackFace.StencilFailOp, 0));
  CHECK_EDIT(Id::CREATEDEPTHSTENCILSTATE_INVALIDBACKFACESTENCILZFAILOP, legal, set(d.BackFace.StencilDepthFailOp, 0));
  CHECK_EDIT(Id::CREATEDEPTHSTENCILSTATE_INVALIDBACKFACESTENCILPASSOP, legal, set(d.BackFace.StencilPassOp, 9));
  CHECK_EDIT(Id::CREATEDEPTHSTENCILSTATE_INVALIDBACKFACESTENCILFUNC, legal, set(d.BackFace.StencilFunc, 0));
}

TEST_CASE_FIXTURE(Creating, "a rasterizer state has valid modes and numbers") {
  const auto legal = WITH(plain_rasterizer(), d.DepthBiasClamp = INFINITY);
  CHECK_EDIT(Id::CREATERASTERIZERSTATE_INVALIDFILLMODE, legal, set(d.FillMode, 1));
  CHECK_EDIT(Id::CREATERASTERIZERSTATE_INVALIDCULLMODE, legal, set(d.CullMode, 0));
  CHECK_EDIT(Id::CREATERASTERIZERSTATE_INVALIDDEPTHBIASCLAMP, legal, d.DepthBiasClamp = NAN);
  CHECK_EDIT(Id::CREATERASTERIZERSTATE_INVALIDSLOPESCALEDDEPTHBIAS, legal, d.SlopeScaledDepthBias = NAN);
  const D3D11_RASTERIZER_DESC1 forced{
      .FillMode = D3D11_FILL_SOLID, .CullMode = D3D11_CULL_NONE, .ForcedSampleCount = 1};
  for (const UINT count : {3, 32})
    CHECK_EDIT(Id::CREATERASTERIZERSTATE_INVALIDFORCEDSAMPLECOUNT, forced, d.ForcedSampleCount = count);
}

TEST_CASE_FIXTURE(Creating, "conservative rasterization is on or off, and fills solid") {
  SKIP_UNLESS(has<ID3D11Device3>(device), "the runtime has no ID3D11Device3");
  const D3D11_RASTERIZER_DESC2 wireframe{D3D11_FILL_WIREFRAME, D3D11_CULL_NONE};
  CHECK_EDIT(Id::CREATERASTERIZERSTATE_INVALID_CONSERVATIVERASTERMODE, wireframe, set(d.ConservativeRaster, 2));
  CHECK_EDIT(Id::CREATERASTERIZERSTATE_INVALIDFILLMODE, wireframe,
             d.ConservativeRaster = D3D11_CONSERVATIVE_RASTERIZATION_MODE_ON);
}

TEST_CASE_FIXTURE(Creating, "a sampler has valid modes and numbers") {
  const auto legal = WITH(plain_sampler(), d.MipLODBias = 15.99F, d.MaxAnisotropy = 16);
  for (const UINT filter : {0x2U, 0x40U, 0x200U, 0x80000000U})
    CHECK_EDIT(Id::CREATESAMPLERSTATE_INVALIDFILTER, legal, set(d.Filter, filter));
  CHECK_EDIT(Id::CREATESAMPLERSTATE_INVALIDADDRESSU, legal, set(d.AddressU, 6));
  CHECK_EDIT(Id::CREATESAMPLERSTATE_INVALIDADDRESSV, legal, set(d.AddressV, 6));
  CHECK_EDIT(Id::CREATESAMPLERSTATE_INVALIDADDRESSW, legal, set(d.AddressW, 0));
  for (const float bias : {16.0F, -16.5F, NAN})
    CHECK_EDIT(Id::CREATESAMPLERSTATE_INVALIDMIPLODBIAS, legal, d.MipLODBias = bias);
  CHECK_EDIT(Id::CREATESAMPLERSTATE_INVALIDMAXANISOTROPY, legal, d.MaxAnisotropy = 17);
  CHECK_EDIT(Id::CREATESAMPLERSTATE_INVALIDCOMPARISONFUNC, legal,
             d.Filter = D3D11_FILTER_COMPARISON_MIN_MAG_MIP_LINEAR);
  CHECK_EDIT(Id::CREATESAMPLERSTATE_INVALIDMINLOD, legal, d.MinLOD = NAN);
  CHECK_EDIT(Id::CREATESAMPLERSTATE_INVALIDMAXLOD, legal, d.MaxLOD = NAN);
}

struct ManyStates : CreatingAt<D3D_FEATURE_LEVEL_11_0> {
  // Thousands of creation notices would take seconds to print.
  ManyStates() {
    D3D11_MESSAGE_SEVERITY info = D3D11_MESSAGE_SEVERITY_INFO;
    D3D11_INFO_QUEUE_FILTER filter{.DenyList = {.NumSeverities = 1, .pSeverityList = &info}};
    REQUIRE(as<ID3D11InfoQueue>(device)->AddStorageFilterEntries(&filter) == S_OK);
  }

  /// `nth` gives a different description for each number.
  template <class Nth>
  void check_limit(Id id, Nth nth) {
    std::vector<ComPtr<IUnknown>> held;
    const auto keep = [&](UINT number) {
      make(nth(number))();
      REQUIRE(result == S_OK);
      held.push_back(std::move(made));
    };
    CHECK_SILENT([&] {
      for (UINT number = 0; number < 4096; ++number) keep(number);
      keep(0);
    });
    CHECK_RULE(id, make(nth(4096)), [&] {
      made.Reset();
      held[1].Reset();
      keep(4097);
    });
  }
};

TEST_CASE_FIXTURE(ManyStates, "a device has room for 4096 different states of a kind") {
  check_limit(Id::CREATESAMPLERSTATE_TOOMANYOBJECTS, [](UINT n) { return WITH(plain_sampler(), d.MinLOD = n); });
  check_limit(Id::CREATERASTERIZERSTATE_TOOMANYOBJECTS,
              [](UINT n) { return WITH(plain_rasterizer(), d.DepthBias = n); });
  check_limit(Id::CREATEDEPTHSTENCILSTATE_TOOMANYOBJECTS,
              [](UINT n) { return WITH(plain_depth_stencil(), d.StencilReadMask = n, d.StencilWriteMask = n >> 8); });
  check_limit(Id::CREATEBLENDSTATE_TOOMANYOBJECTS, [](UINT n) {
    D3D11_BLEND_DESC desc{.IndependentBlendEnable = TRUE};
    for (UINT slot = 0; slot < 4; ++slot) desc.RenderTarget[slot].RenderTargetWriteMask = n >> (4 * slot) & 0xf;
    return desc;
  });
}

}  // namespace
}  // namespace d3dsan::test
