// A Direct3D 12 rule that returns a bool tells whether the runtime can survive the call.
#pragma once

#include "report/reporter.h"

namespace d3dsan::d3d12 {

/// Reports a mistake that would crash the runtime, or corrupt its memory, and returns false.
template <class... Args>
[[gnu::cold]] bool refuse(Reporter& report, Id id, fmt::format_string<const Args&...> text, const Args&... args) {
  report(id, text, args...);
  return false;
}

/// Whether `count` things from `first` lie within `total`, without overflow.
constexpr bool fits(std::uint64_t first, std::uint64_t count, std::uint64_t total) {
  return first <= total && count <= total - first;
}

/// An enumeration's value, which may be none of its enumerators.
template <class Enum>
constexpr unsigned raw(const Enum& value) {
  return static_cast<unsigned>(value);
}

}  // namespace d3dsan::d3d12
