#include "cli/report/report_host.h"

#include <unistd.h>

#include "cli/posix/process.h"

namespace d3dsan::cli {

std::optional<std::vector<std::string>> output_of(Arguments command, std::string_view input) {
  const auto tool = find_executable(command.front());
  if (!tool) return std::nullopt;
  command.front() = *tool;
  const Helper helper(command, {}, input);
  std::vector<std::string> lines;
  while (auto line = helper.read_line()) lines.push_back(std::move(*line));
  return lines;
}

bool stderr_takes_colour() { return isatty(STDERR_FILENO) && environment_value("TERM") != "dumb"; }

}  // namespace d3dsan::cli
