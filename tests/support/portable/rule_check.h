// The two-test rule: an id counts only where one test fires it and a just-legal one stays silent.
#pragma once

#include <doctest/doctest.h>

#include <functional>
#include <string>
#include <vector>

#include "report/catalogue.h"

namespace d3dsan::test {

struct Seen {
  Api api;
  Tag tag;
  std::string text;

  bool is(Id id) const;
};

/// While one exists, the checks below read its messages.
class MessageSource {
 public:
  MessageSource();
  virtual ~MessageSource();
  MessageSource(const MessageSource&) = delete;
  MessageSource& operator=(const MessageSource&) = delete;

  /// Returns the stored messages, and clears them.
  virtual std::vector<Seen> take() = 0;
};

using Action = std::function<void()>;

/// What an action raises, INFO included.
std::vector<Seen> messages_of(const Action& action);

struct Place {
  const char* file;
  int line;
};

/// Returns the text of the first message with that id, or nothing after failing the test.
std::string check_raises(Place place, Id id, const Action& action);
bool check_silent(Place place, const Action& action);
void check_rule(Place place, Id id, const Action& wrong, const Action& legal);

void note_skip(const std::string& reason);

}  // namespace d3dsan::test

/// CHECK_RULE(Id::X, [&] { wrong; }, [&] { just legal; }): the first must raise the id, and the second neither it nor
/// any warning or error. The run counts the id as covered.
#define CHECK_RULE(...) ::d3dsan::test::check_rule({__FILE__, __LINE__}, __VA_ARGS__)
/// CHECK_RAISES(Id::X, [&] { ... }) gives the message's text.
#define CHECK_RAISES(...) ::d3dsan::test::check_raises({__FILE__, __LINE__}, __VA_ARGS__)
/// No warning or error.
#define CHECK_SILENT(...) ::d3dsan::test::check_silent({__FILE__, __LINE__}, __VA_ARGS__)
/// Ends the test case as skipped.
#define SKIP_UNLESS(condition, reason) \
  if (!(condition)) return ::d3dsan::test::note_skip(reason)
