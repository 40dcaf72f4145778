#include "support/portable/rule_check.h"

#include <algorithm>
#include <iostream>

namespace d3dsan::test {
namespace {

std::vector<MessageSource*>& message_sources() {
  static std::vector<MessageSource*> sources;
  return sources;
}

std::vector<Seen> take_all() {
  std::vector<Seen> all;
  for (MessageSource* source : message_sources())
    for (Seen& seen : source->take()) all.push_back(std::move(seen));
  return all;
}

void fail_with_messages(Place place, std::string complaint, const std::vector<Seen>& messages) {
  for (const Seen& seen : messages) complaint += "\n    #" + std::to_string(seen.tag.number) + " " + seen.text;
  ADD_FAIL_CHECK_AT(place.file, place.line, complaint);
}

bool check_none(Place place, const Action& action, const std::function<bool(const Seen&)>& also_unwanted) {
  std::vector<Seen> messages = messages_of(action);
  std::erase_if(messages,
                [&](const Seen& seen) { return seen.tag.severity > Severity::Warning && !also_unwanted(seen); });
  if (!messages.empty()) fail_with_messages(place, "a legal call raised:", messages);
  return messages.empty();
}

}  // namespace

bool Seen::is(Id id) const {
  const Rule& rule = rule_of(id);
  return tag.number == rule.tag.number && (rule.api == Api::Own || rule.api == (api == Api::D3D10 ? Api::D3D11 : api));
}

MessageSource::MessageSource() { message_sources().push_back(this); }

MessageSource::~MessageSource() { std::erase(message_sources(), this); }

std::vector<Seen> messages_of(const Action& action) {
  REQUIRE_FALSE(message_sources().empty());
  take_all();
  action();
  return take_all();
}

std::string check_raises(Place place, Id id, const Action& action) {
  const std::vector<Seen> messages = messages_of(action);
  const auto found = std::find_if(messages.begin(), messages.end(), [&](const Seen& seen) { return seen.is(id); });
  if (found != messages.end()) return found->text;
  fail_with_messages(place, std::string("expected ") + rule_of(id).name + ", but got:", messages);
  return {};
}

bool check_silent(Place place, const Action& action) {
  return check_none(place, action, [](const Seen&) { return false; });
}

void check_rule(Place place, Id id, const Action& wrong, const Action& legal) {
  const bool fired = !check_raises(place, id, wrong).empty();
  const bool silent = check_none(place, legal, [&](const Seen& seen) { return seen.is(id); });
  if (fired && silent) std::cout << "\n@rule " << static_cast<unsigned>(id) << std::endl;
}

void note_skip(const std::string& reason) { std::cout << "\n@skip " << reason << std::endl; }

}  // namespace d3dsan::test
