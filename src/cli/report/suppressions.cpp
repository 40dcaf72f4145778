#include "cli/report/suppressions.h"

#include <fmt/core.h>

#include <algorithm>

#include "report/program_text.h"

namespace d3dsan::cli {
namespace {

bool pattern_fits(const std::optional<std::string>& pattern, std::string_view text) {
  return !pattern || matches_pattern(*pattern, text);
}

/// A pattern may leave out folders at the front.
bool path_fits(std::string pattern, std::string path) {
  std::replace(pattern.begin(), pattern.end(), '\\', '/');
  std::replace(path.begin(), path.end(), '\\', '/');
  if (pattern.starts_with("./")) pattern.erase(0, 2);
  return matches_pattern(pattern, path) || matches_pattern("*/" + pattern, path);
}

/// And namespaces or classes.
bool name_fits(const std::optional<std::string>& pattern, std::string_view name) {
  return pattern_fits(pattern, name) || matches_pattern("*::" + *pattern, name);
}

}  // namespace

bool Suppression::fits(const Finding& finding) const {
  if (ids && !std::binary_search(ids->begin(), ids->end(), finding.id)) return false;
  static const Frame unknown;
  const Frame& site = finding.stack.empty() ? unknown : *call_site(finding.stack);
  const auto is_named = [&](const NamedObject& each) { return !each.name.empty() && pattern_fits(object, each.name); };
  return name_fits(function, site.function) && pattern_fits(api, name_of(finding.api)) &&
         name_fits(call, finding.call) && (!text || matches_pattern('*' + *text + '*', finding.text)) &&
         (!object || std::any_of(finding.objects.begin(), finding.objects.end(), is_named)) &&
         (!file || path_fits(*file, site.file)) && line.value_or(site.line) == site.line &&
         (pattern_fits(module, site.module) || pattern_fits(module, finding.made_by()));
}

Suppressions::Suppressions(const std::filesystem::path& path) : path_(path.string()) {
  if (!path.empty()) entries_ = read_suppressions(path);
}

bool Suppressions::mutes(const Finding& finding) {
  bool muted = false;
  for (Suppression& entry : entries_) {
    if (!entry.fits(finding)) continue;
    const bool has_room = !entry.limit || (!muted && entry.muted.size() < *entry.limit);
    if (has_room) entry.muted.insert(finding.identity);
    muted |= entry.muted.contains(finding.identity);
  }
  if (muted) muted_.insert(finding.identity);
  return muted;
}

std::vector<std::string> Suppressions::unused_entries() const {
  std::vector<std::string> places;
  for (const Suppression& entry : entries_)
    if (entry.muted.empty()) places.push_back(fmt::format("{}:{}", path_, entry.source_line));
  return places;
}

}  // namespace d3dsan::cli
