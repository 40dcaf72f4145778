#include "api/creation/creating.h"

namespace d3dsan::test {
namespace {

TEST_CASE_FIXTURE(CreatingAt<D3D_FEATURE_LEVEL_9_3>, "feature level 9 has fewer kinds of resource and view") {
  CHECK_EDIT(Id::CREATERESOURCE_NO_VB_AND_IB_BIND, plain_buffer, d.BindFlags |= D3D11_BIND_INDEX_BUFFER);
  CHECK_EDIT(Id::CREATERESOURCE_NO_STREAM_OUT, plain_buffer, d.BindFlags |= D3D11_BIND_STREAM_OUTPUT);
  CHECK_EDIT(Id::CREATERESOURCE_NOT_BINDABLE_AS_SHADER_RESOURCE, plain_buffer, d.BindFlags |= bind_srv);
  CHECK_EDIT(Id::CREATERESOURCE_ONLY_VB_IB_FOR_BUFFERS, plain_buffer, d.BindFlags = 0);
  CHECK_EDIT(Id::CREATERESOURCE_NOT_BINDABLE_AS_RENDER_TARGET, plain_3d, d.BindFlags |= bind_rtv);
  CHECK_EDIT(Id::CREATERESOURCE_NO_AUTOGEN_FOR_VOLUMES, plain_3d, d.MiscFlags = D3D11_RESOURCE_MISC_GENERATE_MIPS);
  CHECK_RULE(Id::CREATERESOURCE_NO_TEXTURE_1D, make(plain_1d), make(WITH(plain_2d, d.Height = 1)));
  CHECK_EDIT(Id::CREATERESOURCE_NO_ARRAYS, plain_2d, d.ArraySize = 2);
  CHECK_EDIT(Id::CREATETEXTURE2D_INVALIDBINDFLAGS, plain_2d, d.BindFlags = 0);
  CHECK_EDIT(Id::CREATERESOURCE_MSAA_PRECLUDES_SHADER_RESOURCE, plain_2d, d.SampleDesc.Count = 4);
  CHECK_EDIT(Id::CREATERESOURCE_ONLY_SINGLE_MIP_LEVEL_DEPTH_STENCIL_SUPPORTED,
             texture_desc(bind_dsv, DXGI_FORMAT_D16_UNORM), d.MipLevels = 2);
  CHECK_EDIT(Id::CREATERESOURCE_DXGI_FORMAT_R8G8B8A8_CANNOT_BE_SHARED, plain_2d,
             d.MiscFlags = D3D11_RESOURCE_MISC_SHARED);
  const auto widest = WITH(plain_2d, d.Width = 4096);
  CHECK_EDIT(Id::CREATERESOURCE_DIMENSION_EXCEEDS_FEATURE_LEVEL_DEFINITION, widest, ++d.Width);
  CHECK_EDIT(Id::CREATERESOURCE_DIMENSION_OUT_OF_RANGE, widest, d.Width = 16385);

  const auto cube =
      texture(WITH(plain_2d, d.ArraySize = 6, d.MipLevels = 2, d.MiscFlags = D3D11_RESOURCE_MISC_TEXTURECUBE));
  const D3D11_SHADER_RESOURCE_VIEW_DESC whole{rgba, D3D11_SRV_DIMENSION_TEXTURECUBE, {.TextureCube = {0, 2}}};
  const D3D11_SHADER_RESOURCE_VIEW_DESC five_faces{
      rgba, D3D11_SRV_DIMENSION_TEXTURE2DARRAY, {.Texture2DArray = {0, 2, 1, 5}}};
  CHECK_VIEW_EDIT(Id::CREATESHADERRESOURCEVIEW_MUST_USE_LOWEST_LOD, cube, whole, d.TextureCube.MipLevels = 1);
  CHECK_RULE(Id::CREATESHADERRESOURCEVIEW_FIRSTARRAYSLICE_MUST_BE_ZERO, view(cube, five_faces), view(cube, whole));
  CHECK_RULE(Id::CREATESHADERRESOURCEVIEW_CUBES_MUST_HAVE_6_SIDES, view(cube, five_faces), view(cube, whole));

  const auto border = WITH(plain_sampler(), d.AddressU = D3D11_TEXTURE_ADDRESS_BORDER, d.BorderColor[3] = 1);
  CHECK_EDIT(Id::CREATESAMPLERSTATE_BORDER_OUT_OF_RANGE, border, d.BorderColor[3] = 1.5F);
}

TEST_CASE_FIXTURE(CreatingAt<D3D_FEATURE_LEVEL_9_2>, "feature level 9 has simpler blending") {
  const auto legal = WITH(plain_blend(), d.IndependentBlendEnable = TRUE, d.RenderTarget[4] = {});
  CHECK_EDIT(Id::CREATEBLENDSTATE_NO_ALPHA_TO_COVERAGE, legal, d.AlphaToCoverageEnable = TRUE);
  CHECK_EDIT(Id::CREATEBLENDSTATE_NO_INDEPENDENT_BLEND_ENABLE, legal, d.RenderTarget[3].BlendEnable = FALSE);
  CHECK_EDIT(Id::CREATEBLENDSTATE_NO_INDEPENDENT_WRITE_MASKS, legal, d.RenderTarget[3].RenderTargetWriteMask = 1);
  CHECK_EDIT(Id::CREATEBLENDSTATE_OPERATION_NOT_SUPPORTED, plain_blend(),
             d.RenderTarget[0].DestBlend = D3D11_BLEND_SRC1_COLOR);
}

TEST_CASE_FIXTURE(CreatingAt<D3D_FEATURE_LEVEL_9_1>, "feature level 9_1 has simpler samplers, stencil and rasterizer") {
  const auto legal = WITH(plain_sampler(), d.Filter = D3D11_FILTER_ANISOTROPIC, d.MaxAnisotropy = 2, d.MinLOD = 1);
  CHECK_EDIT(Id::CREATESAMPLERSTATE_EXCESSIVE_ANISOTROPY, legal, d.MaxAnisotropy = 3);
  CHECK_EDIT(Id::CREATESAMPLERSTATE_MINLOD_MUST_NOT_BE_FRACTIONAL, legal, d.MinLOD = 0.5F);
  CHECK_EDIT(Id::CREATESAMPLERSTATE_MAXLOD_MUST_BE_FLT_MAX, legal, d.MaxLOD = 16);
  CHECK_EDIT(Id::CREATESAMPLERSTATE_NO_MIRRORONCE, legal, d.AddressV = D3D11_TEXTURE_ADDRESS_MIRROR_ONCE);
  CHECK_EDIT(Id::CREATESAMPLERSTATE_BORDER_NOT_SUPPORTED, legal, d.AddressU = D3D11_TEXTURE_ADDRESS_BORDER);
  CHECK_EDIT(Id::TEXT_FILTER_NOT_SUPPORTED, legal, set(d.Filter, D3D10_FILTER_TEXT_1BIT));
  CHECK_EDIT(Id::CREATEDEPTHSTENCILSTATE_STENCIL_NO_TWO_SIDED, plain_depth_stencil(),
             d.BackFace.StencilPassOp = D3D11_STENCIL_OP_INCR);
  CHECK_EDIT(Id::CREATERASTERIZERSTATE_DepthBiasClamp_NOT_SUPPORTED, plain_rasterizer(), d.DepthBiasClamp = 0.5F);
  CHECK_EDIT(Id::CREATERASTERIZERSTATE_DepthClipEnable_MUST_BE_TRUE, plain_rasterizer(), d.DepthClipEnable = FALSE);
}

}  // namespace
}  // namespace d3dsan::test
