// What reports need of the host; posix/ and windows/ each define it.
#pragma once

#include <optional>
#include <string>

#include "cli/command.h"

namespace d3dsan::cli {

/// Runs a tool, found on PATH, on this standard input, and returns the lines that it prints. Empty if there is no tool.
std::optional<std::vector<std::string>> output_of(Arguments command, std::string_view input);

/// Whether standard error is a terminal that takes colour codes.
bool stderr_takes_colour();

}  // namespace d3dsan::cli
