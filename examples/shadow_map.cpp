// A red plate casts its shadow on a white floor: a depth-only pass, comparison sampling, and indexed instancing.
#include "example.h"
#include "shadow_map.hlsl.h"

using namespace example;

namespace {

constexpr UINT map_size = 64;

struct Plate {
  float x, y, depth, half_width;
  std::uint32_t color;
};

constexpr float corners[4][2] = {{-1, -1}, {-1, 1}, {1, -1}, {1, 1}};
constexpr std::uint16_t indices[6] = {0, 1, 2, 2, 1, 3};
constexpr Plate plates[2] = {{-0.5F, 0, 0.25F, 0.25F, red}, {0, 0, 0.75F, 1, white}};
constexpr float slant[4] = {1.5F, 0};

/// One typeless texture, written as depth and read as colour.
struct ShadowMap {
  explicit ShadowMap(const Gpu& gpu) {
    const auto texture =
        gpu.texture(square(map_size, DXGI_FORMAT_R32_TYPELESS, D3D11_BIND_DEPTH_STENCIL | D3D11_BIND_SHADER_RESOURCE));
    const D3D11_DEPTH_STENCIL_VIEW_DESC as_depth{DXGI_FORMAT_D32_FLOAT, D3D11_DSV_DIMENSION_TEXTURE2D};
    D3D11_SHADER_RESOURCE_VIEW_DESC as_color{DXGI_FORMAT_R32_FLOAT, D3D11_SRV_DIMENSION_TEXTURE2D};
    as_color.Texture2D = {0, 1};
    output = gpu.depth_view(texture, &as_depth);
    input = gpu.shader_view(texture, &as_color);
  }

  ComPtr<ID3D11DepthStencilView> output;
  ComPtr<ID3D11ShaderResourceView> input;
};

}  // namespace

int main() {
  const Gpu gpu;
  const auto& context = gpu.context;
  const Canvas canvas(gpu);
  const ShadowMap shadows(gpu);
  const auto depth =
      gpu.depth_view(gpu.texture(square(Canvas::size, DXGI_FORMAT_D24_UNORM_S8_UINT, D3D11_BIND_DEPTH_STENCIL)));
  const auto sampler = gpu.sampler(clamping(D3D11_FILTER_COMPARISON_MIN_MAG_LINEAR_MIP_POINT));
  const auto light = gpu.immutable_buffer(D3D11_BIND_CONSTANT_BUFFER, slant);
  const auto corner_buffer = gpu.immutable_buffer(D3D11_BIND_VERTEX_BUFFER, corners);
  const auto plate_buffer = gpu.immutable_buffer(D3D11_BIND_VERTEX_BUFFER, plates);
  const auto index_buffer = gpu.immutable_buffer(D3D11_BIND_INDEX_BUFFER, indices);
  const auto from_light = gpu.vertex_shader(shaders::shadow_map::vs_light);
  const auto from_camera = gpu.vertex_shader(shaders::shadow_map::vs_camera);
  const auto lit = gpu.pixel_shader(shaders::shadow_map::ps_lit);
  const auto layout =
      gpu.input_layout({{"CORNER", 0, DXGI_FORMAT_R32G32_FLOAT},
                        {"PLATE", 0, DXGI_FORMAT_R32G32B32A32_FLOAT, 1, 0, D3D11_INPUT_PER_INSTANCE_DATA, 1},
                        {"COLOR", 0, color_format, 1, D3D11_APPEND_ALIGNED_ELEMENT, D3D11_INPUT_PER_INSTANCE_DATA, 1}},
                       shaders::shadow_map::vs_camera);

  context->IASetInputLayout(layout.Get());
  context->IASetPrimitiveTopology(D3D11_PRIMITIVE_TOPOLOGY_TRIANGLELIST);
  context->IASetIndexBuffer(index_buffer.Get(), DXGI_FORMAT_R16_UINT, 0);
  bind_vertices(context, 0, corner_buffer.Get(), sizeof corners[0]);
  bind_vertices(context, 1, plate_buffer.Get(), sizeof(Plate));
  context->VSSetConstantBuffers(0, 1, light.GetAddressOf());
  context->PSSetSamplers(0, 1, sampler.GetAddressOf());

  for (int frame = 0; frame < 2; ++frame) {
    ID3D11ShaderResourceView* const none = nullptr;
    context->PSSetShaderResources(0, 1, &none);
    context->ClearDepthStencilView(shadows.output.Get(), D3D11_CLEAR_DEPTH, 1, 0);
    draw_to(context, map_size, nullptr, shadows.output.Get());
    context->VSSetShader(from_light.Get(), nullptr, 0);
    context->PSSetShader(nullptr, nullptr, 0);
    context->DrawIndexedInstanced(6, 2, 0, 0, 0);

    context->ClearDepthStencilView(depth.Get(), D3D11_CLEAR_DEPTH | D3D11_CLEAR_STENCIL, 1, 0);
    draw_to(context, Canvas::size, canvas.target.Get(), depth.Get());
    context->VSSetShader(from_camera.Get(), nullptr, 0);
    context->PSSetShader(lit.Get(), nullptr, 0);
    context->PSSetShaderResources(0, 1, shadows.input.GetAddressOf());
    context->DrawIndexedInstanced(6, 2, 0, 0, 0);
  }

  expect("plate", gpu.pixel(canvas.texture, 8, 16), red);
  expect("shadow", gpu.pixel(canvas.texture, 20, 16), black);
  expect("lit floor", gpu.pixel(canvas.texture, 20, 4), white);
}
