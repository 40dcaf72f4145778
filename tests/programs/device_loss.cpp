// `device_loss gate [registry]` asks for an experimental feature. `device_loss present` presents with Direct3D 11.
#include <cstdio>
#include <string_view>

#include "sdk/com_ptr.h"
#include "sdk/d3d12_api.h"

namespace {

using d3dsan::ComPtr;

/// The machine's key is left alone: this process sees a scratch key in its place.
void try_gate(bool with_registry_value) {
  HKEY machine = nullptr;
  const auto enable = reinterpret_cast<decltype(&D3D12EnableExperimentalFeatures)>(
      reinterpret_cast<void*>(GetProcAddress(LoadLibraryA("d3d12.dll"), "D3D12EnableExperimentalFeatures")));
  const char* const scratch = "Software\\d3dsan-device-loss";
  RegCreateKeyA(HKEY_CURRENT_USER, scratch, &machine);
  const DWORD on = with_registry_value;
  RegSetKeyValueA(machine, "SOFTWARE\\Microsoft\\Windows\\CurrentVersion\\AppModelUnlock",
                  "AllowDevelopmentWithoutDevLicense", REG_DWORD, &on, sizeof on);
  RegOverridePredefKey(HKEY_LOCAL_MACHINE, machine);
  const HRESULT empty = enable(0, nullptr, nullptr, nullptr);
  std::printf("%lx %lx\n", empty, enable(1, &D3D12ExperimentalShaderModels, nullptr, nullptr));
  RegDeleteTreeA(HKEY_CURRENT_USER, scratch);
}

void present_three_frames() {
  HWND window = CreateWindowA("static", "", WS_POPUP | WS_VISIBLE, 0, 0, 32, 32, nullptr, nullptr, nullptr, nullptr);
  const DXGI_SWAP_CHAIN_DESC desc{
      {32, 32, {}, DXGI_FORMAT_R8G8B8A8_UNORM}, {1, 0}, DXGI_USAGE_RENDER_TARGET_OUTPUT, 1, window, TRUE};
  ComPtr<IDXGISwapChain> chain;
  ComPtr<ID3D11Device> device;
  if (FAILED(D3D11CreateDeviceAndSwapChain(nullptr, D3D_DRIVER_TYPE_HARDWARE, nullptr, 0, nullptr, 0, D3D11_SDK_VERSION,
                                           &desc, &chain, &device, nullptr, nullptr)))
    return;
  for (int frame = 0; frame < 3; ++frame)
    std::printf("%s ", chain->Present(0, 0) == DXGI_ERROR_DEVICE_REMOVED ? "removed" : "shown");
  const D3D11_BUFFER_DESC buffer_desc{16, D3D11_USAGE_DEFAULT, D3D11_BIND_VERTEX_BUFFER};
  ComPtr<ID3D11Buffer> buffer;
  std::printf("%lx %lx\n", device->GetDeviceRemovedReason(), device->CreateBuffer(&buffer_desc, nullptr, &buffer));
}

}  // namespace

int main(int count, char** arguments) {
  if (count > 1 && std::string_view(arguments[1]) == "gate") {
    try_gate(count > 2);
  } else {
    present_three_frames();
    present_three_frames();
  }
}
