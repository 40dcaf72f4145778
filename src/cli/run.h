// Runs a program under the layer: the work of `run`, and of the commands that build on it.
#pragma once

#include <filesystem>
#include <functional>
#include <optional>

#include "channel/settings.h"
#include "cli/command.h"
#include "cli/reports.h"

namespace d3dsan::cli {

/// Called with the folder that the layer writes to.
using ChannelReader = std::function<void(const std::filesystem::path& channel)>;

struct RunOptions {
  std::string program;
  Settings settings;
  ReportOptions reports;
  std::filesystem::path film;
  std::optional<double> timeout;  // seconds

  std::vector<ChannelReader> while_running;  // every few milliseconds
  std::vector<ChannelReader> afterwards;     // once the program has ended, before the summary
};

/// `kind` is FILE or DIR.
void add_path_option(CLI::App& app, const char* name, const char* kind, std::filesystem::path& path, const char* help);

/// Defines the program and the options that every running command has. `options` must outlive the parsing.
void add_run_options(CLI::App& app, RunOptions& options);

/// Returns d3dsan's exit status.
int run_program(const RunOptions& options, const Arguments& arguments);

}  // namespace d3dsan::cli
