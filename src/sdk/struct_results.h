#pragma once

#include <type_traits>

#include "sdk/d3d12_api.h"

namespace d3dsan {

/// Calls a method that returns a struct, which GCC must do through an explicit result pointer.
template <class Result, class Interface>
Result returned(std::type_identity_t<Interface>* object, Result* (STDMETHODCALLTYPE Interface::*method)(Result*)) {
  Result result{};
  (object->*method)(&result);
  return result;
}

}  // namespace d3dsan
