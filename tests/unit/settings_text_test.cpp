#include "channel/settings_text.h"

#include <doctest/doctest.h>

#include <optional>
#include <random>

namespace d3dsan {
namespace {

Settings parsed_settings(std::string_view text) {
  Settings settings;
  apply_settings(settings, text);
  return settings;
}

TEST_CASE("settings are read as users type them") {
  const Settings settings = parsed_settings(
      " GUARD_MAPS\t--discard-seed 0x10\r\n--trace-references=\"Big \"\"A\"\"\" trace-references C:\\x "
      "--feature-mask \"flush | D3D11_DEBUG_FEATURE_NEVER_DISCARD_OFFERED_RESOURCE,0x80\"");
  CHECK(settings.guard_maps);
  CHECK_FALSE(settings.developer_mode);
  CHECK(settings.discard_seed == 16);
  CHECK(settings.trace_references == std::vector<std::string>{"Big \"A\"", "C:\\x"});
  CHECK(settings.feature_mask == 0x91);
}

TEST_CASE("a range of frames may be one frame, or open") {
  CHECK(parsed_settings("frames=3").frames.last == 3);
  CHECK(parsed_settings("frames=3-4").frames.last == 4);
  CHECK(parsed_settings("frames=3-").frames.first == 3);
  CHECK(parsed_settings("frames=3-").frames.contains(UINT64_MAX));
}

TEST_CASE("mistyped settings are refused") {
  for (const char* text : {"--frames", "frames=-3", "frames=1-2-3", "guard-maps=0", "channel=\"x",
                           "feature-mask=", "feature-mask=1,", "discard-seed=18446744073709551616", "--json x"}) {
    CAPTURE(text);
    CHECK_THROWS_AS(parsed_settings(text), std::runtime_error);
  }
}

TEST_CASE("any settings survive being written and read") {
  std::mt19937_64 random(1);
  const auto awkward_text = [&] {
    constexpr std::string_view letters = "\" \\=-\ta\xe6";
    std::string text(random() % 6, ' ');
    for (char& letter : text) letter = letters[random() % letters.size()];
    return text;
  };
  const auto maybe = [&] { return random() % 2 == 1; };
  for (int round = 0; round < 200; ++round) {
    const Settings written{.channel = awkward_text(),
                           .feature_mask = static_cast<std::uint32_t>(random() & 0xcf),
                           .discard_seed = maybe() ? std::optional(random()) : std::nullopt,
                           .developer_mode = maybe(),
                           .remove_device_at = maybe() ? std::optional(random()) : std::nullopt,
                           .guard_maps = maybe(),
                           .trace_references = {awkward_text(), awkward_text()},
                           .film = maybe(),
                           .profile = maybe(),
                           .frames = {random() % 100, 100 + random() % 100}};
    const auto fields = [](const Settings& s) {
      return std::tie(s.channel, s.feature_mask, s.discard_seed, s.developer_mode, s.remove_device_at, s.guard_maps,
                      s.trace_references, s.film, s.profile, s.frames.first, s.frames.last);
    };
    const std::string text = format_settings(written);
    CAPTURE(text);
    CHECK((fields(parsed_settings(text)) == fields(written)));
  }
}

}  // namespace
}  // namespace d3dsan
