// A pipeline that fills a 4 by 4 target from whatever a test of memory gives it.
#pragma once

#include <utility>

#include "reading.hlsl.h"
#include "support/windows/gpu.h"

namespace d3dsan::test {

namespace reading = shaders::reading;

struct Reading : Gpu {
  ComPtr<ID3D11Texture2D> target = texture(D3D11_BIND_RENDER_TARGET);
  ComPtr<ID3D11RenderTargetView> target_view = rtv(target);
  /// The context that the methods below work on.
  ComPtr<ID3D11DeviceContext> on = context;

  void prepare(Bytecode pixel_code) const {
    const D3D11_VIEWPORT viewport{0, 0, 4, 4, 0, 1};
    on->RSSetViewports(1, &viewport);
    on->IASetPrimitiveTopology(D3D11_PRIMITIVE_TOPOLOGY_TRIANGLELIST);
    on->OMSetRenderTargets(1, target_view.GetAddressOf(), nullptr);
    on->VSSetShader(vertex_shader(reading::vs40_corners).Get(), nullptr, 0);
    on->PSSetShader(pixel_shader(pixel_code).Get(), nullptr, 0);
  }

  Action draw_image(const ComPtr<ID3D11Resource>& image, Bytecode code = reading::ps40_load) const {
    return [=, this] {
      prepare(code);
      on->PSSetShaderResources(0, 1, srv(image).GetAddressOf());
      on->Draw(3, 0);
    };
  }

  Action draw_constants(const ComPtr<ID3D11Buffer>& constants, Bytecode code = reading::ps40_constants) const {
    return [=, this] {
      prepare(code);
      on->PSSetConstantBuffers(0, 1, constants.GetAddressOf());
      on->Draw(3, 0);
    };
  }

  /// Of 16 bytes each.
  Action draw_vertices(const ComPtr<ID3D11Buffer>& vertices, UINT count = 3) const {
    return [=, this] {
      prepare(reading::ps40_white);
      const D3D11_INPUT_ELEMENT_DESC element{"POSITION", 0, DXGI_FORMAT_R32G32B32A32_FLOAT};
      ComPtr<ID3D11InputLayout> layout;
      REQUIRE(device->CreateInputLayout(&element, 1, reading::vs40_fetch, sizeof reading::vs40_fetch, &layout) == S_OK);
      const UINT stride = 16;
      const UINT offset = 0;
      on->IASetInputLayout(layout.Get());
      on->VSSetShader(vertex_shader(reading::vs40_fetch).Get(), nullptr, 0);
      on->IASetVertexBuffers(0, 1, vertices.GetAddressOf(), &stride, &offset);
      on->Draw(count, 0);
    };
  }

  Action draw_indices(const ComPtr<ID3D11Buffer>& indices, UINT count = 3) const {
    return [=, this] {
      prepare(reading::ps40_white);
      on->IASetIndexBuffer(indices.Get(), DXGI_FORMAT_R16_UINT, 0);
      on->DrawIndexed(count, 0, 0);
    };
  }

  ComPtr<ID3D11CommandList> finish() {
    ComPtr<ID3D11CommandList> list;
    REQUIRE(std::exchange(on, context)->FinishCommandList(FALSE, &list) == S_OK);
    return list;
  }
};

}  // namespace d3dsan::test
