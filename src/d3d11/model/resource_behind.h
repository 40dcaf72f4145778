#pragma once

#include "d3d11/model/view.h"

namespace d3dsan::d3d11 {

/// A resource itself, or the one that a view is of. Null for anything else, such as a video view.
inline Resource* resource_behind(Object* object) {
  const auto* view = dynamic_cast<const View*>(object);
  return view ? &view->resource() : dynamic_cast<Resource*>(object);
}

inline const Resource* resource_behind(const Object* object) { return resource_behind(const_cast<Object*>(object)); }

}  // namespace d3dsan::d3d11
