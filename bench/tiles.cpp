// A draw from a very large tiled texture against one from an ordinary texture, and what its mappings take.
#include "heap.h"
#include "scene.h"

namespace bench {
namespace {

constexpr UINT pool_tiles = 1024;
constexpr UINT slice_count = 7;
constexpr UINT tile_count = 128 * 128 * slice_count;

void time_draws(const std::string& name, const Scene& scene, ID3D11Texture2D* texture) {
  constexpr int draws = 2000;
  ComPtr<ID3D11ShaderResourceView> view;
  ComPtr<ID3D11PixelShader> shader;
  must(scene.device->CreateShaderResourceView(texture, nullptr, &view));
  must(scene.device->CreatePixelShader(shaders::scene::ps_from_array, sizeof shaders::scene::ps_from_array, nullptr,
                                       &shader));
  ID3D11DeviceContext* context = scene.immediate.Get();
  scene.draw_frame(context, scene.constants.Get(), 1);
  context->PSSetShader(shader.Get(), nullptr, 0);
  context->PSSetShaderResources(0, 1, view.GetAddressOf());
  time_frames(name, scene.device.Get(), draws, [&] {
    for (int draw = 0; draw < draws; ++draw) context->DrawIndexed(3, 0, 0);
  });
}

void tiles() {
  const Scene scene;
  ComPtr<ID3D11DeviceContext2> context;
  must(scene.immediate.As(&context));
  const std::uint32_t texel = 0;
  const D3D11_SUBRESOURCE_DATA data[] = {{&texel, 4}, {&texel, 4}};
  D3D11_TEXTURE2D_DESC desc{
      1, 1, 1, 2, DXGI_FORMAT_R8G8B8A8_UNORM, {1, 0}, D3D11_USAGE_DEFAULT, D3D11_BIND_SHADER_RESOURCE};
  ComPtr<ID3D11Texture2D> ordinary;
  must(scene.device->CreateTexture2D(&desc, data, &ordinary));
  time_draws("draws from an ordinary texture", scene, ordinary.Get());

  const D3D11_BUFFER_DESC pool_desc{pool_tiles * 65536, D3D11_USAGE_DEFAULT, 0, 0, D3D11_RESOURCE_MISC_TILE_POOL};
  desc = {16384, 16384, 1, slice_count, desc.Format, {1, 0}, desc.Usage, desc.BindFlags, 0, D3D11_RESOURCE_MISC_TILED};
  ComPtr<ID3D11Buffer> pool;
  ComPtr<ID3D11Texture2D> tiled;
  must(scene.device->CreateBuffer(&pool_desc, nullptr, &pool));
  wait_for_gpu(scene.device.Get());
  const long long before = heap_bytes();
  must(scene.device->CreateTexture2D(&desc, nullptr, &tiled));
  const std::vector<UINT> offsets(tile_count / pool_tiles, 0);
  const std::vector<UINT> counts(offsets.size(), pool_tiles);
  must(context->UpdateTileMappings(tiled.Get(), 1, nullptr, nullptr, pool.Get(), counts.size(), nullptr, offsets.data(),
                                   counts.data(), 0));
  wait_for_gpu(scene.device.Get());
  print("bytes of heap for 114,688 tiles mapped in 112 ranges", static_cast<double>(heap_bytes() - before));
  time_draws("draws from 114,688 mapped tiles", scene, tiled.Get());
}

}  // namespace
}  // namespace bench

int main(int count, char** arguments) { return bench::run(count, arguments, {{"tiles", bench::tiles}}); }
