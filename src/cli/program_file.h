#pragma once

#include <filesystem>

#include "cli/host.h"

namespace d3dsan::cli {

/// Reads a Windows program's headers. Throws std::runtime_error with the reason why a file is not one.
Architecture architecture_of_program(const std::filesystem::path& program);

/// Where the layer for such programs is installed. Throws if it is not.
std::filesystem::path layer_folder(Architecture architecture);

}  // namespace d3dsan::cli
