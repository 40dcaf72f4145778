// The words of a finding, for the terminal and the HTML page.
#pragma once

#include "cli/report/finding.h"

namespace d3dsan::cli {

/// `1,440 times`, `1 error`.
std::string counted(std::uint64_t count, std::string_view noun);

/// The indented lines under a finding's message. They hold the program's text as it is.
std::vector<std::string> detail_lines(const Finding& finding);

/// Writes the message and its details to standard error.
void print_finding(const Finding& finding);

}  // namespace d3dsan::cli
