// From a call to the Direct3D 12 records.
#pragma once

#include "com/wrap/hook.h"
#include "d3d12/model/command_list.h"
#include "sdk/d3d12_api.h"

namespace d3dsan::d3d12 {

inline Device& device_of(const Call& call) { return static_cast<Device&>(*call.device()); }
inline CommandList& list_of(const Call& call) { return call.object<CommandList>(); }

/// Takes a rule's verdict.
inline void forward_if(Call& call, bool safe) {
  if (!safe) [[unlikely]]
    call.drop();
}

/// For a pointer that may be null, but not point into the null page. Returns whether the call goes on.
inline bool require_or_null(Call& call, const void* pointer, unsigned position, const char* name) {
  return pointer ? call.require(pointer, position, name) : !call.dropped();
}

/// The same for a description, whose every byte must be readable.
template <class Desc>
bool readable_or_null(Call& call, const Desc* desc, unsigned position, const char* name) {
  return desc ? call.require_readable(desc, sizeof *desc, position, name) : !call.dropped();
}

inline void report_unsupported(Call& call, const char* what) {
  call(Id::D3DSAN_UNSUPPORTED_REQUEST, "d3dsan does not do {}. Its other checks go on.", what);
}

}  // namespace d3dsan::d3d12
