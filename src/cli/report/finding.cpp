#include "cli/report/finding.h"

#include <fmt/core.h>

#include "cli/report/event_reader.h"

namespace d3dsan::cli {
namespace {

/// By source line where that is known, since an unrolled loop has several addresses for one call.
std::string site_identity(const Stack& stack) {
  std::string identity;
  for (const Frame& frame : stack) {
    identity += fmt::format("{} {}\n", frame.file, place_of(frame));
    if (!frame.inlined) break;
  }
  return identity;
}

}  // namespace

Finding read_finding(const Event& event, EventReader& reader) {
  const nlohmann::json& fields = event.fields;
  const auto stack = [&](const nlohmann::json& id) { return reader.stack(event.process, id); };
  const unsigned rule = fields.at("rule");
  if (rule >= id_count) throw std::runtime_error("the layer belongs to another version of d3dsan");
  Finding finding{.id = static_cast<Id>(rule),
                  .api = fields.at("api"),
                  .severity = fields.at("severity"),
                  .line = fields.at("line"),
                  .call = fields.at("call"),
                  .text = fields.at("text"),
                  .stack = stack(fields.at("stack")),
                  .annotations = fields.at("annotations"),
                  .frame = fields.at("frame")};
  for (const auto& object : fields.at("objects"))
    finding.objects.push_back({object.at("type"), object.at("serial"), object.at("name"), object.at("label"),
                               stack(object.at("created")), stack(object.at("released"))});
  for (const auto& step : fields.at("history"))
    finding.history.push_back({step.at("what"), stack(step.at("stack")), step.at("count")});
  finding.identity = fmt::format("{} {} {} {}\n{}", rule, name_of(finding.severity), finding.call,
                                 fields.at("condition").get<std::string>(), site_identity(finding.stack));
  return finding;
}

}  // namespace d3dsan::cli
