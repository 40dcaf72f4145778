// A finding as the user gets it.
#pragma once

#include <string>
#include <vector>

#include "cli/report/stack.h"
#include "report/catalogue.h"

namespace d3dsan::cli {

struct NamedObject {
  std::string type;
  std::uint32_t serial;
  std::string name;
  std::string label;  // as the text has it
  Stack created;
  Stack released;  // empty while the program holds it
};

/// An AddRef or Release of a leaked object, or a call before a crash.
struct HistoryStep {
  std::string what;
  Stack stack;
  std::uint64_t count;
};

struct Finding {
  Id id;
  Api api;
  Severity severity;
  std::string line;  // in Microsoft's layout
  std::string call;
  std::string text;
  std::vector<NamedObject> objects;
  Stack stack;
  std::string annotations;
  std::uint64_t frame;
  std::vector<HistoryStep> history;
  /// Equal for the repeats of one finding, whichever process or object they are about.
  std::string identity;

  std::uint64_t count = 1;
  std::vector<std::string> other_names;  // of the objects in its repeats

  const Rule& rule() const { return rule_of(id); }
  bool is_leak() const { return id == Id::D3DSAN_LEAKED_OBJECT; }
  bool is_crash() const { return id == Id::D3DSAN_PROGRAM_CRASHED; }
  /// The system DLL that made the call; empty if the program did.
  std::string_view made_by() const {
    return !stack.empty() && stack.front().system && !is_crash() ? stack.front().module : "";
  }
};

struct Event;
class EventReader;

Finding read_finding(const Event& event, EventReader& reader);

}  // namespace d3dsan::cli
