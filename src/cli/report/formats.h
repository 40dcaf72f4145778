// The report files.
#pragma once

#include <ostream>
#include <span>

#include "cli/report/finding.h"

namespace d3dsan::cli {

inline constexpr int json_format_version = 1;

struct RunReport {
  std::span<const Finding> findings;
  std::span<const std::string> summary;  // the closing lines
};

void write_json(std::ostream& file, const RunReport& report);
void write_sarif(std::ostream& file, const RunReport& report);
void write_html(std::ostream& file, const RunReport& report);

}  // namespace d3dsan::cli
