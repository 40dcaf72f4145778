// Gathers a run's findings from all its processes, folds them, and prints each once.
#pragma once

#include <chrono>
#include <deque>
#include <map>
#include <unordered_map>

#include "cli/report/event_reader.h"
#include "cli/report/suppressions.h"

namespace d3dsan::cli {

class Findings {
 public:
  Findings(const std::filesystem::path& channel, const std::filesystem::path& suppressions)
      : reader_(channel), suppressions_(suppressions) {}

  /// Prints what has waited long enough to have a telling count.
  void poll();
  /// Prints the rest, and brings every count up to date.
  void finish();

  const std::vector<Finding>& all() const { return findings_; }
  /// How the run went, in a few lines; none if it was clean.
  std::vector<std::string> summary() const;
  /// The final counts of the findings that went on after they were printed.
  std::vector<std::string> late_counts() const;

 private:
  using Clock = std::chrono::steady_clock;

  struct Held {
    Event event;
    Clock::time_point arrival;
  };
  struct Counting {
    std::vector<std::pair<std::string, std::uint32_t>> counters;  // process and index
    std::uint64_t printed = 0;
  };

  void receive();
  void release_until(Clock::time_point arrival);
  /// Returns its index if it is new and not muted.
  std::optional<std::size_t> fold(const Event& event);
  void update_count(std::size_t index);
  std::string totals() const;

  EventReader reader_;
  Suppressions suppressions_;
  Clock::time_point next_reading_;
  std::deque<Held> held_;
  std::map<std::string, Event> crashes_;  // by process; one may yet recover
  bool saw_device_ = false;

  std::vector<Finding> findings_;
  std::vector<Counting> countings_;  // for each finding
  std::unordered_map<std::string, std::size_t> by_identity_;
};

}  // namespace d3dsan::cli
