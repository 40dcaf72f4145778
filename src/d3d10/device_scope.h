#pragma once

#include "d3d11/wrap/context_scope.h"

namespace d3dsan::d3d10 {

/// These Direct3D 10 calls all work on the device's immediate context.
D3DSAN_GUARD("ID3D10Device::[IVGPSRO][ASOM][SG]et*", "ID3D10Device::Draw*", "ID3D10Device::Clear*",
             "ID3D10Device::Copy*", "ID3D10Device::?etPredication", "ID3D10Device::UpdateSubresource",
             "ID3D10Device::GenerateMips", "ID3D10Device::ResolveSubresource", "ID3D10Device::Flush", "ID3D10*::Map",
             "ID3D10*::Unmap", "ID3D10Asynchronous::Begin", "ID3D10Asynchronous::End", "ID3D10Asynchronous::GetData")
class DeviceScope : public d3d11::ContextScope {
 public:
  /// A Direct3D 10 device is locked unless it asked not to be, so this one also takes the lock.
  class Shortcut : public d3d11::UsualCall {
   public:
    [[gnu::always_inline]] Shortcut(Object& called, std::uint32_t thread)
        : UsualCall(*static_cast<d3d11::Device&>(called.owner() ? *called.owner() : called).immediate_context, called),
          lock_(context.cautions.load(std::memory_order_relaxed) == d3d11::Context::Locked
                    ? static_cast<ID3D11Multithread*>(context.runtime_lock())
                    : nullptr),
          claimed_(!lock_ && claim(thread)) {
      if (lock_) lock_->Enter();
    }
    [[gnu::always_inline]] ~Shortcut() {
      if (lock_) lock_->Leave();
      if (claimed_) give_up_claim();
    }

    bool is_open() const { return lock_ || claimed_; }

   private:
    ID3D11Multithread* const lock_;
    const bool claimed_;
  };

  [[gnu::always_inline]] explicit DeviceScope(Call& call)
      : ContextScope(call, *d3d11::device_of(call).immediate_context) {}
};

}  // namespace d3dsan::d3d10
