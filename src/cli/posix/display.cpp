#include "cli/posix/display.h"

#include <stdexcept>

namespace d3dsan::cli {
namespace {

/// Xvfb picks a free number and prints it when ready. With RANDR it reports 0 Hz, which DXVK divides by.
Arguments xvfb_command() {
  const auto xvfb = find_executable("Xvfb");
  if (!xvfb) throw std::runtime_error("there is no display, and Xvfb is not installed: install xvfb or set DISPLAY");
  return {*xvfb,       "-displayfd", "1",        "-screen",    "0",    "1920x1080x24",
          "-nolisten", "tcp",        "-noreset", "-extension", "RANDR"};
}

}  // namespace

bool has_display() { return !environment_value("DISPLAY").empty() || !environment_value("WAYLAND_DISPLAY").empty(); }

VirtualDisplay::VirtualDisplay() : server_(xvfb_command()) {
  const auto number = server_.read_line();
  if (!number) throw std::runtime_error("there is no display, and Xvfb failed to start");
  name_ = ':' + *number;
}

}  // namespace d3dsan::cli
