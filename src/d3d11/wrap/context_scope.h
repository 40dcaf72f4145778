#pragma once

#include "d3d11/wrap/records.h"

namespace d3dsan::d3d11 {

/// Holds the runtime's lock where the program turned that on, and else watches for a second thread.
D3DSAN_GUARD("ID3D11DeviceContext::*", "ID3D11DeviceContext?::*", "ID3DUserDefinedAnnotation::*", "!*::GetType",
             "!*::GetContextFlags", "!*::GetStatus")
class ContextScope {
 public:
  [[gnu::always_inline]] explicit ContextScope(Call& call) : ContextScope(call, context_of(call)) {}

  [[gnu::always_inline]] ContextScope(Call& call, Context& context) : context_(context) {
    constexpr auto relaxed = std::memory_order_relaxed;
    if (context.runtime_lock.load(relaxed) || context.serialized.load(relaxed) || context.calling_thread.load(relaxed))
        [[unlikely]] {
      enter_slowly(call);
    } else {
      context.calling_thread.store(current_thread(), relaxed);
    }
  }

  [[gnu::always_inline]] ~ContextScope() {
    if (!nested_) context_.calling_thread.store(0, std::memory_order_release);
    if (lock_) [[unlikely]]
      lock_->Leave();
  }

  ContextScope(const ContextScope&) = delete;
  ContextScope& operator=(const ContextScope&) = delete;

 private:
  void enter_slowly(Call& call);

  Context& context_;
  ID3D11Multithread* lock_ = nullptr;
  bool nested_ = false;
};

}  // namespace d3dsan::d3d11
