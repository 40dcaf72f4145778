// What the launcher and the injector agree on.
#pragma once

namespace d3dsan::inject {

/// Files in lib/d3dsan/x64 and lib/d3dsan/x86.
inline constexpr const char* injector_file = "d3dsan-inject.exe";
inline constexpr const char* layer_file = "d3dsan.dll";

/// Files in the run's folder. Signals and exit statuses would not survive Wine and the scripts around it.
inline constexpr const char* stop_file = "stop";      // the launcher asks for the programs to be ended
inline constexpr const char* status_file = "status";  // the program's 32-bit exit code, in decimal
inline constexpr const char* error_file = "error";    // why the program could not be started

inline constexpr int own_failure_status = 125;

}  // namespace d3dsan::inject
