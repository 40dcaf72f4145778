#include "cli/report/symbolizer.h"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include <algorithm>
#include <array>

#include "cli/host.h"
#include "cli/report/report_host.h"

namespace d3dsan::cli {
namespace {

constexpr std::size_t addresses_per_start = 2000;  // they must fit on Windows' command line
constexpr std::array main_functions{"main", "wmain", "WinMain", "wWinMain"};

/// `Scene::draw` from `(anonymous namespace)::Scene::draw(int) const`.
std::string plain_function_name(std::string name) {
  for (const std::string_view noise : {"(anonymous namespace)::", "`anonymous namespace'::"})
    for (std::size_t at = 0; (at = name.find(noise, at)) != std::string::npos;) name.erase(at, noise.size());
  const std::size_t close = name.rfind(')');
  if (close == std::string::npos || name.find_first_of(":>", close) != std::string::npos) return name;
  int depth = 0;
  for (std::size_t at = close; at > 0; --at) {
    depth += (name[at] == ')') - (name[at] == '(');
    if (depth == 0) return name.compare(0, at, "operator") == 0 ? name : name.substr(0, at);
  }
  return name;
}

Frame bare_frame(const ModuleFile& module, std::uint64_t offset) {
  return {.module = last_part(module.path), .offset = offset, .system = module.system};
}

Stack frames_from(const nlohmann::json& answer, const ModuleFile& module, std::uint64_t offset) {
  Stack frames;
  for (const auto& symbol : answer.value("Symbol", nlohmann::json::array())) {
    Frame& frame = frames.emplace_back(bare_frame(module, offset));
    frame.inlined = true;
    frame.line = symbol.value("Line", 0U);
    if (frame.line != 0) frame.file = symbol.value("FileName", "");
    // With neither lines nor a symbol table, the name would be that of the nearest export.
    if (frame.line != 0 || module.has_symbol_table)
      frame.function = plain_function_name(symbol.value("FunctionName", ""));
  }
  if (frames.empty()) return {bare_frame(module, offset)};
  frames.back().inlined = false;
  return frames;
}

}  // namespace

const ModuleFile* Symbolizer::intern(const ModuleFile& module) { return &modules_.try_emplace(module).first->first; }

void Symbolizer::expect(CodeAddress address) {
  Known& known = modules_.at(*address.module);
  if (!known.frames.try_emplace(address.offset, Stack{bare_frame(*address.module, address.offset)}).second) return;
  if (!address.module->system && !address.module->path.empty()) known.expected.insert(address.offset);
}

Stack Symbolizer::symbolize(const std::vector<CodeAddress>& addresses) {
  Stack stack;
  for (const CodeAddress& address : addresses) {
    expect(address);
    Known& known = modules_.at(*address.module);
    while (known.expected.contains(address.offset)) look_up(*address.module, known);
    for (const Frame& frame : known.frames.at(address.offset)) {
      stack.push_back(frame);
      if (std::find(main_functions.begin(), main_functions.end(), frame.function) != main_functions.end()) return stack;
    }
  }
  return stack;
}

void Symbolizer::look_up(const ModuleFile& module, Known& known) {
  const std::string named = environment_value("LLVM_SYMBOLIZER_PATH");
  Arguments command{named.empty() ? "llvm-symbolizer" : named, "--output-style=JSON", "--relative-address",
                    "--obj=" + module.path};
  std::vector<std::uint64_t> offsets;
  while (!known.expected.empty() && offsets.size() < addresses_per_start) {
    offsets.push_back(known.expected.extract(known.expected.begin()).value());
    command.push_back(fmt::format("{:#x}", offsets.back()));
  }
  const auto output = first_line_of(command);
  if (!output) missing_tool_ = command.front();
  const auto answers = nlohmann::json::parse(output.value_or(""), nullptr, false);
  if (!answers.is_array() || answers.size() != offsets.size()) return;
  for (std::size_t index = 0; index < offsets.size(); ++index)
    known.frames[offsets[index]] = frames_from(answers[index], module, offsets[index]);
}

}  // namespace d3dsan::cli
