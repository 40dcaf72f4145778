// Direct3D 11 draws whose counts are known.
#pragma once

#include "querying.hlsl.h"
#include "support/windows/gpu.h"

namespace d3dsan::test {

/// Polls until the answer is not S_FALSE.
inline HRESULT settled(const std::function<HRESULT()>& poll) {
  HRESULT result = poll();
  for (int tries = 0; result == S_FALSE && tries < 20'000; ++tries, result = poll()) Sleep(1);
  return result;
}

struct QueryScene : Gpu {
  static constexpr UINT64 target_pixels = 16;

  QueryScene() { bind(context.Get()); }

  void bind(ID3D11DeviceContext* to) const {
    const D3D11_VIEWPORT viewport{0, 0, 4, 4, 0, 1};
    to->RSSetViewports(1, &viewport);
    to->OMSetRenderTargets(1, view.GetAddressOf(), nullptr);
    to->IASetPrimitiveTopology(D3D11_PRIMITIVE_TOPOLOGY_TRIANGLELIST);
    to->VSSetShader(vertex_shader(shaders::querying::vs40_cover).Get(), nullptr, 0);
    to->PSSetShader(pixel_shader(shaders::querying::ps40_white).Get(), nullptr, 0);
  }

  /// From now on each vertex is a point, streamed into a buffer with room for four.
  void stream_points(ID3D11DeviceContext* to) const {
    const D3D11_SO_DECLARATION_ENTRY entry{0, "SV_Position", 0, 0, 4, 0};
    const auto& code = shaders::querying::gs40_point;
    const UINT stride = 16, offset = 0;
    ComPtr<ID3D11GeometryShader> shader;
    REQUIRE(device->CreateGeometryShaderWithStreamOutput(code, sizeof code, &entry, 1, &stride, 1, 0, nullptr,
                                                         &shader) == S_OK);
    to->GSSetShader(shader.Get(), nullptr, 0);
    to->IASetPrimitiveTopology(D3D11_PRIMITIVE_TOPOLOGY_POINTLIST);
    to->SOSetTargets(1, buffer(4 * stride, D3D11_BIND_STREAM_OUTPUT).GetAddressOf(), &offset);
  }

  ComPtr<ID3D11Query> query(D3D11_QUERY type, UINT flags = 0) const {
    const D3D11_QUERY_DESC desc{type, flags};
    ComPtr<ID3D11Query> made;
    REQUIRE(device->CreateQuery(&desc, &made) == S_OK);
    return made;
  }

  ComPtr<ID3D11Predicate> predicate(D3D11_QUERY type = D3D11_QUERY_OCCLUSION_PREDICATE, UINT flags = 0) const {
    return as<ID3D11Predicate>(query(type, flags));
  }

  void count(const ComPtr<ID3D11Query>& with, UINT vertices) const {
    context->Begin(with.Get());
    if (vertices != 0) context->Draw(vertices, 0);
    context->End(with.Get());
  }

  template <class Result = UINT64>
  Result result(const ComPtr<ID3D11Query>& of) const {
    // Mesa 22's Vulkan renderer can lose a query that is polled while it runs.
    const auto finished = query(D3D11_QUERY_EVENT);
    context->Flush();
    context->End(finished.Get());
    settled([&] { return context->GetData(finished.Get(), nullptr, 0, 0); });
    Result value{};
    REQUIRE(settled([&] { return context->GetData(of.Get(), &value, sizeof value, 0); }) == S_OK);
    return value;
  }

  ComPtr<ID3D11Texture2D> target = texture(D3D11_BIND_RENDER_TARGET);
  ComPtr<ID3D11RenderTargetView> view = rtv(target);
};

}  // namespace d3dsan::test
