// Many small objects, so that the cost of a frame lies in its calls.
#pragma once

#include <array>
#include <cstring>

#include "harness.h"
#include "scene.hlsl.h"

namespace bench {

struct Scene {
  static constexpr int variety = 256;
  static constexpr UINT stride = 4 * sizeof(float);

  ComPtr<ID3D11Device> device;
  ComPtr<ID3D11DeviceContext> immediate;
  std::vector<ComPtr<ID3D11ShaderResourceView>> textures;
  std::vector<ComPtr<ID3D11Buffer>> meshes;
  std::array<ComPtr<ID3D11VertexShader>, 2> vertex_shaders;
  std::array<ComPtr<ID3D11PixelShader>, 2> pixel_shaders;
  std::array<ComPtr<ID3D11SamplerState>, 2> samplers;
  ComPtr<ID3D11Buffer> indices, constants;
  ComPtr<ID3D11InputLayout> layout;
  ComPtr<ID3D11RenderTargetView> target;

  explicit Scene(ComPtr<ID3D11Device> given = create_device(), int resources = variety) : device(std::move(given)) {
    namespace code = shaders::scene;
    device->GetImmediateContext(&immediate);
    const float triangle[] = {0, 0, 0, 0, 0, 0.05F, 0, 1, 0.05F, 0, 1, 0};
    for (int index = 0; index < resources; ++index) {
      must(device->CreateShaderResourceView(texture(D3D11_BIND_SHADER_RESOURCE).Get(), nullptr,
                                            &textures.emplace_back()));
      meshes.push_back(buffer({sizeof triangle, D3D11_USAGE_IMMUTABLE, D3D11_BIND_VERTEX_BUFFER}, triangle));
    }
    const std::uint16_t corners[] = {0, 1, 2};
    indices = buffer({sizeof corners, D3D11_USAGE_IMMUTABLE, D3D11_BIND_INDEX_BUFFER}, corners);
    constants = dynamic_constants();
    must(device->CreateRenderTargetView(texture(D3D11_BIND_RENDER_TARGET).Get(), nullptr, &target));

    const D3D11_INPUT_ELEMENT_DESC elements[] = {{"POSITION", 0, DXGI_FORMAT_R32G32_FLOAT, 0, 0},
                                                 {"TEXCOORD", 0, DXGI_FORMAT_R32G32_FLOAT, 0, 8}};
    must(device->CreateInputLayout(elements, 2, code::vs40_moved, sizeof code::vs40_moved, &layout));
    must(device->CreateVertexShader(code::vs40_moved, sizeof code::vs40_moved, nullptr, &vertex_shaders[0]));
    must(device->CreateVertexShader(code::vs40_scaled, sizeof code::vs40_scaled, nullptr, &vertex_shaders[1]));
    must(device->CreatePixelShader(code::ps40_modulate, sizeof code::ps40_modulate, nullptr, &pixel_shaders[0]));
    must(device->CreatePixelShader(code::ps40_add, sizeof code::ps40_add, nullptr, &pixel_shaders[1]));
    for (int index = 0; index < 2; ++index) {
      const auto address = index ? D3D11_TEXTURE_ADDRESS_WRAP : D3D11_TEXTURE_ADDRESS_CLAMP;
      const D3D11_SAMPLER_DESC desc{D3D11_FILTER_MIN_MAG_MIP_POINT, address, address, address, 0, 1,
                                    D3D11_COMPARISON_NEVER};
      must(device->CreateSamplerState(&desc, &samplers[index]));
    }
  }

  ComPtr<ID3D11Buffer> buffer(const D3D11_BUFFER_DESC& desc, const void* bytes) const {
    const D3D11_SUBRESOURCE_DATA data{bytes};
    ComPtr<ID3D11Buffer> made;
    must(device->CreateBuffer(&desc, bytes ? &data : nullptr, &made));
    return made;
  }

  ComPtr<ID3D11Buffer> dynamic_constants() const {
    return buffer({16, D3D11_USAGE_DYNAMIC, D3D11_BIND_CONSTANT_BUFFER, D3D11_CPU_ACCESS_WRITE},
                  std::array<float, 4>{}.data());
  }

  ComPtr<ID3D11Texture2D> texture(UINT bind_flags) const {
    static constexpr UINT size = 16;
    static const std::uint32_t texels[size * size] = {};
    const D3D11_TEXTURE2D_DESC desc{size,      size, 1, 1, DXGI_FORMAT_R8G8B8A8_UNORM, {1, 0}, D3D11_USAGE_DEFAULT,
                                    bind_flags};
    const D3D11_SUBRESOURCE_DATA data{texels, size * sizeof *texels};
    ComPtr<ID3D11Texture2D> made;
    must(device->CreateTexture2D(&desc, &data, &made));
    return made;
  }

  void begin_frame(ID3D11DeviceContext* context, ID3D11Buffer* object_constants) const {
    const D3D11_VIEWPORT viewport{0, 0, 16, 16, 0, 1};
    context->OMSetRenderTargets(1, target.GetAddressOf(), nullptr);
    context->RSSetViewports(1, &viewport);
    context->IASetPrimitiveTopology(D3D11_PRIMITIVE_TOPOLOGY_TRIANGLELIST);
    context->IASetInputLayout(layout.Get());
    context->IASetIndexBuffer(indices.Get(), DXGI_FORMAT_R16_UINT, 0);
    context->VSSetShader(vertex_shaders[0].Get(), nullptr, 0);
    context->PSSetShader(pixel_shaders[0].Get(), nullptr, 0);
    context->VSSetConstantBuffers(0, 1, &object_constants);
    context->PSSetSamplers(0, 1, samplers[0].GetAddressOf());
  }

  static void write_constants(ID3D11DeviceContext* context, ID3D11Buffer* buffer, int object) {
    const float offset[4] = {static_cast<float>(object % 16) / 16};
    D3D11_MAPPED_SUBRESOURCE mapped;
    must(context->Map(buffer, 0, D3D11_MAP_WRITE_DISCARD, 0, &mapped));
    std::memcpy(mapped.pData, offset, sizeof offset);
    context->Unmap(buffer, 0);
  }

  void bind_object(ID3D11DeviceContext* context, int object) const {
    const auto count = static_cast<unsigned>(meshes.size());
    ID3D11ShaderResourceView* views[] = {textures[object % count].Get(), textures[(object * 7 + 1) % count].Get()};
    const UINT offset = 0;
    context->PSSetShaderResources(0, 2, views);
    context->IASetVertexBuffers(0, 1, meshes[object % count].GetAddressOf(), &stride, &offset);
  }

  /// Two textures, a vertex buffer, Map, Unmap and a draw. More than three indices is a mistake.
  void draw_object(ID3D11DeviceContext* context, ID3D11Buffer* object_constants, int object,
                   UINT index_count = 3) const {
    bind_object(context, object);
    write_constants(context, object_constants, object);
    context->DrawIndexed(index_count, 0, 0);
  }

  void draw_frame(ID3D11DeviceContext* context, ID3D11Buffer* object_constants, int objects,
                  UINT index_count = 3) const {
    begin_frame(context, object_constants);
    for (int object = 0; object < objects; ++object) draw_object(context, object_constants, object, index_count);
  }

  void time_objects(const std::string& name, int objects, UINT index_count = 3) const {
    time_frames(name, device.Get(), objects,
                [&] { draw_frame(immediate.Get(), constants.Get(), objects, index_count); });
  }
};

}  // namespace bench
