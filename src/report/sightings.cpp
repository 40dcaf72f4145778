#include "report/sightings.h"

#include <fmt/format.h>

#include <algorithm>
#include <cstring>
#include <mutex>
#include <unordered_map>

namespace d3dsan {
namespace {

// Past these limits findings fold more coarsely, so memory stays bounded and every sighting is still counted.
constexpr std::size_t max_distinct_findings = 50'000;
constexpr std::uint32_t max_repeats_in_call = 15;

constexpr std::size_t remembered_messages = 16'384;
constexpr std::size_t longest_remembered_text = 1024;

struct SiteKey {
  Id id;
  Severity severity;
  const void* site;
  const char* format;  // since one id covers many conditions
  std::uint32_t repeat;

  bool operator==(const SiteKey&) const = default;
};

struct SiteHash {
  std::size_t operator()(const SiteKey& key) const {
    return reinterpret_cast<std::uintptr_t>(key.site) * 31 + reinterpret_cast<std::uintptr_t>(key.format) + key.repeat;
  }
};

struct Tally {
  std::uint64_t count = 0;
  Outlet::Counter* shared_count = nullptr;
};

struct Site {
  std::uint64_t count = 0;
  std::unordered_map<std::size_t, Tally> by_names;
};

/// Bytes that are equal only for two messages with one text and one call site.
class Fingerprint {
 public:
  explicit Fingerprint(const RawMessage& message) {
    add(message.id, message.severity, message.call, message.site, message.repeat, message.format.data());
    for (std::size_t index = 0; index < message.subjects.size(); ++index) {
      if (const Subject* subject = message.subjects[index])
        add(subject->type_label(), subject->serial, subject->name_version());
      else
        fmt::visit_format_arg(*this, message.arguments.get(static_cast<int>(index)));
    }
  }

  std::string_view bytes() const { return {bytes_.data(), bytes_.size()}; }

  void operator()(auto number) { add(number); }
  void operator()(const char* text) { (*this)(fmt::string_view(text)); }
  void operator()(fmt::string_view text) {
    bytes_.append(text);
    add(text.size());
  }
  /// Only its formatter knows what such a value depends on.
  void operator()(fmt::basic_format_arg<fmt::format_context>::handle custom) {
    fmt::format_parse_context no_options({});
    fmt::format_context context(fmt::appender(bytes_), {});
    custom.format(no_options, context);
    add(bytes_.size());
  }

 private:
  template <class... Values>
  void add(const Values&... values) {
    const std::size_t start = bytes_.size();
    bytes_.resize(start + (sizeof values + ...));
    char* end = bytes_.data() + start;
    ((std::memcpy(end, &values, sizeof values), end += sizeof values), ...);
  }

  fmt::memory_buffer bytes_;
};

struct Remembered {
  std::string fingerprint;
  std::shared_ptr<const std::string> description;
  Site* site = nullptr;
  Tally* tally = nullptr;
};

std::size_t hash_of_names(std::span<const Subject* const> subjects) {
  std::size_t hash = 0;
  for (const Subject* subject : subjects)
    if (subject && subject->name_version() != 0) hash = hash * 31 + std::hash<std::string>()(subject->name());
  return hash;
}

class Sightings {
 public:
  Sighting count(const RawMessage& message, const Announce& announce) {
    const Fingerprint fingerprint(message);
    const std::size_t place = std::hash<std::string_view>()(fingerprint.bytes()) % remembered_messages;
    std::scoped_lock lock(mutex_);
    Remembered& known = remembered_[place];
    if (known.fingerprint == fingerprint.bytes()) return raise(*known.site, *known.tally, known.description);

    auto description = message.description();
    const auto [site, tally] = find(message);
    if (tally->count == 0) tally->shared_count = announce(*description, condition_of(message));
    if (description->size() <= longest_remembered_text) {
      known.fingerprint = fingerprint.bytes();
      known.description = description;
      known.site = site;
      known.tally = tally;
    }
    return raise(*site, *tally, std::move(description));
  }

 private:
  static Sighting raise(Site& site, Tally& tally, std::shared_ptr<const std::string> description) {
    ++tally.count;
    if (tally.shared_count) tally.shared_count->store(tally.count, std::memory_order_relaxed);
    return {std::move(description), ++site.count};
  }

  static std::string condition_of(const RawMessage& message) {
    return fmt::format("{} {}", std::min(message.repeat, max_repeats_in_call), message.format);
  }

  std::pair<Site*, Tally*> find(const RawMessage& message) {
    const bool full = distinct_ >= max_distinct_findings;
    SiteKey key{message.id, message.severity, message.site, message.format.data(),
                std::min(message.repeat, max_repeats_in_call)};
    if (full && !sites_.contains(key)) key = {.id = key.id, .severity = key.severity, .format = key.format};
    Site& site = sites_[key];
    std::size_t names = hash_of_names(message.subjects);
    if ((full || site.by_names.size() >= max_names_per_site) && !site.by_names.contains(names)) names = SIZE_MAX;
    const auto [tally, is_new] = site.by_names.try_emplace(names);
    distinct_ += is_new;
    return {&site, &tally->second};
  }

  std::mutex mutex_;
  std::unordered_map<SiteKey, Site, SiteHash> sites_;
  std::size_t distinct_ = 0;
  std::vector<Remembered> remembered_{remembered_messages};
};

}  // namespace

std::shared_ptr<const std::string> RawMessage::description() const {
  fmt::memory_buffer text;
  if (*call) {
    text.append(std::string_view(call));
    text.append(std::string_view(": "));
  }
  fmt::vformat_to(fmt::appender(text), format, arguments);
  return std::make_shared<const std::string>(text.data(), text.size());
}

Sighting count_sighting(const RawMessage& message, const Announce& announce) {
  static auto& sightings = *new Sightings;
  return sightings.count(message, announce);
}

}  // namespace d3dsan
