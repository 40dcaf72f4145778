// explain and suppress, in one file because CLI11 is slow to compile.
#include <CLI/CLI.hpp>

#include <iostream>

#include "cli/command.h"
#include "cli/report/baseline.h"
#include "cli/report/files.h"
#include "cli/report/rule_lookup.h"

namespace d3dsan::cli {
namespace {

void print_result(const std::string& text) {
  if (!(std::cout << text << std::flush)) throw std::runtime_error("cannot write to standard output");
}

Action define_explain(CLI::App& app) {
  auto typed = std::make_shared<std::string>();
  app.add_option("message", *typed, "A message's number or name; * stands for any text")->required();
  return [typed](const Arguments&) {
    std::string text;
    for (const Id id : find_rules(*typed)) text += (text.empty() ? "" : "\n") + explain(id);
    if (text.empty()) throw std::runtime_error(no_such_rule(*typed));
    print_result(text);
    return 0;
  };
}

Action define_suppress(CLI::App& app) {
  auto reports = std::make_shared<Arguments>();
  auto output = std::make_shared<std::string>();
  app.add_option("reports", *reports, "Files from 'd3dsan run --json'")->required()->take_all()->type_name("FILE");
  app.add_option("-o,--output", *output, "Write here instead of to standard output")->type_name("FILE");
  return [reports, output](const Arguments&) {
    std::vector<std::filesystem::path> paths;
    for (const std::string& report : *reports) paths.push_back(to_path(report));
    const std::string text = baseline_of(paths);
    if (output->empty()) {
      print_result(text);
    } else {
      require_replaceable(to_path(*output), paths);
      OutputFile file(to_path(*output));
      file.stream() << text;
      file.close();
    }
    return 0;
  };
}

const Command explain_command(30, "explain", "Say what a message means, and how to fix it", define_explain);
const Command suppress_command(35, "suppress", "Write a suppression file from a JSON report", define_suppress);

}  // namespace
}  // namespace d3dsan::cli
