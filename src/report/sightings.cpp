#include "report/sightings.h"

#include <algorithm>
#include <mutex>
#include <unordered_map>

namespace d3dsan {
namespace {

// Past these limits findings fold more coarsely, so memory stays bounded and every sighting is still counted.
constexpr std::size_t max_distinct_findings = 50'000;
constexpr std::uint32_t max_repeats_in_call = 15;

struct SightingHash {
  std::size_t operator()(const SightingKey& key) const {
    return reinterpret_cast<std::uintptr_t>(key.site) * 31 + reinterpret_cast<std::uintptr_t>(key.text) + key.repeat;
  }
};

struct Sighting {
  std::uint64_t count = 0;
  Outlet::Counter* shared_count = nullptr;
};

}  // namespace

std::uint64_t count_sighting(SightingKey key, const std::function<Outlet::Counter*()>& announce) {
  static std::mutex mutex;
  static auto& sightings = *new std::unordered_map<SightingKey, Sighting, SightingHash>;

  key.repeat = std::min(key.repeat, max_repeats_in_call);
  std::scoped_lock lock(mutex);
  if (sightings.size() >= max_distinct_findings && !sightings.contains(key)) key = {.id = key.id, .text = key.text};
  Sighting& sighting = sightings[key];
  if (++sighting.count == 1) sighting.shared_count = announce();
  if (sighting.shared_count) sighting.shared_count->store(sighting.count, std::memory_order_relaxed);
  return sighting.count;
}

}  // namespace d3dsan
