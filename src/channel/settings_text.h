// The written form of the settings: the launcher's options, which are also the words of D3DSAN_OPTIONS.
#pragma once

#include <span>
#include <string>
#include <string_view>

#include "channel/settings.h"

namespace d3dsan {

inline constexpr const char* settings_variable = "D3DSAN_OPTIONS";

struct SettingOption {
  const char* name;   // without the dashes
  const char* value;  // what the value is called in the help, or null for a switch
  const char* help;   // null for those that only the launcher writes
  void (*parse)(Settings& settings, std::string_view value);
};

std::span<const SettingOption> setting_options();

/// These throw std::runtime_error, with a line that names the option and what is wrong with it.
void apply_setting(Settings& settings, const SettingOption& option, std::string_view value);
void apply_settings(Settings& settings, std::string_view text);

std::string format_settings(const Settings& settings);

}  // namespace d3dsan
