#include "report/reporter.h"

#include <algorithm>
#include <vector>

#include "report/delivery.h"
#include "report/outlet.h"
#include "report/sightings.h"

namespace d3dsan {
namespace {

// Debugger output costs an exception each, so without a debugger a repeating finding stops printing.
constexpr std::uint64_t printed_repeats = 100;

std::vector<const Subject*> distinct_subjects(std::span<const Subject* const> named) {
  std::vector<const Subject*> subjects;
  for (const Subject* subject : named)
    if (subject && std::find(subjects.begin(), subjects.end(), subject) == subjects.end()) subjects.push_back(subject);
  return subjects;
}

}  // namespace

bool Reporter::wants_info() const { return queue_of(api()).may_admit(Severity::Info); }

Api Reporter::api_of(const Rule& rule) const {
  const bool shared_with_d3d10 = rule.api == Api::D3D11 && api() == Api::D3D10;
  return rule.api == Api::Own || shared_with_d3d10 ? api() : rule.api;
}

Queue& Reporter::queue_of(Api api) const {
  return subject_ && api != Api::Dxgi ? subject_->messages() : process_queue(api);
}

void Reporter::emit(Id id, Severity severity, fmt::string_view text, fmt::format_args args,
                    std::span<const Subject* const> named) {
  ++messages_;
  if (severity <= Severity::Error) ++errors_;
  last_text_repeats_ = text.data() == last_text_ ? last_text_repeats_ + 1 : 0;
  last_text_ = text.data();

  const Rule& rule = rule_of(id);
  const Tag tag{rule.tag.category, severity, rule.tag.number};
  const Api api = api_of(rule);
  const bool is_finding = severity <= Severity::Warning && rule.status != Status::Notice;
  Queue& queue = queue_of(api);
  if (!queue.admit(tag)) {
    if (is_finding) outlet().count_filtered();
    return;
  }

  const std::string_view call = name_->text;
  std::string description = call.empty() ? std::string() : std::string(call) + ": ";
  const std::size_t prefix_length = description.size();
  description += fmt::vformat(text, args);
  const Message message{tag, api, std::make_shared<const std::string>(std::move(description))};
  const std::string_view id_name = rule.api == Api::Dxgi ? "" : rule.name;

  bool print = true;
  if (is_finding) {
    const std::uint64_t seen = count_sighting({id, site_, text.data(), last_text_repeats_}, [&] {
      return outlet().announce({.id = id,
                                .tag = tag,
                                .api = api,
                                .call = call,
                                .text = std::string_view(*message.description).substr(prefix_length),
                                .objects = distinct_subjects(named),
                                .site = site_,
                                .annotation_path = subject_ ? subject_->annotation_path() : std::string(),
                                .frame = frame_number});
    });
    print = seen <= printed_repeats || outlet().debugger_present();
  } else if (severity <= Severity::Warning) {
    outlet().note(output_line(message, id_name));
  }
  deliver(queue, message, id_name, print);
}

}  // namespace d3dsan
