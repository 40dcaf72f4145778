// Each thread's last calls, for the report of a crash.
#pragma once

#include <windows.h>

#include <cstddef>
#include <cstdint>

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

struct alignas(64) CallRing {
  static constexpr std::uint32_t length = 16;
  RecentCall calls[length];
  std::uint32_t written;
};

/// Indexed by thread id, since MinGW's thread_local costs a call. Two threads meet only if their ids are 4096 apart.
inline constexpr std::uint32_t call_ring_count = 1024;
inline CallRing call_rings[call_ring_count];

[[gnu::always_inline]] inline CallRing& calls_of(std::uint32_t thread) {
  return call_rings[thread / 4 % call_ring_count];
}

[[gnu::always_inline]] inline void note_call(const char* name, const void* site,
                                             std::uint32_t thread = current_thread()) {
  CallRing& ring = calls_of(thread);
  RecentCall& call = ring.calls[ring.written++ % CallRing::length];
  call.name = name;
  call.site = site;
}

}  // namespace d3dsan
