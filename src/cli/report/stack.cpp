#include "cli/report/stack.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "report/program_text.h"

namespace d3dsan::cli {
namespace {

// The standard library is known by its files, since the name of any template may begin with a std:: return type.
constexpr std::array library_files{"*wrl*client.h", "*include/c++/*", "*\\MSVC\\*\\include\\*"};
constexpr std::array library_functions{"Microsoft::WRL::*", "ATL::CCom*", "winrt::com_ptr*", "_com_ptr_t*"};

}  // namespace

bool is_library_code(const Frame& frame) {
  const auto any_matches = [](const auto& patterns, const std::string& text) {
    return std::any_of(patterns.begin(), patterns.end(), [&](auto pattern) { return matches_pattern(pattern, text); });
  };
  return any_matches(library_files, frame.file) || any_matches(library_functions, frame.function);
}

std::string place_of(const Frame& frame) {
  if (frame.line != 0) return fmt::format("{}:{}", last_part(frame.file), frame.line);
  return fmt::format("{}{}{:#x}", frame.module, frame.module.empty() ? "" : "+", frame.offset);
}

std::string describe(const Frame& frame) {
  return frame.function.empty() ? place_of(frame) : frame.function + "   " + place_of(frame);
}

Stack::const_iterator call_site(const Stack& stack) {
  const auto site = std::find_if(stack.begin(), stack.end(),
                                 [](const Frame& frame) { return !frame.system && !is_library_code(frame); });
  return site != stack.end() ? site : stack.begin();
}

std::string last_part(const std::string& path) { return path.substr(path.find_last_of("/\\") + 1); }

}  // namespace d3dsan::cli
