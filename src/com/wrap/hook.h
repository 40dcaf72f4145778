// What a hand-written hook needs. gen/hooks.py finds hooks by these markers; docs/architecture.md explains them.
#pragma once

#include <atomic>

#include "com/wrap/input_structs.h"
#include "com/wrap/inputs.h"
#include "com/wrap/outputs.h"
#include "com/wrap/runtime_pointers.h"
#include "com/wrap/usual_inputs.h"

#define D3DSAN_GUARD(...)
#define D3DSAN_CHECK(...)
#define D3DSAN_BEFORE(...)
#define D3DSAN_INSTEAD(...)
#define D3DSAN_AFTER(...)
#define D3DSAN_WHEN(switch_name)
#define D3DSAN_SHORTCUT(...)
#define D3DSAN_AFTER_SHORTCUT(...)
#define D3DSAN_STANDS_FOR(...)

namespace d3dsan {

/// Turns on the hooks that name it in D3DSAN_WHEN. Until then each costs one test.
class Switch {
 public:
  constexpr Switch() = default;
  explicit Switch(bool on) { set(on); }

  explicit operator bool() const { return __builtin_expect(peek(on_), false); }
  void set(bool on = true) {
    if (on && !any_on()) any_on_.store(true, std::memory_order_relaxed);
    on_.store(on, std::memory_order_relaxed);
  }

  /// False only while all are off, which spares a call with many switches their tests.
  static bool any_on() { return __builtin_expect(peek(any_on_), false); }

 private:
  static inline std::atomic<bool> any_on_ = false;
  std::atomic<bool> on_ = false;
};

}  // namespace d3dsan
