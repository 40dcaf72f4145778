// One dispatch culls a list of dots and writes the arguments of another, which paints those that are left.
#include "compute.hlsl.h"
#include "example.h"

using namespace example;

namespace {

constexpr UINT dot_count = 4;
constexpr UINT dots[dot_count][4] = {{0, 0, red}, {4, 0, green}, {0, 4, blue}, {4, 4, white}};
constexpr UINT visibility[dot_count] = {1, 0, 1, 1};
constexpr UINT no_groups[3] = {0, 1, 1};

ComPtr<ID3D11ShaderResourceView> read_as(const Gpu& gpu, const ComPtr<ID3D11Buffer>& buffer, DXGI_FORMAT format) {
  D3D11_SHADER_RESOURCE_VIEW_DESC desc{format, D3D11_SRV_DIMENSION_BUFFER};
  desc.Buffer.NumElements = dot_count;
  return gpu.shader_view(buffer, &desc);
}

ComPtr<ID3D11UnorderedAccessView> write_words(const Gpu& gpu, const ComPtr<ID3D11Buffer>& buffer, UINT count) {
  D3D11_UNORDERED_ACCESS_VIEW_DESC desc{DXGI_FORMAT_R32_UINT, D3D11_UAV_DIMENSION_BUFFER};
  desc.Buffer.NumElements = count;
  return gpu.unordered_view(buffer, &desc);
}

}  // namespace

int main() {
  const Gpu gpu;
  const auto& context = gpu.context;
  const auto cull = gpu.compute_shader(shaders::compute::cs_cull);
  const auto paint = gpu.compute_shader(shaders::compute::cs_paint);
  const auto picture = gpu.texture(square(8, color_format, D3D11_BIND_UNORDERED_ACCESS));
  const auto list =
      gpu.buffer({sizeof visibility, D3D11_USAGE_DEFAULT, D3D11_BIND_SHADER_RESOURCE | D3D11_BIND_UNORDERED_ACCESS});
  const auto arguments = gpu.buffer(
      {sizeof no_groups, D3D11_USAGE_DEFAULT, D3D11_BIND_UNORDERED_ACCESS, 0, D3D11_RESOURCE_MISC_DRAWINDIRECT_ARGS},
      no_groups);
  const auto dots_in =
      read_as(gpu, gpu.immutable_buffer(D3D11_BIND_SHADER_RESOURCE, dots), DXGI_FORMAT_R32G32B32A32_UINT);
  const auto visibility_in =
      read_as(gpu, gpu.immutable_buffer(D3D11_BIND_SHADER_RESOURCE, visibility), DXGI_FORMAT_R32_UINT);
  const auto list_in = read_as(gpu, list, DXGI_FORMAT_R32_UINT);
  const auto list_out = write_words(gpu, list, dot_count);
  const auto arguments_out = write_words(gpu, arguments, 3);
  const auto picture_out = gpu.unordered_view(picture);

  ID3D11UnorderedAccessView* const cull_outputs[] = {arguments_out.Get(), list_out.Get()};
  context->CSSetShader(cull.Get(), nullptr, 0);
  context->CSSetShaderResources(0, 1, visibility_in.GetAddressOf());
  context->CSSetUnorderedAccessViews(0, 2, cull_outputs, nullptr);
  context->Dispatch(1, 1, 1);

  // The list stops being an output before it becomes an input.
  ID3D11UnorderedAccessView* const paint_outputs[] = {picture_out.Get(), nullptr};
  ID3D11ShaderResourceView* const paint_inputs[] = {list_in.Get(), dots_in.Get()};
  context->ClearUnorderedAccessViewFloat(picture_out.Get(), clear_color);
  context->CSSetShader(paint.Get(), nullptr, 0);
  context->CSSetUnorderedAccessViews(0, 2, paint_outputs, nullptr);
  context->CSSetShaderResources(0, 2, paint_inputs);
  context->DispatchIndirect(arguments.Get(), 0);

  expect("first dot", gpu.pixel(picture, 1, 1), red);
  expect("culled dot", gpu.pixel(picture, 5, 1), black);
  expect("third dot", gpu.pixel(picture, 1, 5), blue);
  expect("last dot", gpu.pixel(picture, 5, 5), white);
}
