// A call stack of the program, with its source lines.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace d3dsan::cli {

struct Frame {
  std::string module;  // the file's name; empty for code outside any
  std::uint64_t offset = 0;
  bool system = false;   // not the program's code
  bool inlined = false;  // into the next frame
  std::string function;  // this and the rest are empty without symbols
  std::string file;
  std::uint32_t line = 0;

  bool operator==(const Frame&) const = default;
};

/// Innermost first.
using Stack = std::vector<Frame>;

/// `scene.cpp:88`, or `game.exe+0x1a2b` where the line is not known.
std::string place_of(const Frame& frame);
/// `draw_scene   scene.cpp:88`
std::string describe(const Frame& frame);

/// Part of a smart pointer or of the standard library.
bool is_library_code(const Frame& frame);
/// The innermost frame that is the program's own code, or else the first.
Stack::const_iterator call_site(const Stack& stack);

/// A path's last part, after either kind of slash.
std::string last_part(const std::string& path);

}  // namespace d3dsan::cli
