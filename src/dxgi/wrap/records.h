// From a call to the DXGI records.
#pragma once

#include "com/wrap/hook.h"
#include "d3d11/model/resource.h"
#include "dxgi/rules/swap_chain.h"

namespace d3dsan::dxgi {

inline SwapChain& chain_of(const Call& call) { return call.object<SwapChain>(); }

/// Null for any other record, such as a Direct3D 12 resource.
d3d11::Resource* as_d3d11_resource(Object* object);

/// Reads the description, the window and the full-screen state from the runtime.
void refresh(SwapChain& chain, IDXGISwapChain* real);

/// Asks the runtime, which changes the state by itself on Alt+Enter or when the window loses the focus.
bool is_fullscreen_now(const SwapChain& chain);

WindowFacts facts_of(HWND window);

/// Drop is for the pointers that a runtime follows without looking.
enum class IfNull : std::uint8_t { Forward, Drop };

/// A parameter that must not be null, with the id that Microsoft has for it.
struct Pointer {
  Id id;
  unsigned position;
  const char* name;
  IfNull if_null = IfNull::Forward;
};

bool check_bytes(Call& call, const void* pointer, std::size_t bytes, const Pointer& parameter);

/// Returns whether it can be followed. A wild one drops the call.
template <class T>
bool check_pointer(Call& call, const T* pointer, const Pointer& parameter) {
  return check_bytes(call, pointer, sizeof(T), parameter);
}

/// For an object or an object's output, whose pointer the thunk has already checked.
inline bool check_given(Call& call, bool given, const Pointer& parameter) {
  return given || check_bytes(call, nullptr, 0, parameter);
}

}  // namespace d3dsan::dxgi
