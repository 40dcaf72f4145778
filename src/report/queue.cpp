#include "report/queue.h"

#include <algorithm>
#include <array>
#include <utility>

namespace d3dsan {
namespace {

std::atomic<std::uint64_t> last_message_sequence;

}  // namespace

QueueSettings::QueueSettings() { storage.push({.deny = {.severities = {Severity::Info}}}); }

bool Queue::admit(const Tag& tag) {
  const auto passes = [&](const QueueSettings& settings) { return settings.storage.passes(tag); };
  const bool admitted =
      may_admit(tag.severity) && (denies_only_severities_.load(std::memory_order_relaxed) || read_settings(passes));
  if (!admitted) denied_.fetch_add(1, std::memory_order_relaxed);
  return admitted;
}

Queue::Handling Queue::store(Message message, bool may_print) {
  const Tag tag = message.tag;
  std::scoped_lock lock(mutex_);
  ++allowed_;
  message.sequence = ++last_message_sequence;
  const bool interrupt = settings_.break_severities.contains(tag.severity) ||
                         settings_.break_categories.contains(tag.category) ||
                         settings_.break_numbers.contains(tag.number);
  Handling handling{.print = !settings_.muted && (may_print || interrupt), .interrupt = interrupt};
  if (handling.print || listeners.any()) handling.description = message.description;
  messages_.push_back(std::move(message));
  if (settings_.retrieval.passes(tag)) retrievable_.push_back(&messages_.back());
  discard_beyond_limit();
  return handling;
}

std::optional<Message> Queue::retrieve(std::uint64_t index) {
  std::scoped_lock lock(mutex_);
  if (index >= retrievable_.size()) return std::nullopt;
  return *retrievable_[index];
}

std::uint64_t Queue::retrievable_count() {
  std::scoped_lock lock(mutex_);
  return retrievable_.size();
}

QueueCounts Queue::counts() const {
  std::scoped_lock lock(mutex_);
  return {.allowed = allowed_, .denied = denied_, .discarded = discarded_, .stored = messages_.size()};
}

void Queue::clear() {
  std::scoped_lock lock(mutex_);
  messages_.clear();
  retrievable_.clear();
}

void Queue::take_over(Queue& other) {
  std::scoped_lock lock(mutex_, other.mutex_);
  allowed_ += std::exchange(other.allowed_, 0);
  discarded_ += std::exchange(other.discarded_, 0);
  denied_ += other.denied_.exchange(0);
  if (other.messages_.empty()) return;

  const auto by_sequence = [](const Message& left, const Message& right) { return left.sequence < right.sequence; };
  std::deque<Message> merged;
  std::merge(messages_.begin(), messages_.end(), other.messages_.begin(), other.messages_.end(),
             std::back_inserter(merged), by_sequence);
  messages_ = std::move(merged);
  other.messages_.clear();
  other.retrievable_.clear();
  index_retrievable();
  discard_beyond_limit();
}

void Queue::settings_changed() {
  const Filter storage = settings_.storage.top();
  unsigned denied = 0;
  bool all_known = true;
  for (const Severity severity : storage.deny.severities) {
    if (static_cast<unsigned>(severity) < severity_count)
      denied |= 1U << static_cast<unsigned>(severity);
    else
      all_known = false;
  }
  denied_severities_ = denied;
  denies_only_severities_ = all_known && storage == Filter{.deny = {.severities = storage.deny.severities}};

  if (settings_.retrieval.top() != indexed_filter_) index_retrievable();
  discard_beyond_limit();
}

void Queue::index_retrievable() {
  indexed_filter_ = settings_.retrieval.top();
  retrievable_.clear();
  for (const Message& message : messages_)
    if (indexed_filter_.passes(message.tag)) retrievable_.push_back(&message);
}

void Queue::discard_beyond_limit() {
  for (; messages_.size() > settings_.count_limit; ++discarded_) {
    if (!retrievable_.empty() && retrievable_.front() == &messages_.front()) retrievable_.pop_front();
    messages_.pop_front();
  }
}

Queue& process_queue(Api api) {
  // Never destroyed: objects are released, and report, until the process is gone.
  static auto& queues = *new std::array<Queue, static_cast<std::size_t>(Api::Own) + 1>;
  return queues.at(static_cast<std::size_t>(api));
}

}  // namespace d3dsan
