// The file of --suppress, which docs/reports.md describes.
#pragma once

#include <filesystem>
#include <optional>
#include <set>

#include "cli/report/finding.h"

namespace d3dsan::cli {

/// Every field that is set must fit. Texts are patterns.
struct Suppression {
  std::uint32_t source_line = 0;

  std::optional<std::vector<Id>> ids;  // sorted
  std::optional<std::string> api, call, text, object, function, file, module;
  std::optional<std::uint64_t> line;
  std::optional<std::uint64_t> limit;

  std::set<std::string> muted;  // the identities of findings

  bool fits(const Finding& finding) const;
};

class Suppressions {
 public:
  /// An empty path gives none. A faulty file is thrown as std::runtime_error, which names the line.
  explicit Suppressions(const std::filesystem::path& path);

  bool mutes(const Finding& finding);

  /// Distinct findings.
  std::size_t muted_count() const { return muted_.size(); }
  /// As `file:line`.
  std::vector<std::string> unused_entries() const;

 private:
  std::string path_;
  std::vector<Suppression> entries_;
  std::set<std::string> muted_;
};

/// The entries of a file.
std::vector<Suppression> read_suppressions(const std::filesystem::path& path);
/// The text of a file that mutes the findings of these JSON reports, and no others.
std::string suppressions_for(const std::vector<std::string>& reports);

}  // namespace d3dsan::cli
