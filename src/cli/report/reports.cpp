#include "cli/reports.h"

namespace d3dsan::cli {

struct Reports::State {};

Reports::Reports(const ReportOptions& /*options*/, const std::filesystem::path& /*channel*/) {}

Reports::~Reports() = default;

void Reports::poll() {}

bool Reports::finish() { return false; }

}  // namespace d3dsan::cli
