// Decides which findings a suppression file mutes.
#pragma once

#include <set>
#include <unordered_map>
#include <unordered_set>

#include "cli/report/finding.h"
#include "cli/report/suppression_file.h"

namespace d3dsan::cli {

class Suppressions {
 public:
  /// An empty path gives none.
  explicit Suppressions(const std::filesystem::path& path);

  bool mutes(const Finding& finding);

  /// Distinct findings.
  std::size_t muted_count() const { return muted_.size(); }
  /// As `file:line`.
  std::vector<std::string> unused_entries() const;

 private:
  struct Entry : Suppression {
    bool used = false;
    std::set<std::string> charged;  // the identities of the findings that count against its limit
  };
  struct Target;
  /// Places in `entries_`, by a text in lower case.
  using Index = std::unordered_map<std::string, std::vector<std::size_t>>;

  void add(Suppression entry);
  /// In the file's order, which decides whose limit a finding counts against.
  std::vector<std::size_t> candidates(const Target& target) const;

  std::string path_;
  std::vector<Entry> entries_;
  // A baseline has an entry for each finding, so an entry is filed under one of its texts that has no star.
  Index by_function_, by_object_, by_file_;
  std::vector<std::size_t> unfiled_;
  std::unordered_set<std::string> muted_;
};

}  // namespace d3dsan::cli
