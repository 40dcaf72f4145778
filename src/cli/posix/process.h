#pragma once

#include <sys/types.h>

#include <cstdio>
#include <filesystem>
#include <optional>

#include "cli/host.h"

namespace d3dsan::cli {

/// Searches PATH unless the name has a slash.
std::optional<std::filesystem::path> find_executable(const std::string& name);

/// A child process that does not outlive this object, nor the launcher.
class Process {
 public:
  struct Streams {
    int input;
    int output;
  };
  struct Options {
    Environment environment;
    int ending_signal;
    /// If set, it is a helper: it has these streams, says nothing else, and does not get the terminal's signals.
    std::optional<Streams> streams;
  };

  Process(const Arguments& command, const Options& options);
  ~Process();
  Process(const Process&) = delete;
  Process& operator=(const Process&) = delete;

  /// Empty while it runs. Death by a signal gives 128 plus its number.
  std::optional<int> status();

 private:
  pid_t id_;
  int ending_signal_;
  std::optional<int> status_;
};

/// A child process whose output we read.
class Helper {
 public:
  explicit Helper(const Arguments& command, const Environment& environment = {}, std::string_view input = {});
  ~Helper();
  Helper(const Helper&) = delete;
  Helper& operator=(const Helper&) = delete;

  /// Empty if the output ends first.
  std::optional<std::string> read_line() const;

 private:
  std::FILE* output_ = nullptr;
  std::optional<Process> process_;
};

}  // namespace d3dsan::cli
