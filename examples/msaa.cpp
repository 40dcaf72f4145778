// Draws an edge with four samples a pixel, resolves it, then reads the samples themselves to blend a mark over it.
#include "example.h"
#include "msaa.hlsl.h"

using namespace example;

namespace {

constexpr UINT sample_count = 4;

ComPtr<ID3D11BlendState> create_alpha_blending(const Gpu& gpu) {
  D3D11_BLEND_DESC desc{};
  desc.RenderTarget[0] = {TRUE,
                          D3D11_BLEND_SRC_ALPHA,
                          D3D11_BLEND_INV_SRC_ALPHA,
                          D3D11_BLEND_OP_ADD,
                          D3D11_BLEND_ZERO,
                          D3D11_BLEND_ONE,
                          D3D11_BLEND_OP_ADD,
                          D3D11_COLOR_WRITE_ENABLE_ALL};
  return gpu.create<ID3D11BlendState>(&ID3D11Device::CreateBlendState, &desc);
}

bool is_half_lit(std::uint32_t pixel) { return (pixel & 0xff) > 0x70 && (pixel & 0xff) < 0x90; }

}  // namespace

int main() {
  const Gpu gpu;
  const auto& context = gpu.context;
  const Canvas canvas(gpu);
  const auto scene = gpu.texture(
      square(Canvas::size, color_format, D3D11_BIND_RENDER_TARGET | D3D11_BIND_SHADER_RESOURCE, sample_count));
  const auto scene_out = gpu.target_view(scene);
  const auto scene_in = gpu.shader_view(scene);
  const auto depth =
      gpu.depth_view(gpu.texture(square(Canvas::size, DXGI_FORMAT_D32_FLOAT, D3D11_BIND_DEPTH_STENCIL, sample_count)));
  const auto left_half = gpu.vertex_shader(shaders::msaa::vs_left_half);
  const auto everywhere = gpu.vertex_shader(shaders::msaa::vs_everywhere);
  const auto paint_white = gpu.pixel_shader(shaders::msaa::ps_white);
  const auto mark_edges = gpu.pixel_shader(shaders::msaa::ps_mark_edges);
  const auto blending = create_alpha_blending(gpu);
  const D3D11_RASTERIZER_DESC smooth{
      .FillMode = D3D11_FILL_SOLID, .CullMode = D3D11_CULL_BACK, .MultisampleEnable = TRUE};
  const auto rasterizer = gpu.create<ID3D11RasterizerState>(&ID3D11Device::CreateRasterizerState, &smooth);

  context->ClearRenderTargetView(scene_out.Get(), clear_color);
  context->ClearDepthStencilView(depth.Get(), D3D11_CLEAR_DEPTH, 1, 0);
  draw_to(context, Canvas::size, scene_out.Get(), depth.Get());
  context->IASetPrimitiveTopology(D3D11_PRIMITIVE_TOPOLOGY_TRIANGLESTRIP);
  context->RSSetState(rasterizer.Get());
  context->VSSetShader(left_half.Get(), nullptr, 0);
  context->PSSetShader(paint_white.Get(), nullptr, 0);
  context->Draw(4, 0);
  context->ResolveSubresource(canvas.texture.Get(), 0, scene.Get(), 0, color_format);
  expect("the resolved edge is half lit", is_half_lit(gpu.pixel(canvas.texture, 16, 8)), true);

  draw_to(context, Canvas::size, canvas.target.Get());
  context->OMSetBlendState(blending.Get(), nullptr, D3D11_DEFAULT_SAMPLE_MASK);
  context->VSSetShader(everywhere.Get(), nullptr, 0);
  context->PSSetShader(mark_edges.Get(), nullptr, 0);
  context->PSSetShaderResources(0, 1, scene_in.GetAddressOf());
  context->Draw(4, 0);
  expect("left of the edge", gpu.pixel(canvas.texture, 15, 8), white);
  expect("the marked edge", gpu.pixel(canvas.texture, 16, 8), red);
  expect("right of the edge", gpu.pixel(canvas.texture, 17, 8), black);
}
