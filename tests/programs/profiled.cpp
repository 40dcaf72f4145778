// Five frames, each with a pass that costs in the vertex stage and one that costs in the pixel stage.
#include <d3d11_1.h>
#include <wrl/client.h>

#include "profiled.hlsl.h"

using Microsoft::WRL::ComPtr;
namespace code = shaders::profiled;

int main() {
  constexpr UINT size = 256;
  HWND window = CreateWindowA("static", "", WS_POPUP, 0, 0, size, size, nullptr, nullptr, nullptr, nullptr);
  const DXGI_SWAP_CHAIN_DESC desc{
      {size, size, {}, DXGI_FORMAT_R8G8B8A8_UNORM}, {1, 0}, DXGI_USAGE_RENDER_TARGET_OUTPUT, 1, window, TRUE};
  ComPtr<IDXGISwapChain> chain;
  ComPtr<ID3D11Device> device;
  ComPtr<ID3D11DeviceContext> context;
  ComPtr<ID3DUserDefinedAnnotation> events;
  ComPtr<ID3D11Texture2D> back_buffer;
  ComPtr<ID3D11RenderTargetView> target;
  ComPtr<ID3D11VertexShader> cover, costly_vertices;
  ComPtr<ID3D11PixelShader> costly_pixels;
  if (FAILED(D3D11CreateDeviceAndSwapChain(nullptr, D3D_DRIVER_TYPE_HARDWARE, nullptr, 0, nullptr, 0, D3D11_SDK_VERSION,
                                           &desc, &chain, &device, nullptr, &context)) ||
      FAILED(context.As(&events)) || FAILED(chain->GetBuffer(0, IID_PPV_ARGS(back_buffer.GetAddressOf()))))
    return 2;
  device->CreateRenderTargetView(back_buffer.Get(), nullptr, &target);
  device->CreateVertexShader(code::vs40_cover, sizeof code::vs40_cover, nullptr, &cover);
  device->CreateVertexShader(code::vs40_costly, sizeof code::vs40_costly, nullptr, &costly_vertices);
  device->CreatePixelShader(code::ps40_costly, sizeof code::ps40_costly, nullptr, &costly_pixels);

  const D3D11_VIEWPORT viewport{0, 0, size, size, 0, 1};
  context->RSSetViewports(1, &viewport);
  context->OMSetRenderTargets(1, target.GetAddressOf(), nullptr);
  context->IASetPrimitiveTopology(D3D11_PRIMITIVE_TOPOLOGY_TRIANGLELIST);
  context->PSSetShader(costly_pixels.Get(), nullptr, 0);
  const auto pass = [&](const wchar_t* name, ID3D11VertexShader* shader, UINT vertices) {
    if (events->GetStatus()) events->BeginEvent(name);  // as engines do
    context->VSSetShader(shader, nullptr, 0);
    context->Draw(vertices, 0);
    events->EndEvent();
  };
  for (int frame = 0; frame < 5; ++frame) {
    events->BeginEvent(L"Frame");
    pass(L"Crowd", costly_vertices.Get(), 60'000);
    pass(L"Fog, \x1b[31m", cover.Get(), 3);
    events->EndEvent();
    chain->Present(0, 0);
  }
  context->ClearState();
}
