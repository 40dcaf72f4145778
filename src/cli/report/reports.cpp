#include "cli/reports.h"

#include <algorithm>

#include "cli/command.h"
#include "cli/report/files.h"
#include "cli/report/findings.h"
#include "cli/report/formats.h"

namespace d3dsan::cli {
namespace {

using Writer = void (*)(std::ostream&, const RunReport&);

struct ReportFile {
  OutputFile file;
  Writer write;
};

bool fails_run(const Finding& finding, FailOn level) {
  const Severity mildest = level == FailOn::Warning ? Severity::Warning : Severity::Error;
  return level != FailOn::Never && finding.severity <= mildest && finding.made_by().empty();
}

}  // namespace

struct Reports::State {
  FailOn fail_on;
  Findings findings;
  std::vector<ReportFile> files;
};

Reports::Reports(const ReportOptions& options, const std::filesystem::path& channel)
    : state_(new State{options.fail_on, Findings(channel, options.suppress)}) {
  std::vector<std::filesystem::path> in_use{options.suppress};
  const auto open = [&](const std::filesystem::path& path, Writer write) {
    if (path.empty()) return;
    require_replaceable(path, in_use);
    state_->files.push_back({OutputFile(path), write});
    in_use.push_back(path);
  };
  open(options.json, write_json);
  open(options.sarif, write_sarif);
  open(options.html, write_html);
}

Reports::~Reports() = default;

void Reports::poll() { state_->findings.poll(); }

bool Reports::finish() {
  Findings& findings = state_->findings;
  findings.finish();
  const std::vector<std::string> summary = findings.summary();
  for (const auto& lines : {findings.late_counts(), summary})
    for (const std::string& line : lines) say(line);

  for (ReportFile& report : state_->files) report.write(report.file.stream(), {findings.all(), summary});
  for (ReportFile& report : state_->files) report.file.close();
  return std::any_of(findings.all().begin(), findings.all().end(),
                     [&](const Finding& finding) { return fails_run(finding, state_->fail_on); });
}

}  // namespace d3dsan::cli
