#include "api/shaders/creating.h"
#include "creation.hlsl.h"

namespace d3dsan::test {
namespace {

ComPtr<ID3D10Device> create_direct3d10_device() {
  ComPtr<ID3D10Device> device;
  REQUIRE(D3D10CreateDevice(nullptr, D3D10_DRIVER_TYPE_HARDWARE, nullptr, 0, D3D10_SDK_VERSION, &device) == S_OK);
  return device;
}

TEST_CASE("Direct3D 10 has the same rules for shaders and layouts, and its own for stream output") {
  const ComPtr<ID3D10Device> device = create_direct3d10_device();
  const InfoQueueSource messages(device.Get(), __uuidof(ID3D10InfoQueue), Api::D3D10);
  const shader::Bytes vertex_code = shaders::creation::vs40_second_coordinates;

  const auto create = [&]<class Made>(HRESULT (STDMETHODCALLTYPE ID3D10Device::*method)(const void*, SIZE_T, Made**),
                                      Kind kind) {
    return [=] {
      const Blob code = dxbc::tiny_shader(kind, {4, 0});
      ComPtr<Made> made;
      (device.Get()->*method)(code.data(), code.size(), &made);
    };
  };
  CHECK_RULE(Id::CREATEVERTEXSHADER_INVALIDSHADERTYPE, create(&ID3D10Device::CreateVertexShader, Kind::Pixel),
             create(&ID3D10Device::CreateVertexShader, Kind::Vertex));
  CHECK_RULE(Id::CREATEGEOMETRYSHADER_INVALIDSHADERTYPE, create(&ID3D10Device::CreateGeometryShader, Kind::Pixel),
             create(&ID3D10Device::CreateGeometryShader, Kind::Geometry));
  CHECK_RULE(Id::CREATEPIXELSHADER_INVALIDSHADERTYPE, create(&ID3D10Device::CreatePixelShader, Kind::Vertex),
             create(&ID3D10Device::CreatePixelShader, Kind::Pixel));

  const auto coordinates = [&](DXGI_FORMAT format, UINT count = 2) {
    return [=] {
      const D3D10_INPUT_ELEMENT_DESC elements[] = {{"TEXCOORD", 0, format},
                                                   {"TEXCOORD", 1, DXGI_FORMAT_R32G32_FLOAT, 1}};
      ComPtr<ID3D10InputLayout> made;
      device->CreateInputLayout(count != 0 ? elements : nullptr, count, vertex_code.data(), vertex_code.size(), &made);
    };
  };
  const Action floats = coordinates(DXGI_FORMAT_R8G8B8A8_SNORM);
  CHECK_RULE(Id::CREATEINPUTLAYOUT_TYPE_MISMATCH, coordinates(DXGI_FORMAT_R8G8B8A8_SINT), floats);
  CHECK_RULE(Id::CREATEINPUTLAYOUT_NULLDESC, coordinates(DXGI_FORMAT_R8G8B8A8_SNORM, 0), floats);

  const Blob geometry = dxbc::tiny_shader(Kind::Geometry, {4, 0});
  const D3D10_SO_DECLARATION_ENTRY halves[] = {{"SV_Position", 0, 0, 2, 0}, {"SV_Position", 0, 2, 2, 1}};
  const auto streaming = [&](const D3D10_SO_DECLARATION_ENTRY* entries, UINT count, UINT stride) {
    return [=, &geometry] {
      ComPtr<ID3D10GeometryShader> made;
      device->CreateGeometryShaderWithStreamOutput(geometry.data(), geometry.size(), entries, count, stride, &made);
    };
  };
  const Action one_buffer = streaming(halves, 1, 8);
  CHECK_RULE(Id::CREATEGEOMETRYSHADERWITHSTREAMOUTPUT_EXPECTEDDECL, streaming(nullptr, 1, 8), one_buffer);
  CHECK_RULE(Id::CREATEGEOMETRYSHADERWITHSTREAMOUTPUT_UNEXPECTEDDECL, streaming(halves, 0, 0),
             streaming(nullptr, 0, 0));
  CHECK_RULE(Id::CREATEGEOMETRYSHADERWITHSTREAMOUTPUT_INVALIDOUTPUTSTREAMSTRIDE, streaming(halves, 1, 0), one_buffer);
  CHECK_RULE(Id::CREATEGEOMETRYSHADERWITHSTREAMOUTPUT_OUTPUTSTREAMSTRIDEUNUSED, streaming(halves, 2, 8),
             streaming(halves, 2, 0));
}

}  // namespace
}  // namespace d3dsan::test
