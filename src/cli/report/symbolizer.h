// Turns addresses into functions and source lines, through llvm-symbolizer.
#pragma once

#include <map>
#include <set>
#include <string>

#include "cli/report/stack.h"

namespace d3dsan::cli {

struct ModuleFile {
  std::string path;  // the host's; empty for code outside any module
  bool system = false;
  bool has_symbol_table = false;

  bool operator<(const ModuleFile& other) const { return path < other.path; }
};

struct CodeAddress {
  const ModuleFile* module;
  std::uint64_t offset;
};

class Symbolizer {
 public:
  /// The one copy of a module's description, which addresses point to.
  const ModuleFile* intern(const ModuleFile& module);
  /// The tool reads a module's symbols anew at each start, so it is given all expected addresses at once.
  void expect(CodeAddress address);
  Stack symbolize(const std::vector<CodeAddress>& addresses);

  /// The tool's name, if it was needed and not found.
  const std::string& missing_tool() const { return missing_tool_; }

 private:
  struct Known {
    std::set<std::uint64_t> expected;
    std::map<std::uint64_t, Stack> frames;  // several for one address where functions were inlined
  };

  void look_up(const ModuleFile& module, Known& known);

  std::map<ModuleFile, Known> modules_;
  std::string missing_tool_;
};

}  // namespace d3dsan::cli
