#include "cli/posix/display.h"

#include <fcntl.h>
#include <unistd.h>

#include <array>
#include <csignal>
#include <stdexcept>

namespace d3dsan::cli {

bool has_display() { return !environment_value("DISPLAY").empty() || !environment_value("WAYLAND_DISPLAY").empty(); }

VirtualDisplay::VirtualDisplay() {
  const auto xvfb = find_executable("Xvfb");
  if (!xvfb) throw std::runtime_error("there is no display, and Xvfb is not installed: install xvfb or set DISPLAY");
  std::array<int, 2> ends{};
  if (pipe2(ends.data(), O_CLOEXEC) != 0) throw std::runtime_error("cannot make a pipe for Xvfb");

  // Xvfb picks a free number and prints it when ready. With RANDR it reports 0 Hz, which DXVK divides by.
  server_.emplace(Arguments{*xvfb, "-displayfd", "1", "-screen", "0", "1920x1080x24", "-nolisten", "tcp", "-noreset",
                            "-extension", "RANDR"},
                  Process::Options{.ending_signal = SIGTERM, .output = ends[1]});
  close(ends[1]);
  char letter = 0;
  while (read(ends[0], &letter, 1) == 1 && letter != '\n') name_ += letter;
  close(ends[0]);
  if (letter != '\n') throw std::runtime_error("there is no display, and Xvfb failed to start");
}

}  // namespace d3dsan::cli
