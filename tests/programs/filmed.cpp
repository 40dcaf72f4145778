// Three frames, each of a clear, a clear of another kind of target, and a wrong copy.
#include "sdk/com_ptr.h"
#include "sdk/d3d11_api.h"

using d3dsan::ComPtr;

int main() {
  HWND window = CreateWindowA("STATIC", "filmed", WS_POPUP, 0, 0, 16, 8, nullptr, nullptr, nullptr, nullptr);
  const DXGI_SWAP_CHAIN_DESC chain_desc{{16, 8, {}, DXGI_FORMAT_B8G8R8A8_UNORM},
                                        {1, 0},
                                        DXGI_USAGE_RENDER_TARGET_OUTPUT,
                                        2,
                                        window,
                                        TRUE,
                                        DXGI_SWAP_EFFECT_FLIP_DISCARD};
  ComPtr<IDXGISwapChain> chain;
  ComPtr<ID3D11Device> device;
  ComPtr<ID3D11DeviceContext> context;
  if (FAILED(D3D11CreateDeviceAndSwapChain(nullptr, D3D_DRIVER_TYPE_HARDWARE, nullptr, 0, nullptr, 0, D3D11_SDK_VERSION,
                                           &chain_desc, &chain, &device, nullptr, &context)))
    return 2;

  const D3D11_TEXTURE2D_DESC desc{
      4, 4, 1, 1, DXGI_FORMAT_R16G16B16A16_FLOAT, {4, 0}, D3D11_USAGE_DEFAULT, D3D11_BIND_RENDER_TARGET};
  ComPtr<ID3D11Texture2D> textures[2];
  ComPtr<ID3D11RenderTargetView> targets[2];
  ComPtr<ID3DUserDefinedAnnotation> annotation;
  chain->GetBuffer(0, IID_PPV_ARGS(textures[0].GetAddressOf()));
  device->CreateTexture2D(&desc, nullptr, &textures[1]);
  for (int index = 0; index < 2; ++index)
    device->CreateRenderTargetView(textures[index].Get(), nullptr, &targets[index]);
  context.As(&annotation);

  for (int frame = 0; frame < 3; ++frame) {
    const float colours[2][4] = {{1, 0.2F * static_cast<float>(frame), 0, 0}, {0, 2, 0.25F, 1}};
    annotation->BeginEvent(L"</script><b>日本");
    context->ClearRenderTargetView(targets[0].Get(), colours[0]);
    context->ClearRenderTargetView(targets[1].Get(), colours[1]);
    annotation->EndEvent();
    context->OMSetRenderTargets(1, targets[0].GetAddressOf(), nullptr);
    context->CopyResource(textures[0].Get(), textures[0].Get());  // filmed mistake
    chain->Present(0, 0);
  }
  return 0;
}
