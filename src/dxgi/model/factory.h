// Factories, adapters and outputs.
#pragma once

#include "com/object.h"
#include "sdk/d3d11_types.h"

namespace d3dsan::dxgi {

class Factory : public Object {
 public:
  static constexpr ObjectType kind{"Factory", "IDXGIFactory", Api::Dxgi, {}, /*kept_by_others=*/true};

  Factory() : Object(kind, nullptr) {}

  /// The runtime is never told of DXGI_CREATE_FACTORY_DEBUG.
  bool created_for_debugging = false;
};

inline constexpr ObjectType adapter_kind{"Adapter", "IDXGIAdapter", Api::Dxgi, {}, /*kept_by_others=*/true};
inline constexpr ObjectType output_kind{"Output", "IDXGIOutput", Api::Dxgi};

}  // namespace d3dsan::dxgi
