// Frames in the styles of other engines, in nanoseconds for each object drawn.
#include <random>

#include "scene.h"

namespace bench {
namespace {

constexpr int objects = 2000;

/// Constants go through UpdateSubresource, and every binding is made again for each object, needed or not.
void naive() {
  const Scene scene;
  ID3D11DeviceContext* context = scene.immediate.Get();
  std::array<float, 4> offset{};
  const auto constants = scene.buffer({sizeof offset, D3D11_USAGE_DEFAULT, D3D11_BIND_CONSTANT_BUFFER}, offset.data());
  time_frames("all state set again, and UpdateSubresource", scene.device.Get(), objects, [&] {
    for (int object = 0; object < objects; ++object) {
      scene.begin_frame(context, constants.Get());
      scene.bind_object(context, object / 8);
      context->UpdateSubresource(constants.Get(), 0, nullptr, offset.data(), 0, 0);
      context->DrawIndexed(3, 0, 0);
    }
  });
}

/// Each object appends its constants to one large buffer, and binds that range.
void ring() {
  constexpr UINT constants_each = 16;
  constexpr UINT bytes_each = constants_each * 16;
  const Scene scene;
  ComPtr<ID3D11DeviceContext1> context;
  must(scene.immediate.As(&context));
  const auto constants = scene.buffer(
      {objects * bytes_each, D3D11_USAGE_DYNAMIC, D3D11_BIND_CONSTANT_BUFFER, D3D11_CPU_ACCESS_WRITE}, nullptr);
  time_frames("ranges of one constant buffer, instanced", scene.device.Get(), objects, [&] {
    scene.begin_frame(context.Get(), scene.constants.Get());
    for (int object = 0; object < objects; ++object) {
      D3D11_MAPPED_SUBRESOURCE mapped;
      must(context->Map(constants.Get(), 0, object ? D3D11_MAP_WRITE_NO_OVERWRITE : D3D11_MAP_WRITE_DISCARD, 0,
                        &mapped));
      std::memset(static_cast<char*>(mapped.pData) + std::size_t{bytes_each} * object, 0, bytes_each);
      context->Unmap(constants.Get(), 0);
      const UINT first = object * constants_each;
      context->VSSetConstantBuffers1(0, 1, constants.GetAddressOf(), &first, &constants_each);
      scene.bind_object(context.Get(), object);
      context->DrawIndexedInstanced(3, 2, 0, 0, 0);
    }
  });
}

void widgets() {
  const Scene scene;
  ID3D11DeviceContext* context = scene.immediate.Get();
  time_frames("a scissor, a texture and a draw", scene.device.Get(), objects, [&] {
    scene.draw_frame(context, scene.constants.Get(), 1);
    for (int object = 0; object < objects; ++object) {
      const D3D11_RECT scissor{object % 8, 0, 16, 16};
      context->RSSetScissorRects(1, &scissor);
      context->PSSetShaderResources(0, 1, scene.textures[object % Scene::variety].GetAddressOf());
      context->Draw(3, 0);
    }
  });
}

/// More resources than the caches hold, in no order, with a material for every four objects and a shadow map.
void world() {
  constexpr int resources = 20'000;
  const Scene scene(create_device(), resources);
  ID3D11DeviceContext* context = scene.immediate.Get();
  std::vector<ComPtr<ID3D11PixelShader>> materials(300);
  for (auto& shader : materials)
    must(scene.device->CreatePixelShader(shaders::scene::ps40_add, sizeof shaders::scene::ps40_add, nullptr, &shader));
  ComPtr<ID3D11ShaderResourceView> shadows;
  must(scene.device->CreateShaderResourceView(
      scene.texture(D3D11_BIND_SHADER_RESOURCE | D3D11_BIND_RENDER_TARGET).Get(), nullptr, &shadows));
  std::minstd_rand random;  // NOLINT(cert-msc32-c,cert-msc51-cpp): both sides must draw the same
  time_frames("20,000 textures and meshes, 300 shaders", scene.device.Get(), objects, [&] {
    scene.begin_frame(context, scene.constants.Get());
    for (int object = 0; object < objects; ++object) {
      if (object % 4 == 0) {
        context->PSSetShader(materials[random() % materials.size()].Get(), nullptr, 0);
        context->PSSetShaderResources(2, 1, shadows.GetAddressOf());
      }
      scene.draw_object(context, scene.constants.Get(), static_cast<int>(random() % resources));
    }
  });
}

/// Multithread protection is on, as video playback needs, and each object lies in an annotated event.
void guarded() {
  const Scene scene;
  ComPtr<ID3D11Multithread> lock;
  ComPtr<ID3DUserDefinedAnnotation> annotation;
  must(scene.immediate.As(&lock));
  must(scene.immediate.As(&annotation));
  lock->SetMultithreadProtected(TRUE);
  time_frames("multithread protection and events", scene.device.Get(), objects, [&] {
    scene.begin_frame(scene.immediate.Get(), scene.constants.Get());
    for (int object = 0; object < objects; ++object) {
      annotation->BeginEvent(L"A static mesh");
      scene.draw_object(scene.immediate.Get(), scene.constants.Get(), object);
      annotation->EndEvent();
    }
  });
}

void transfers() {
  const Scene scene;
  ID3D11DeviceContext* context = scene.immediate.Get();
  const auto source = scene.texture(D3D11_BIND_SHADER_RESOURCE);
  const auto atlas = scene.texture(D3D11_BIND_SHADER_RESOURCE);
  constexpr int count = 200;
  time_frames("a clear, an upload and a copy", scene.device.Get(), count, [&] {
    const float colour[4] = {};
    const D3D11_BOX box{0, 0, 0, 2, 2, 1};
    for (UINT index = 0; index < count; ++index) {
      context->ClearRenderTargetView(scene.target.Get(), colour);
      context->UpdateSubresource(source.Get(), 0, &box, colour, 8, 0);
      context->CopySubresourceRegion(atlas.Get(), 0, index % 8 * 2, 0, 0, source.Get(), 0, &box);
    }
  });
}

/// As an overlay does, to put the game's state back afterwards.
void getters() {
  const Scene scene;
  ID3D11DeviceContext* context = scene.immediate.Get();
  time_frames("state saved, changed and restored", scene.device.Get(), objects, [&] {
    scene.draw_frame(context, scene.constants.Get(), 1);
    for (int object = 0; object < objects; ++object) {
      ComPtr<ID3D11ShaderResourceView> view;
      ComPtr<ID3D11PixelShader> shader;
      context->PSGetShaderResources(0, 1, &view);
      context->PSGetShader(&shader, nullptr, nullptr);
      context->PSSetShader(scene.pixel_shaders[1].Get(), nullptr, 0);
      scene.draw_object(context, scene.constants.Get(), object);
      context->PSSetShaderResources(0, 1, view.GetAddressOf());
      context->PSSetShader(shader.Get(), nullptr, 0);
    }
  });
}

void presenting() {
  constexpr int count = 20;
  DXGI_SWAP_CHAIN_DESC desc{{16, 16, {}, DXGI_FORMAT_R8G8B8A8_UNORM}, {1, 0}, DXGI_USAGE_RENDER_TARGET_OUTPUT, 2};
  desc.OutputWindow = CreateWindowW(L"STATIC", L"", WS_POPUP, 0, 0, 16, 16, nullptr, nullptr, nullptr, nullptr);
  desc.Windowed = TRUE;
  desc.SwapEffect = DXGI_SWAP_EFFECT_FLIP_DISCARD;
  ComPtr<IDXGISwapChain> chain;
  ComPtr<ID3D11Device> device;
  must(D3D11CreateDeviceAndSwapChain(nullptr, D3D_DRIVER_TYPE_HARDWARE, nullptr, 0, nullptr, 0, D3D11_SDK_VERSION,
                                     &desc, &chain, &device, nullptr, nullptr));
  Scene scene(device);
  ComPtr<ID3D11Texture2D> back_buffer;
  must(chain->GetBuffer(0, IID_PPV_ARGS(&back_buffer)));
  must(device->CreateRenderTargetView(back_buffer.Get(), nullptr, &scene.target));
  time_frames("20 objects and a Present", device.Get(), count, [&] {
    scene.draw_frame(scene.immediate.Get(), scene.constants.Get(), count);
    must(chain->Present(0, 0));
  });
}

}  // namespace
}  // namespace bench

int main(int count, char** arguments) {
  using namespace bench;
  return run(count, arguments,
             {{"naive", naive},
              {"ring", ring},
              {"widgets", widgets},
              {"world", world},
              {"guarded", guarded},
              {"transfers", transfers},
              {"getters", getters},
              {"present", presenting}});
}
