#include "cli/report/stack.h"

#include <fmt/core.h>

#include <algorithm>

namespace d3dsan::cli {

std::string place_of(const Frame& frame) {
  if (frame.line != 0) return fmt::format("{}:{}", last_part(frame.file), frame.line);
  return fmt::format("{}{}{:#x}", frame.module, frame.module.empty() ? "" : "+", frame.offset);
}

std::string describe(const Frame& frame) {
  return frame.function.empty() ? place_of(frame) : fmt::format("{}   {}", frame.function, place_of(frame));
}

Stack::const_iterator call_site(const Stack& stack) {
  const auto site =
      std::find_if(stack.begin(), stack.end(), [](const Frame& frame) { return !frame.system && !frame.library; });
  return site != stack.end() ? site : stack.begin();
}

std::string_view last_part(std::string_view path) { return path.substr(path.find_last_of("/\\") + 1); }

}  // namespace d3dsan::cli
