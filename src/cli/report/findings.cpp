#include "cli/report/findings.h"

#include <fmt/core.h>

#include <algorithm>
#include <variant>

#include "channel/protocol.h"
#include "cli/command.h"
#include "cli/report/layout.h"

namespace d3dsan::cli {
namespace {

constexpr auto reading_interval = std::chrono::milliseconds(100);
// Findings are printed in batches, since each batch starts the symbolizer.
constexpr auto longest_hold = std::chrono::seconds(3);
constexpr auto shortest_hold = std::chrono::seconds(2);
constexpr std::size_t max_other_names = 256;

void add_names_of_repeat(Finding& first, const Finding& repeat) {
  for (const NamedObject& object : repeat.objects) {
    std::vector<std::string>& names = first.other_names;
    const auto has_the_name = [&](const NamedObject& known) { return known.name == object.name; };
    if (!object.name.empty() && names.size() < max_other_names &&
        std::none_of(first.objects.begin(), first.objects.end(), has_the_name) &&
        std::find(names.begin(), names.end(), object.name) == names.end())
      names.push_back(object.name);
  }
  if (first.history.empty() && !repeat.history.empty()) {
    first.history = repeat.history;
    if (!repeat.objects.empty()) first.history.insert(first.history.begin(), {"of " + repeat.objects[0].label, {}, 1});
  }
}

}  // namespace

void Findings::poll() {
  const auto now = Clock::now();
  if (now < next_reading_) return;
  next_reading_ = now + reading_interval;
  receive();
  if (!held_.empty() && held_.front().arrival <= now - longest_hold) release_until(now - shortest_hold);
}

void Findings::finish() {
  receive();
  for (auto& [process, crash] : crashes_) held_.push_back({std::move(crash), Clock::now()});
  release_until(Clock::time_point::max());
  for (std::size_t index = 0; index < findings_.size(); ++index) update_count(index);
}

void Findings::receive() {
  namespace kind = channel::kind;
  for (Event& event : reader_.take({kind::device, kind::finding, kind::resumed, kind::note})) {
    if (event.kind == kind::device)
      saw_device_ = true;
    else if (event.kind == kind::resumed)
      crashes_.erase(event.process);
    else if (event.kind == kind::finding && event.fields.at("rule") == Id::D3DSAN_PROGRAM_CRASHED)
      crashes_[event.process] = event;
    else
      held_.push_back({std::move(event), Clock::now()});
  }
}

// All are folded before any is printed, so that a count includes the repeats that came as events of their own.
void Findings::release_until(Clock::time_point arrival) {
  std::vector<std::variant<std::size_t, std::string>> output;
  for (; !held_.empty() && held_.front().arrival <= arrival; held_.pop_front()) {
    const Event& event = held_.front().event;
    if (event.kind == channel::kind::note)
      output.emplace_back(event.fields.at("line").get<std::string>());
    else if (const auto index = fold(event))
      output.emplace_back(*index);
  }
  for (const auto& item : output) {
    if (const auto* index = std::get_if<std::size_t>(&item)) {
      update_count(*index);
      countings_[*index].printed = findings_[*index].count;
      print_finding(findings_[*index]);
    } else {
      print_line(std::get<std::string>(item));
    }
  }
}

std::optional<std::size_t> Findings::fold(const Event& event) {
  Finding finding = read_finding(event, reader_);
  if (suppressions_.mutes(finding)) return std::nullopt;
  const auto [known, is_new] = by_identity_.try_emplace(finding.identity, findings_.size());
  const std::size_t index = known->second;
  if (is_new) {
    findings_.push_back(std::move(finding));
    countings_.emplace_back();
  } else {
    add_names_of_repeat(findings_[index], finding);
  }
  countings_[index].counters.emplace_back(event.process, event.fields.at("counter"));
  return is_new ? std::optional(index) : std::nullopt;
}

void Findings::update_count(std::size_t index) {
  std::uint64_t& count = findings_[index].count = 0;
  for (const auto& [process, counter] : countings_[index].counters)
    count += std::max<std::uint64_t>(1, reader_.counter(process, counter));
}

std::string Findings::totals() const {
  std::uint64_t errors = 0;
  std::uint64_t warnings = 0;
  std::uint64_t of_system = 0;
  std::uint64_t messages = 0;
  for (const Finding& finding : findings_) {
    ++(!finding.made_by().empty() ? of_system : finding.severity == Severity::Warning ? warnings : errors);
    messages += finding.count;
  }
  std::string text = counted(errors, "error") + ", " + counted(warnings, "warning");
  if (of_system > 0) text += ", and " + counted(of_system, "finding") + " in calls by system DLLs";
  if (messages > findings_.size()) text += " (" + counted(messages, "message") + " with the repeats)";
  return text;
}

std::vector<std::string> Findings::summary() const {
  std::vector<std::string> lines;
  std::uint64_t filtered = 0;
  for (const std::string& process : reader_.processes())
    filtered += reader_.counter(process, channel::filtered_counter);

  if (reader_.processes().empty())
    lines.emplace_back("the layer was never loaded, so nothing was checked");
  else if (!saw_device_ && findings_.empty())
    lines.emplace_back("the program created no device of Direct3D 10, 11 or 12, so nothing was checked");
  if (reader_.damaged_events() > 0)
    lines.push_back(counted(reader_.damaged_events(), "message") + " arrived damaged; is the temporary folder full?");
  if (const std::string& tool = reader_.symbolizer().missing_tool(); !tool.empty())
    lines.push_back(fmt::format("source lines need {}: install LLVM, or set LLVM_SYMBOLIZER_PATH", tool));
  if (filtered > 0)
    lines.push_back("the program's own storage filter denied " + counted(filtered, "message") + " about mistakes");
  for (const std::string& place : suppressions_.unused_entries()) lines.push_back(place + ": unused suppression");
  if (suppressions_.muted_count() > 0) lines.push_back(counted(suppressions_.muted_count(), "finding") + " suppressed");
  if (!findings_.empty()) lines.push_back(totals());
  return lines;
}

std::vector<std::string> Findings::late_counts() const {
  std::vector<std::string> lines;
  for (std::size_t index = 0; const Finding& finding : findings_)
    if (finding.count > countings_[index++].printed)
      lines.push_back(fmt::format("#{}{} came {} in all", finding.rule().tag.number,
                                  finding.stack.empty() ? "" : " at " + place_of(*call_site(finding.stack)),
                                  counted(finding.count, "time")));
  return lines;
}

}  // namespace d3dsan::cli
