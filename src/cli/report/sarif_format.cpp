// SARIF 2.1.0.
#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include <algorithm>
#include <cctype>
#include <filesystem>
#include <map>
#include <unordered_map>
#include <utility>

#include "cli/command.h"
#include "cli/report/formats.h"
#include "cli/report/rule_lookup.h"

namespace d3dsan::cli {
namespace {

using nlohmann::json;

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

std::string sarif_text(const json& value) { return value.dump(2, ' ', false, json::error_handler_t::replace); }

class SarifResults {
 public:
  explicit SarifResults(std::string root) : root_(std::move(root)) {}

  json result(const Finding& finding, std::size_t rule_index) {
    const char* level = !finding.made_by().empty()              ? "note"
                        : finding.severity == Severity::Warning ? "warning"
                                                                : "error";
    json result{{"ruleId", full_name(finding.id)},
                {"ruleIndex", rule_index},
                {"level", level},
                {"message", sarif_message(finding.call.empty() ? finding.text : finding.call + ": " + finding.text)},
                {"occurrenceCount", finding.count},
                {"properties",
                 {{"api", name_of(finding.api)}, {"annotations", finding.annotations}, {"frame", finding.frame}}}};
    if (!finding.stack.empty()) result["locations"][0] = location(*call_site(finding.stack));
    for (const Frame& frame : finding.stack) {
      json& written = result["stacks"][0]["frames"].emplace_back();
      written["location"] = location(frame);
      written["module"] = frame.module;
    }
    for (const NamedObject& object : finding.objects) {
      add_related(result, object.label + " was created here.", object.created);
      add_related(result, object.label + " was last released here.", object.released);
    }
    for (const HistoryStep& step : finding.history) add_related(result, step.what, step.stack);
    return result;
  }

 private:
  /// Files under the current folder are relative to it, which lets a code-review tool find them.
  const json& artifact(std::string_view path) {
    json& known = artifacts_[path];
    if (known.is_null()) {
      const std::string uri = uri_of(to_path(std::string(path)).lexically_normal().string());
      known = uri.starts_with(root_) ? json{{"uri", uri.substr(root_.size())}, {"uriBaseId", "SRCROOT"}}
                                     : json{{"uri", uri}};
    }
    return known;
  }

  json location(const Frame& frame) {
    json location;
    json& physical = location["physicalLocation"];
    if (frame.line != 0) {
      physical["artifactLocation"] = artifact(frame.file);
      physical["region"]["startLine"] = frame.line;
    } else {
      physical["artifactLocation"]["uri"] = percent_encoded(frame.module);
      physical["address"]["relativeAddress"] = frame.offset;
    }
    if (!frame.function.empty()) {
      json& logical = location["logicalLocations"][0];
      logical["fullyQualifiedName"] = frame.function;
      logical["kind"] = "function";
    }
    return location;
  }

  void add_related(json& result, const std::string& what, const Stack& stack) {
    if (stack.empty()) return;
    json& list = result["relatedLocations"];
    json& related = list.emplace_back(location(*call_site(stack)));
    related["id"] = list.size() - 1;
    related["message"] = sarif_message(what);
  }

  std::string root_;
  std::unordered_map<std::string_view, json> artifacts_;
};

/// As an element of the log's array of results.
std::string indented_result(std::string_view text) {
  constexpr std::string_view new_line = "\n        ";
  std::string result;
  for (std::size_t begin = 0, end = 0; begin < text.size(); begin = end + 1) {
    end = std::min(text.find('\n', begin), text.size());
    result.append(new_line).append(text.substr(begin, end - begin));
  }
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

void write_sarif(std::ostream& file, const RunReport& report) {
  const std::string root = source_root_uri();
  json run{{"tool", {{"driver", {{"name", "d3dsan"}, {"version", D3DSAN_VERSION}, {"rules", json::array()}}}}},
           {"originalUriBaseIds", {{"SRCROOT", {{"uri", root}}}}},
           {"results", json::array()}};
  std::map<Id, std::size_t> rule_indices;
  for (const Finding& finding : report.findings)
    if (rule_indices.try_emplace(finding.id, rule_indices.size()).second)
      run["tool"]["driver"]["rules"].push_back(sarif_rule(finding.id));
  json& invocation = run["invocations"][0] = {{"executionSuccessful", true}};
  for (const std::string& line : report.summary)
    invocation["toolExecutionNotifications"].push_back({{"level", "note"}, {"message", sarif_message(line)}});
  const std::string log = sarif_text({{"$schema", "https://json.schemastore.org/sarif-2.1.0.json"},
                                      {"version", "2.1.0"},
                                      {"runs", json::array({run})}});

  // The results go into the empty array one by one, since a tree of all would take gigabytes.
  constexpr std::string_view opening = R"("results": [)";
  const std::size_t gap = log.find(opening) + opening.size();
  file << log.substr(0, gap);
  SarifResults results(root);
  for (const char* separator = ""; const Finding& finding : report.findings)
    file << std::exchange(separator, ",")
         << indented_result(sarif_text(results.result(finding, rule_indices[finding.id])));
  file << (report.findings.empty() ? "" : "\n      ") << log.substr(gap) << '\n';
}

}  // namespace d3dsan::cli
