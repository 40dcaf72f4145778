#pragma once

#include <filesystem>

#include "cli/host.h"

namespace d3dsan::cli {

/// The one that WINE names, or else the one on PATH. Throws if there is none.
std::filesystem::path find_wine();
std::filesystem::path wine_prefix();
/// Keeps Wine quiet, free of dialogs and able to read any file name, wherever the user has not decided otherwise.
Environment wine_environment();

}  // namespace d3dsan::cli
