#include "cli/report/stack.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "report/program_text.h"

namespace d3dsan::cli {
namespace {

constexpr std::array library_functions{"Microsoft::WRL::*", "ATL::CCom*", "winrt::com_ptr*", "_com_ptr_t*", "std::*"};
constexpr std::array library_files{"*wrl*client.h", "*include/c++/*"};

bool is_library_code(const Frame& frame) {
  const auto any_matches = [](const auto& patterns, const std::string& text) {
    return std::any_of(patterns.begin(), patterns.end(), [&](auto pattern) { return matches_pattern(pattern, text); });
  };
  return frame.system || any_matches(library_functions, frame.function) || any_matches(library_files, frame.file);
}

}  // namespace

std::string place_of(const Frame& frame) {
  if (frame.line != 0) return fmt::format("{}:{}", last_part(frame.file), frame.line);
  return fmt::format("{}{}{:#x}", frame.module, frame.module.empty() ? "" : "+", frame.offset);
}

std::string describe(const Frame& frame) {
  return frame.function.empty() ? place_of(frame) : frame.function + "   " + place_of(frame);
}

Stack::const_iterator call_site(const Stack& stack) {
  const auto site = std::find_if_not(stack.begin(), stack.end(), is_library_code);
  return site != stack.end() ? site : stack.begin();
}

std::string last_part(const std::string& path) { return path.substr(path.find_last_of("/\\") + 1); }

}  // namespace d3dsan::cli
