#include "plugin.h"

#include <dxgi.h>

namespace {
void* early_factory = nullptr;
}

extern "C" void* plugin_factory() { return early_factory; }

extern "C" BOOL WINAPI DllMain(HINSTANCE /*instance*/, DWORD reason, void* /*reserved*/) {
  if (reason == DLL_PROCESS_ATTACH) CreateDXGIFactory1(__uuidof(IDXGIFactory1), &early_factory);
  return TRUE;
}
