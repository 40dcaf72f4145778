// What is alive, and what holds it.
#pragma once

#include <vector>

#include "com/object.h"

namespace d3dsan {

struct LiveObject {
  Ref<Object> object;
  std::uint32_t references;           // the program's
  std::uint32_t internal_references;  // those of bindings, views and the like
};

/// The children of a device that the program holds, directly or through others, oldest first. An object that a runtime
/// merely caches, or has yet to free, is not among them.
std::vector<LiveObject> live_children_of(const Object& device);

}  // namespace d3dsan
