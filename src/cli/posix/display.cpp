#include "cli/posix/display.h"

#include <unistd.h>

#include <csignal>
#include <fstream>
#include <stdexcept>

namespace d3dsan::cli {
namespace {

constexpr const char* owner_variable = "D3DSAN_DISPLAY_OWNER";

bool has_entry(const std::filesystem::path& file, const std::string& wanted, char separator) {
  std::ifstream entries(file);
  for (std::string entry; std::getline(entries, entry, separator);)
    if (entry == wanted) return true;
  return false;
}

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
  environment_ = {{"DISPLAY", ':' + *number}, {owner_variable, std::to_string(getpid())}};
}

/// Wine's desktop process lingers for a second after the program. It cannot survive its display, and would say so on
/// the user's terminal.
VirtualDisplay::~VirtualDisplay() {
  const std::string mark = std::string(owner_variable) + '=' + environment_.at(owner_variable);
  std::error_code ignored;
  for (const auto& process : std::filesystem::directory_iterator("/proc", ignored))
    if (has_entry(process.path() / "comm", "explorer.exe", '\n') && has_entry(process.path() / "environ", mark, '\0'))
      kill(std::stoi(process.path().filename()), SIGKILL);
}

}  // namespace d3dsan::cli
