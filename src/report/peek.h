#pragma once

#include <atomic>

namespace d3dsan {

/// A relaxed load, for the tests that every call makes; never for a wait. GCC gives each atomic load an instruction of
/// its own and moves nothing across it, which comes to a tenth of a usual call. On x86 a plain load does the same job.
template <class T>
[[gnu::always_inline]] inline T peek(const std::atomic<T>& shared) {
#ifdef _WIN32
  if constexpr (sizeof(T) <= sizeof(void*)) return reinterpret_cast<const T&>(shared);
#endif
  return shared.load(std::memory_order_relaxed);
}

}  // namespace d3dsan
