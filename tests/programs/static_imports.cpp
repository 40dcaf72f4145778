// Prints who implements the objects that it, and its DLL's DllMain, get through their import tables.
#include <d3d11.h>

#include <cstdio>

#include "plugin/plugin.h"

int main() {
  auto* factory = static_cast<IUnknown*>(plugin_factory());
  ID3D11Device* device = nullptr;
  D3D11CreateDevice(nullptr, D3D_DRIVER_TYPE_HARDWARE, nullptr, 0, nullptr, 0, D3D11_SDK_VERSION, &device, nullptr,
                    nullptr);
  std::printf("%s %s\n", implementer_of(factory).c_str(), implementer_of(device).c_str());
  if (!factory || !device) return 2;
  factory->Release();
  device->Release();
}
