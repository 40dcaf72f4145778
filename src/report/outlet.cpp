#include "report/outlet.h"

#include "report/delivery.h"

namespace d3dsan {
namespace {

Outlet*& installed_outlet() {
  static auto* installed = new Outlet;
  return installed;
}

}  // namespace

Outlet& outlet() { return *installed_outlet(); }

void set_outlet(Outlet& replacement) { installed_outlet() = &replacement; }

std::string output_line(const Finding& finding) {
  const auto description = std::make_shared<std::string>(
      fmt::format("{}{}{}", finding.call, finding.call.empty() ? "" : ": ", finding.text));
  return output_line({finding.tag, finding.api, description}, printed_name(rule_of(finding.id)));
}

}  // namespace d3dsan
