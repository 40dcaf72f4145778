#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

namespace d3dsan::d3d11 {

/// In pipeline order.
enum class Stage : std::uint8_t { Vertex, Hull, Domain, Geometry, Pixel, Compute };
inline constexpr std::size_t stage_count = 6;
inline constexpr std::array all_stages{Stage::Vertex,   Stage::Hull,  Stage::Domain,
                                       Stage::Geometry, Stage::Pixel, Stage::Compute};
inline constexpr std::array graphics_stages{Stage::Vertex, Stage::Hull, Stage::Domain, Stage::Geometry, Stage::Pixel};

/// One value for each stage, such as the ids of a rule that Microsoft numbers by stage.
template <class T>
struct PerStage {
  T values[stage_count];

  constexpr T& operator[](Stage stage) { return values[static_cast<std::size_t>(stage)]; }
  constexpr const T& operator[](Stage stage) const { return values[static_cast<std::size_t>(stage)]; }
};

inline constexpr PerStage<const char*> stage_names{"vertex", "hull", "domain", "geometry", "pixel", "compute"};

}  // namespace d3dsan::d3d11
