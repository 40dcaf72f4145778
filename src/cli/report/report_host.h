// What reports need of the host; posix/ and windows/ each define it.
#pragma once

#include <optional>
#include <string>

#include "cli/command.h"

namespace d3dsan::cli {

/// Runs a tool, found on PATH, and returns the first line that it prints. Empty if there is no such tool.
std::optional<std::string> first_line_of(Arguments command);

/// Whether standard error is a terminal that takes colour codes.
bool stderr_takes_colour();

}  // namespace d3dsan::cli
