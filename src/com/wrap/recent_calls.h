// Each thread's last calls, for the report of a crash.
#pragma once

#include <windows.h>

#include <cstddef>
#include <cstdint>
#include <iterator>

namespace d3dsan {

/// GetCurrentThreadId without the call.
[[gnu::always_inline]] inline std::uint32_t current_thread() {
  constexpr std::size_t thread_id_word = 9;
  return static_cast<std::uint32_t>(reinterpret_cast<const std::uintptr_t*>(NtCurrentTeb())[thread_id_word]);
}

struct RecentCall {
  const char* name;
  const void* site;
};

/// Every call passes here, so the sizes are those that take the fewest instructions.
struct alignas(512) CallRing {
  static constexpr std::uint32_t length = 16;
  RecentCall calls[length];
  std::size_t bytes_written;

  RecentCall& oldest() {
    return *reinterpret_cast<RecentCall*>(reinterpret_cast<char*>(calls) + bytes_written % sizeof calls);
  }
};

/// Indexed by thread id, since MinGW's thread_local costs a call. Two threads meet only if their ids are 4096 apart.
inline CallRing call_rings[1024];

[[gnu::always_inline]] inline CallRing& calls_of(std::uint32_t thread) {
  CallRing* ring = &call_rings[thread / 4 % std::size(call_rings)];
  asm("" : "+r"(ring));  // or GCC works the address out again for each member
  return *ring;
}

[[gnu::always_inline]] inline void note_call(const char* name, const void* site,
                                             std::uint32_t thread = current_thread()) {
  CallRing& ring = calls_of(thread);
  RecentCall& call = ring.oldest();
  ring.bytes_written += sizeof call;
  call.name = name;
  call.site = site;
}

}  // namespace d3dsan
