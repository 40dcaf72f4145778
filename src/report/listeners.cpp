#include "report/listeners.h"

#include <algorithm>

namespace d3dsan {

std::uint32_t Listeners::add(Callback callback, bool unfiltered) {
  std::scoped_lock lock(mutex_);
  unfiltered_count_ += unfiltered;
  return entries_.emplace_back(Entry{++last_cookie_, std::move(callback), unfiltered}).cookie;
}

bool Listeners::remove(std::uint32_t cookie) {
  std::scoped_lock lock(mutex_);
  const auto found =
      std::find_if(entries_.begin(), entries_.end(), [&](const Entry& entry) { return entry.cookie == cookie; });
  if (found == entries_.end()) return false;
  unfiltered_count_ -= found->unfiltered;
  entries_.erase(found);
  return true;
}

void Listeners::tell(const Tag& tag, const std::string& description, bool admitted) {
  if (!any()) return;
  std::scoped_lock lock(mutex_);
  const std::vector<Entry> entries = entries_;  // a callback may remove itself
  for (const Entry& entry : entries)
    if (admitted || entry.unfiltered) entry.callback(tag, description);
}

}  // namespace d3dsan
