// From a call to the DXGI records.
#pragma once

#include "com/wrap/hook.h"
#include "d3d11/model/resource.h"
#include "dxgi/model/swap_chain.h"

namespace d3dsan::dxgi {

inline SwapChain& chain_of(const Call& call) { return call.object<SwapChain>(); }

/// Null for any other record, such as a Direct3D 12 resource.
d3d11::Resource* as_d3d11_resource(Object* object);

/// Reads the description, the window and the full-screen state from the runtime.
void refresh(SwapChain& chain, IDXGISwapChain* real);

}  // namespace d3dsan::dxgi
