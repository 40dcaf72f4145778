// Particles that move and die on the GPU: stream output between two buffers, and sprites from a geometry shader.
#include "example.h"
#include "stream_output.hlsl.h"

using namespace example;

namespace {

struct Particle {
  float x, y, velocity_x, velocity_y;
};

// The last leaves the picture in its second step.
constexpr Particle first_particles[3] = {{-0.5F, 0.5F, 0.5F, 0}, {-0.5F, 0, 0, -0.25F}, {0.5F, -0.5F, 0.4F, 0}};

ComPtr<ID3D11GeometryShader> create_stepper(const Gpu& gpu) {
  const D3D11_SO_DECLARATION_ENTRY entries[] = {{0, "POSITION", 0, 0, 2, 0}, {0, "VELOCITY", 0, 0, 2, 0}};
  const UINT stride = sizeof(Particle);
  const Bytecode code = shaders::stream_output::gs_step;
  return gpu.create<ID3D11GeometryShader>(&ID3D11Device::CreateGeometryShaderWithStreamOutput, code.data(), code.size(),
                                          entries, 2, &stride, 1, D3D11_SO_NO_RASTERIZED_STREAM, nullptr);
}

}  // namespace

int main() {
  const Gpu gpu;
  const auto& context = gpu.context;
  const Canvas canvas(gpu);
  const D3D11_BUFFER_DESC desc{sizeof first_particles, D3D11_USAGE_DEFAULT,
                               D3D11_BIND_VERTEX_BUFFER | D3D11_BIND_STREAM_OUTPUT};
  auto current = gpu.buffer(desc, first_particles);
  auto next = gpu.buffer(desc);
  const auto layout =
      gpu.input_layout({{"POSITION", 0, DXGI_FORMAT_R32G32_FLOAT}, {"VELOCITY", 0, DXGI_FORMAT_R32G32_FLOAT, 0, 8}},
                       shaders::stream_output::vs_pass);
  const auto vertex_shader = gpu.vertex_shader(shaders::stream_output::vs_pass);
  const auto stepper = create_stepper(gpu);
  const Bytecode sprite_code = shaders::stream_output::gs_sprite;
  const auto sprites = gpu.create<ID3D11GeometryShader>(&ID3D11Device::CreateGeometryShader, sprite_code.data(),
                                                        sprite_code.size(), nullptr);
  const auto pixel_shader = gpu.pixel_shader(shaders::stream_output::ps_blue);
  const D3D11_QUERY_DESC statistics{D3D11_QUERY_SO_STATISTICS};
  const auto written = gpu.create<ID3D11Query>(&ID3D11Device::CreateQuery, &statistics);

  context->IASetInputLayout(layout.Get());
  context->IASetPrimitiveTopology(D3D11_PRIMITIVE_TOPOLOGY_POINTLIST);
  context->VSSetShader(vertex_shader.Get(), nullptr, 0);
  context->GSSetShader(stepper.Get(), nullptr, 0);
  UINT alive = std::size(first_particles);
  for (int step = 0; step < 2; ++step) {
    const UINT offset = 0;
    bind_vertices(context, 0, current.Get(), sizeof(Particle));
    context->SOSetTargets(1, next.GetAddressOf(), &offset);
    context->Begin(written.Get());
    context->Draw(alive, 0);  // not DrawAuto, which wined3d lacks
    context->End(written.Get());
    context->SOSetTargets(0, nullptr, nullptr);
    alive = gpu.result_of<D3D11_QUERY_DATA_SO_STATISTICS>(written).NumPrimitivesWritten;
    current.Swap(next);
  }
  expect("particles alive", alive, 2);

  draw_to(context, Canvas::size, canvas.target.Get());
  bind_vertices(context, 0, current.Get(), sizeof(Particle));
  context->GSSetShader(sprites.Get(), nullptr, 0);
  context->PSSetShader(pixel_shader.Get(), nullptr, 0);
  context->Draw(alive, 0);
  expect("first particle", gpu.pixel(canvas.texture, 24, 8), blue);
  expect("second particle", gpu.pixel(canvas.texture, 8, 24), blue);
  expect("where the third began", gpu.pixel(canvas.texture, 24, 24), black);
}
