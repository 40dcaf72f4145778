// `run --film`: gathers the layer's pictures into a folder, with one page to step through them.
#pragma once

#include <optional>

#include "cli/report/event_reader.h"
#include "cli/report/files.h"

namespace d3dsan::cli {

class Film {
 public:
  /// Makes the folder and opens the page, so that either fails before the program starts.
  explicit Film(const std::filesystem::path& folder);

  void take(const std::filesystem::path& channel);
  void finish();

 private:
  std::filesystem::path folder_;
  OutputFile page_;
  std::optional<EventReader> reader_;
  nlohmann::json steps_ = nlohmann::json::array();
  /// The process and stack of each step. They are looked up at the end, with one start of the symbolizer.
  std::vector<std::pair<std::string, std::uint32_t>> stacks_;
};

}  // namespace d3dsan::cli
