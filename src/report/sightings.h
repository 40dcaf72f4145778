// Folds the repeats of a finding, by rule and call site.
#pragma once

#include <functional>

#include "report/outlet.h"

namespace d3dsan {

struct SightingKey {
  Id id;
  const void* site;
  const char* text;      // the format string, since one id covers many conditions
  std::uint32_t repeat;  // 1 for the second such message of one call, and so on

  bool operator==(const SightingKey&) const = default;
};

/// Returns how often the finding has now been seen. `announce` runs the first time only.
std::uint64_t count_sighting(SightingKey key, const std::function<Outlet::Counter*()>& announce);

}  // namespace d3dsan
