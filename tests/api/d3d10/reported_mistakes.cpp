// Mistakes from public reports that quote Direct3D 10's debug layer.
#include "plain10.hlsl.h"
#include "support/windows/gpu10.h"

using namespace d3dsan;
using namespace d3dsan::test;

TEST_CASE_FIXTURE(Gpu10, "A shadow map becomes the depth target while it is still a shader input") {
  const auto map = texture(D3D10_BIND_DEPTH_STENCIL | D3D10_BIND_SHADER_RESOURCE, DXGI_FORMAT_R32_TYPELESS);
  D3D10_SHADER_RESOURCE_VIEW_DESC input_desc{DXGI_FORMAT_R32_FLOAT, D3D10_SRV_DIMENSION_TEXTURE2D};
  input_desc.Texture2D = {0, 1};
  const D3D10_DEPTH_STENCIL_VIEW_DESC target_desc{DXGI_FORMAT_D32_FLOAT, D3D10_DSV_DIMENSION_TEXTURE2D};
  const auto input = srv(map, &input_desc);
  const auto target = dsv(map, &target_desc);
  for (const Id id : {Id::DEVICE_OMSETRENDERTARGETS_HAZARD, Id::DEVICE_PSSETSHADERRESOURCES_HAZARD}) {
    device->ClearState();
    device->PSSetShaderResources(3, 1, input.GetAddressOf());
    CHECK_RAISES(id, [&] { device->OMSetRenderTargets(0, nullptr, target.Get()); });
  }
  ComPtr<ID3D10ShaderResourceView> left;
  device->PSGetShaderResources(3, 1, left.GetAddressOf());
  CHECK(!left);
}

TEST_CASE_FIXTURE(Gpu10, "A Direct3D 10 texture has no side of 0 or above 8192, and at most 512 slices") {
  const auto create = [&](UINT width, UINT height, UINT slices) {
    return [=, this] {
      const D3D10_TEXTURE2D_DESC desc{
          width, height, 1, slices, DXGI_FORMAT_R8_UNORM, {1, 0}, D3D10_USAGE_DEFAULT, D3D10_BIND_SHADER_RESOURCE};
      ComPtr<ID3D10Texture2D> made;
      device->CreateTexture2D(&desc, nullptr, &made);
    };
  };
  CHECK_RULE(Id::CREATETEXTURE2D_INVALIDDIMENSIONS, create(1005, 0, 1), create(1005, 1, 1));
  CHECK_RULE(Id::CREATETEXTURE2D_INVALIDDIMENSIONS, create(8193, 1, 1), create(8192, 1, 1));
  CHECK_RULE(Id::CREATETEXTURE2D_INVALIDDIMENSIONS, create(1, 1, 513), create(1, 1, 512));
}

TEST_CASE_FIXTURE(Gpu10, "A Direct3D 10 input layout needs elements, of the type that the shader reads") {
  const auto create = [&](DXGI_FORMAT format, UINT count) {
    return [=, this] {
      const D3D10_INPUT_ELEMENT_DESC element{"TEXCOORD", 0, format};
      const auto& code = shaders::plain10::vs40_pass;
      ComPtr<ID3D10InputLayout> made;
      device->CreateInputLayout(count ? &element : nullptr, count, code, sizeof code, &made);
    };
  };
  const auto legal = create(DXGI_FORMAT_R8G8B8A8_SNORM, 1);
  CHECK_RULE(Id::CREATEINPUTLAYOUT_NULLDESC, create(DXGI_FORMAT_UNKNOWN, 0), legal);
  CHECK_RULE(Id::CREATEINPUTLAYOUT_TYPE_MISMATCH, create(DXGI_FORMAT_R8G8B8A8_SINT, 1), legal);
}

TEST_CASE_FIXTURE(Gpu10, "Direct3D 10 notes setters that are given nothing") {
  ID3D10Buffer* const none = nullptr;
  const UINT zero = 0;
  CHECK_RULE(
      Id::DEVICE_IASETVERTEXBUFFERS_BUFFERS_EMPTY, [&] { device->IASetVertexBuffers(0, 0, nullptr, nullptr, nullptr); },
      [&] { device->IASetVertexBuffers(0, 1, &none, &zero, &zero); });
  CHECK_RAISES(Id::DEVICE_PSSETCONSTANTBUFFERS_BUFFERS_EMPTY, [&] { device->PSSetConstantBuffers(0, 0, nullptr); });
}

TEST_CASE_FIXTURE(Gpu10, "A Direct3D 10 texture is mapped and updated as its usage allows") {
  auto desc = texture_desc10(D3D10_BIND_SHADER_RESOURCE);
  const auto plain = texture(desc);
  desc.Usage = D3D10_USAGE_DYNAMIC;
  desc.CPUAccessFlags = D3D10_CPU_ACCESS_WRITE;
  const auto dynamic = texture(desc);
  const auto map = [](ID3D10Texture2D* mapped, UINT subresource, D3D10_MAP type) {
    return [=] {
      D3D10_MAPPED_TEXTURE2D data;
      if (mapped->Map(subresource, type, 0, &data) == S_OK) mapped->Unmap(subresource);
    };
  };
  const auto legal = map(dynamic.Get(), 0, D3D10_MAP_WRITE_DISCARD);
  CHECK_RULE(Id::TEXTURE2D_MAP_INVALIDMAPTYPE, map(dynamic.Get(), 0, D3D10_MAP_WRITE), legal);
  CHECK_RULE(Id::TEXTURE2D_MAP_INVALIDMAPTYPE, map(plain.Get(), 0, D3D10_MAP_WRITE_DISCARD), legal);
  CHECK_RULE(Id::TEXTURE2D_MAP_INVALIDSUBRESOURCE, map(dynamic.Get(), 11, D3D10_MAP_WRITE_DISCARD), legal);

  const std::uint32_t texels[16] = {};
  CHECK_RULE(
      Id::UPDATESUBRESOURCE_INVALIDDESTINATIONSTATE,
      [&] { device->UpdateSubresource(dynamic.Get(), 0, nullptr, texels, 16, 0); },
      [&] { device->UpdateSubresource(plain.Get(), 0, nullptr, texels, 16, 0); });
}
