// Imports D3D12GetDebugInterface by ordinal, as programs linked with Microsoft's d3d12.lib do.
#include <d3d12.h>
#include <d3d12sdklayers.h>

#include <cstdio>

#include "plugin/plugin.h"

extern "C" __declspec(dllimport) decltype(D3D12GetDebugInterface) ordinal_102;

int main() {
  ID3D12Debug* debug = nullptr;
  ordinal_102(IID_PPV_ARGS(&debug));
  std::printf("%s\n", implementer_of(debug).c_str());
  if (debug) debug->Release();
}
