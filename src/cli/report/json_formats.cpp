// JSON Lines and SARIF.
#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include <algorithm>
#include <cctype>
#include <filesystem>
#include <map>

#include "cli/command.h"
#include "cli/report/formats.h"
#include "cli/report/rule_lookup.h"

namespace d3dsan::cli {
namespace {

using nlohmann::json;

std::string dumped(const json& value, int indent) {
  return value.dump(indent, ' ', false, json::error_handler_t::replace);
}

json json_frame(const Frame& frame) {
  json result{{"module", frame.module}, {"offset", frame.offset}};
  if (!frame.function.empty()) result["function"] = frame.function;
  if (frame.line != 0) result.update({{"file", frame.file}, {"line", frame.line}});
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
          {"objects", objects},
          {"other_names", finding.other_names},
          {"stack", json_stack(finding.stack)},
          {"site", finding.stack.empty() ? json() : json_frame(*call_site(finding.stack))},
          {"made_by", finding.made_by().empty() ? json() : json(finding.made_by())},
          {"annotations", finding.annotations},
          {"frame", finding.frame},
          {"history", history},
          {"count", finding.count}};
}

/// In a SARIF message, braces make placeholders and `](` makes a link.
json sarif_message(std::string_view text) {
  const bool looks_linked = text.find("](") != std::string_view::npos;
  std::string escaped;
  for (const char letter : text) {
    if (letter == '{' || letter == '}') escaped += letter;
    if (looks_linked && (letter == '[' || letter == ']')) escaped += '\\';
    escaped += letter;
  }
  return {{"text", escaped}};
}

std::string percent_encoded(std::string_view path) {
  std::string encoded;
  for (const unsigned char letter : path) {
    const bool plain =
        (letter < 0x80 && std::isalnum(letter)) || std::string_view("/-._~").find(letter) != std::string_view::npos;
    encoded += letter == '\\' ? "/" : plain ? std::string(1, letter) : fmt::format("%{:02X}", letter);
  }
  return encoded;
}

std::string uri_of(const std::string& path) {
  if (path.size() > 2 && std::isalpha(static_cast<unsigned char>(path[0])) && path[1] == ':')
    return "file:///" + path.substr(0, 2) + percent_encoded(path.substr(2));
  return (path.starts_with('/') ? "file://" : "") + percent_encoded(path);
}

std::string source_root_uri() {
  const std::string uri = uri_of(std::filesystem::current_path().string());
  return uri.ends_with('/') ? uri : uri + '/';
}

/// Files under the current folder are relative to it, which lets a code-review tool find them.
json sarif_artifact(const std::string& path) {
  const std::string uri = uri_of(to_path(path).lexically_normal().string());
  static const std::string root = source_root_uri();
  if (!uri.starts_with(root)) return {{"uri", uri}};
  return {{"uri", uri.substr(root.size())}, {"uriBaseId", "SRCROOT"}};
}

json sarif_location(const Frame& frame) {
  json location;
  if (frame.line != 0)
    location["physicalLocation"] = {{"artifactLocation", sarif_artifact(frame.file)},
                                    {"region", {{"startLine", frame.line}}}};
  else
    location["physicalLocation"] = {{"artifactLocation", {{"uri", percent_encoded(frame.module)}}},
                                    {"address", {{"relativeAddress", frame.offset}}}};
  if (!frame.function.empty())
    location["logicalLocations"][0] = {{"fullyQualifiedName", frame.function}, {"kind", "function"}};
  return location;
}

void add_sarif_related(json& result, const std::string& what, const Stack& stack) {
  if (stack.empty()) return;
  json location = sarif_location(*call_site(stack));
  location.update({{"id", result["relatedLocations"].size()}, {"message", sarif_message(what)}});
  result["relatedLocations"].push_back(location);
}

json sarif_result(const Finding& finding, std::size_t rule_index) {
  const char* level = !finding.made_by().empty() ? "note" : finding.severity == Severity::Warning ? "warning" : "error";
  json result{
      {"ruleId", full_name(finding.id)},
      {"ruleIndex", rule_index},
      {"level", level},
      {"message", sarif_message(finding.call.empty() ? finding.text : finding.call + ": " + finding.text)},
      {"occurrenceCount", finding.count},
      {"properties", {{"api", name_of(finding.api)}, {"annotations", finding.annotations}, {"frame", finding.frame}}}};
  if (!finding.stack.empty()) result["locations"][0] = sarif_location(*call_site(finding.stack));
  for (const Frame& frame : finding.stack)
    result["stacks"][0]["frames"].push_back({{"location", sarif_location(frame)}, {"module", frame.module}});
  for (const NamedObject& object : finding.objects) {
    add_sarif_related(result, object.label + " was created here.", object.created);
    add_sarif_related(result, object.label + " was last released here.", object.released);
  }
  for (const HistoryStep& step : finding.history) add_sarif_related(result, step.what, step.stack);
  return result;
}

json sarif_rule(Id id) {
  const Explanation& explanation = explanation_of(id);
  return {{"id", full_name(id)},
          {"shortDescription", sarif_message(explanation.rule)},
          {"fullDescription", sarif_message(fmt::format("{} {}", explanation.rule, explanation.why))},
          {"help", sarif_message(explanation.fix)},
          {"properties", {{"number", rule_of(id).tag.number}}}};
}

}  // namespace

void write_json(std::ostream& file, const RunReport& report) {
  for (const Finding& finding : report.findings) file << dumped(json_finding(finding), -1) << '\n';
}

void write_sarif(std::ostream& file, const RunReport& report) {
  json run{{"tool", {{"driver", {{"name", "d3dsan"}, {"version", D3DSAN_VERSION}, {"rules", json::array()}}}}},
           {"originalUriBaseIds", {{"SRCROOT", {{"uri", source_root_uri()}}}}},
           {"results", json::array()}};
  std::map<Id, std::size_t> indices;
  for (const Finding& finding : report.findings) {
    const auto [index, is_new] = indices.try_emplace(finding.id, indices.size());
    if (is_new) run["tool"]["driver"]["rules"].push_back(sarif_rule(finding.id));
    run["results"].push_back(sarif_result(finding, index->second));
  }
  json& invocation = run["invocations"][0] = {{"executionSuccessful", true}};
  for (const std::string& line : report.summary)
    invocation["toolExecutionNotifications"].push_back({{"level", "note"}, {"message", sarif_message(line)}});
  const json log{
      {"$schema", "https://json.schemastore.org/sarif-2.1.0.json"}, {"version", "2.1.0"}, {"runs", json::array({run})}};
  file << dumped(log, 2) << '\n';
}

}  // namespace d3dsan::cli
