// What a hand-written hook needs. gen/hooks.py finds hooks by these markers; docs/architecture.md explains them.
#pragma once

#include <atomic>

#include "com/wrap/input_structs.h"
#include "com/wrap/inputs.h"
#include "com/wrap/outputs.h"
#include "com/wrap/runtime_pointers.h"

#define D3DSAN_GUARD(...)
#define D3DSAN_CHECK(...)
#define D3DSAN_BEFORE(...)
#define D3DSAN_INSTEAD(...)
#define D3DSAN_AFTER(...)
#define D3DSAN_WHEN(switch_name)

namespace d3dsan {

/// Turns on the hooks that name it in D3DSAN_WHEN. Until then each costs one test.
class Switch {
 public:
  constexpr Switch() = default;
  explicit Switch(bool on) : on_(on) {}

  explicit operator bool() const { return __builtin_expect(on_.load(std::memory_order_relaxed), false); }
  void set(bool on = true) { on_.store(on, std::memory_order_relaxed); }

 private:
  std::atomic<bool> on_ = false;
};

}  // namespace d3dsan
