// How the layer talks to the launcher. Each process leaves two files in the channel's folder:
//
//   NAME.events   JSON Lines, each with a "kind", appended as things happen
//   NAME.counts   64-bit counters, mapped into the process, that count the repeats of its findings
//
// Nothing waits in the process's memory, so a crash or TerminateProcess loses nothing.
#pragma once

#include <cstdint>

namespace d3dsan::channel {

inline constexpr const char* events_extension = ".events";
inline constexpr const char* counts_extension = ".counts";

inline constexpr std::uint32_t counter_count = 65'536;
/// Counts the mistakes that the program's storage filter denied. Findings have the later ones.
inline constexpr std::uint32_t filtered_counter = 0;

namespace kind {
inline constexpr const char* module = "module";  // comes before the first stack that lies in it
inline constexpr const char* stack = "stack";    // comes before the first event that names it
inline constexpr const char* device = "device";  // the process has made its first one
inline constexpr const char* finding = "finding";
inline constexpr const char* resumed = "resumed";  // the program recovered from its last crash
inline constexpr const char* note = "note";
}  // namespace kind

}  // namespace d3dsan::channel
