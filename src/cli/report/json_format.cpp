// JSON Lines.
#include <nlohmann/json.hpp>

#include "cli/report/formats.h"

namespace d3dsan::cli {
namespace {

using nlohmann::json;

json json_frame(const Frame& frame) {
  json result;
  result["module"] = frame.module;
  result["offset"] = frame.offset;
  if (!frame.function.empty()) result["function"] = frame.function;
  if (frame.line != 0) {
    result["file"] = frame.file;
    result["line"] = frame.line;
  }
  return result;
}

json json_stack(const Stack& stack) {
  json frames = json::array();
  for (const Frame& frame : stack) frames.push_back(json_frame(frame));
  return frames;
}

json json_finding(const Finding& finding) {
  json objects = json::array();
  for (const NamedObject& object : finding.objects)
    objects.push_back({{"type", object.type},
                       {"serial", object.serial},
                       {"name", object.name},
                       {"created", json_stack(object.created)},
                       {"released", json_stack(object.released)}});
  json history = json::array();
  for (const HistoryStep& step : finding.history)
    history.push_back({{"what", step.what}, {"stack", json_stack(step.stack)}, {"count", step.count}});
  return {{"version", json_format_version},
          {"api", name_of(finding.api)},
          {"id", finding.rule().tag.number},
          {"name", finding.rule().name},
          {"severity", name_of(finding.severity)},
          {"category", name_of(finding.rule().tag.category)},
          {"call", finding.call},
          {"text", finding.text},
          {"objects", std::move(objects)},
          {"other_names", finding.other_names},
          {"stack", json_stack(finding.stack)},
          {"site", finding.stack.empty() ? json() : json_frame(*call_site(finding.stack))},
          {"made_by", finding.made_by().empty() ? json() : json(finding.made_by())},
          {"annotations", finding.annotations},
          {"frame", finding.frame},
          {"history", std::move(history)},
          {"count", finding.count}};
}

}  // namespace

void write_json(std::ostream& file, const RunReport& report) {
  for (const Finding& finding : report.findings)
    file << json_finding(finding).dump(-1, ' ', false, json::error_handler_t::replace) << '\n';
}

}  // namespace d3dsan::cli
