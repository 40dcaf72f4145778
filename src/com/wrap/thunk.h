// What the generated forwarding needs.
#pragma once

#include "com/wrap/hook.h"

namespace d3dsan {

inline void* runtime_method(const Facet* facet, unsigned slot) {
  return (*static_cast<void** const*>(facet->real))[slot];
}

}  // namespace d3dsan
