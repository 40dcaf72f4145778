#include "api/draws/pipeline.h"

#include <algorithm>

namespace d3dsan::test {

Pipeline::~Pipeline() {
  context->ClearState();
  pixels(texture(D3D11_BIND_SHADER_RESOURCE));
}

void Pipeline::prepare() {
  const D3D11_VIEWPORT viewport{0, 0, 4, 4, 0, 1};
  context->RSSetViewports(1, &viewport);
  context->IASetPrimitiveTopology(D3D11_PRIMITIVE_TOPOLOGY_TRIANGLELIST);
  set_targets({color_target()});
  if (device->GetFeatureLevel() < D3D_FEATURE_LEVEL_10_0) return;
  set_vs(stages::vs40_plain);
  set_ps(stages::ps40_color);
}

void Pipeline::set_vs(Bytecode code) const {
  context->VSSetShader(code.empty() ? nullptr : vertex_shader(code).Get(), nullptr, 0);
}

void Pipeline::set_hs(Bytecode code) const {
  context->HSSetShader(code.empty() ? nullptr : hull_shader(code).Get(), nullptr, 0);
}

void Pipeline::set_ds(Bytecode code) const {
  context->DSSetShader(code.empty() ? nullptr : domain_shader(code).Get(), nullptr, 0);
}

void Pipeline::set_gs(Bytecode code) const {
  context->GSSetShader(code.empty() ? nullptr : geometry_shader(code).Get(), nullptr, 0);
}

void Pipeline::set_ps(Bytecode code) const {
  context->PSSetShader(code.empty() ? nullptr : pixel_shader(code).Get(), nullptr, 0);
}

void Pipeline::set_cs(Bytecode code) const {
  context->CSSetShader(code.empty() ? nullptr : compute_shader(code).Get(), nullptr, 0);
}

void Pipeline::set_layout(const std::vector<D3D11_INPUT_ELEMENT_DESC>& elements, Bytecode code) const {
  ComPtr<ID3D11InputLayout> layout;
  REQUIRE(device->CreateInputLayout(elements.data(), elements.size(), code.data(), code.size(), &layout) == S_OK);
  context->IASetInputLayout(layout.Get());
}

void Pipeline::set_vertices(const ComPtr<ID3D11Buffer>& buffer, UINT stride, UINT offset, UINT slot) const {
  context->IASetVertexBuffers(slot, 1, buffer.GetAddressOf(), &stride, &offset);
}

void Pipeline::set_targets(const std::vector<ComPtr<ID3D11RenderTargetView>>& colors,
                           const ComPtr<ID3D11DepthStencilView>& depth) const {
  context->OMSetRenderTargets(colors.size(), colors.empty() ? nullptr : colors[0].GetAddressOf(), depth.Get());
}

void Pipeline::set_blend(const D3D11_BLEND_DESC& desc) const {
  ComPtr<ID3D11BlendState> state;
  REQUIRE(device->CreateBlendState(&desc, &state) == S_OK);
  context->OMSetBlendState(state.Get(), nullptr, D3D11_DEFAULT_SAMPLE_MASK);
}

ComPtr<ID3D11RenderTargetView> Pipeline::color_target(DXGI_FORMAT format) const {
  return rtv(texture(D3D11_BIND_RENDER_TARGET, format));
}

ComPtr<ID3D11DepthStencilView> Pipeline::depth_target() const {
  auto view = dsv(texture(D3D11_BIND_DEPTH_STENCIL, DXGI_FORMAT_D32_FLOAT));
  context->ClearDepthStencilView(view.Get(), D3D11_CLEAR_DEPTH, 1, 0);
  return view;
}

ComPtr<ID3D11Texture2D> Pipeline::multisampled(UINT samples, UINT quality) const {
  D3D11_TEXTURE2D_DESC desc = texture_desc(D3D11_BIND_SHADER_RESOURCE | D3D11_BIND_RENDER_TARGET);
  desc.SampleDesc = {samples, quality};
  auto made = texture(desc);
  const float black[4]{};
  context->ClearRenderTargetView(rtv(made).Get(), black);
  return made;
}

ComPtr<ID3D11Buffer> Pipeline::dynamic_buffer(UINT bytes, UINT bind_flags) const {
  return buffer({bytes, D3D11_USAGE_DYNAMIC, bind_flags, D3D11_CPU_ACCESS_WRITE});
}

ComPtr<ID3D11Buffer> Pipeline::shader_buffer(UINT misc_flags, UINT stride) const {
  constexpr UINT bind_flags = D3D11_BIND_SHADER_RESOURCE | D3D11_BIND_UNORDERED_ACCESS;
  return buffer({64, D3D11_USAGE_DEFAULT, bind_flags, 0, misc_flags, stride});
}

std::ptrdiff_t count_raised(Id id, const Action& action) {
  const std::vector<Seen> messages = messages_of(action);
  return std::count_if(messages.begin(), messages.end(), [&](const Seen& seen) { return seen.is(id); });
}

}  // namespace d3dsan::test
