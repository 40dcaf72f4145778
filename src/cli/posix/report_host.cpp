#include "cli/report/report_host.h"

#include <unistd.h>

#include "cli/posix/process.h"

namespace d3dsan::cli {

std::optional<std::string> first_line_of(Arguments command) {
  const auto tool = find_executable(command.front());
  if (!tool) return std::nullopt;
  command.front() = *tool;
  return Helper(command).read_line().value_or("");
}

bool stderr_takes_colour() { return isatty(STDERR_FILENO) && environment_value("TERM") != "dumb"; }

}  // namespace d3dsan::cli
