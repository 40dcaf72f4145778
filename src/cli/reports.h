// Turns what the layer sends into the terminal's output, the report files and the exit status.
#pragma once

#include <filesystem>
#include <memory>
#include <optional>
#include <string>

namespace d3dsan::cli {

enum class FailOn { Error, Warning, Never };

struct ReportOptions {
  FailOn fail_on = FailOn::Error;
  std::filesystem::path json;
  std::filesystem::path sarif;
  std::filesystem::path html;
  std::filesystem::path suppress;
};

/// Failures of d3dsan itself are thrown as std::runtime_error, with one line for the user.
class Reports {
 public:
  /// Reads the suppressions and opens the report files, so that either fails before the program starts.
  /// `channel` is the empty folder that the layer will write to.
  Reports(const ReportOptions& options, const std::filesystem::path& channel);
  ~Reports();

  /// Takes what has arrived. Call it every few milliseconds while the program runs.
  void poll();
  /// Takes the rest, and writes the summary and the files. Returns whether the findings fail the run.
  bool finish();

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace d3dsan::cli
