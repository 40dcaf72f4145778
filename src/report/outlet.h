// Where messages leave the process. The layer installs one that reaches the debugger and the launcher.
#pragma once

#include <atomic>
#include <span>
#include <string>
#include <string_view>

#include "report/catalogue.h"
#include "report/subject.h"

namespace d3dsan {

/// A mistake, as it looked the first time that it was seen at its call site.
struct Finding {
  Id id;
  Tag tag;
  Api api;
  std::string_view call;
  std::string_view text;
  std::span<const Subject* const> objects;
  const void* site;
  std::string annotation_path;
  std::uint64_t frame;
};

/// The base class drops everything, which suits the unit tests.
class Outlet {
 public:
  using Counter = std::atomic<std::uint64_t>;

  virtual ~Outlet() = default;

  /// The calling thread's stack, from the program's frame that returns to `site` outwards.
  virtual StackId capture_stack(const void* /*site*/) { return 0; }
  /// Returns the counter, at 0, that each sighting raises, or null to have none kept.
  virtual Counter* announce(const Finding& /*finding*/) { return nullptr; }
  /// A mistake that the program's own storage filter denied.
  virtual void count_filtered() {}
  /// A line that the program asked for and that is no finding, such as one of a live-object report.
  virtual void note(std::string_view /*line*/) {}

  virtual void debug_output(const std::string& /*line*/) {}
  virtual bool debugger_present() { return false; }
  virtual void interrupt(const Tag& /*tag*/) {}
};

Outlet& outlet();
void set_outlet(Outlet& replacement);

/// Frames presented so far.
inline std::atomic<std::uint64_t> frame_number;

}  // namespace d3dsan
