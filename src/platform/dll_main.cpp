#include <windows.h>

#include "platform/loader.h"
#include "platform/reporting.h"

extern "C" BOOL WINAPI DllMain(HINSTANCE instance, DWORD reason, void* /*reserved*/) {
  using namespace d3dsan::platform;
  if (reason == DLL_PROCESS_DETACH) finish_reporting();
  if (reason != DLL_PROCESS_ATTACH) return TRUE;

  // Other modules will point into this one, so it must never be unloaded.
  HMODULE pinned = nullptr;
  GetModuleHandleExW(GET_MODULE_HANDLE_EX_FLAG_PIN | GET_MODULE_HANDLE_EX_FLAG_FROM_ADDRESS,
                     reinterpret_cast<const wchar_t*>(instance), &pinned);
  start_reporting();
  follow_runtimes();
  offer_sdk_dlls();
  follow_children();
  return TRUE;
}
