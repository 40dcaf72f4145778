// The work of `d3dsan suppress`.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace d3dsan::cli {

/// The text of a suppression file that mutes the findings of these JSON reports, and no others.
std::string baseline_of(const std::vector<std::filesystem::path>& reports);

}  // namespace d3dsan::cli
