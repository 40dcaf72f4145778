#include <doctest/doctest.h>

#include "format/compatibility.h"
#include "format/layout.h"

namespace d3dsan {
namespace {

/// The sum of the numbers in the part of a name before its first underscore: 32 for R10G10B10A2_UNORM.
unsigned bits_in_name(const char* name) {
  unsigned sum = 0, number = 0;
  for (; *name != '_'; ++name) {
    const bool is_digit = *name >= '0' && *name <= '9';
    sum += is_digit ? 0 : number;
    number = is_digit ? number * 10 + (*name - '0') : 0;
  }
  return sum + number;
}

TEST_CASE("the format table agrees with the formats' names") {
  for (UINT number = 1; number <= DXGI_FORMAT_B4G4R4A4_UNORM; ++number) {
    const auto format = static_cast<DXGI_FORMAT>(number);
    const FormatInfo& info = format_info(format);
    REQUIRE(info.is_valid());
    const std::string name = info.name;
    INFO(name);
    CHECK(info.is_compressed() == name.starts_with("BC"));
    CHECK(info.is_srgb() == name.ends_with("_SRGB"));
    CHECK(info.is_depth_target() == name.starts_with("D"));
    CHECK(format_info(info.family).block_bytes == info.block_bytes);
    CHECK((info.family == format || format_info(info.family).is_typeless()));
    if (info.is_srgb()) CHECK(format_info(without_srgb(format)).name + std::string("_SRGB") == name);
    if (info.block_width == 1 && !info.is_video() && !info.in_depth_family() && name.find("XR") == std::string::npos)
      CHECK(bits_in_name(info.name) == info.block_bytes * 8U);
  }
}

TEST_CASE("a number that is no format prints as a number") {
  CHECK(fmt::format("{}", format_name(DXGI_FORMAT_R8G8B8A8_UNORM)) == "R8G8B8A8_UNORM");
  CHECK(fmt::format("{}", format_name(static_cast<DXGI_FORMAT>(116))) == "116");
  CHECK_FALSE(format_info(static_cast<DXGI_FORMAT>(~0U)).is_valid());
  CHECK_FALSE(same_family(static_cast<DXGI_FORMAT>(116), static_cast<DXGI_FORMAT>(117)));
}

TEST_CASE("copies and views cross only between compatible formats") {
  CHECK(can_copy(DXGI_FORMAT_D32_FLOAT, DXGI_FORMAT_R32_UINT));
  CHECK(can_copy(DXGI_FORMAT_R32G32_UINT, DXGI_FORMAT_BC4_SNORM));
  CHECK(can_copy(DXGI_FORMAT_R9G9B9E5_SHAREDEXP, DXGI_FORMAT_R32_UINT));
  CHECK_FALSE(can_copy(DXGI_FORMAT_R32G32_UINT, DXGI_FORMAT_BC3_UNORM));
  CHECK_FALSE(can_copy(DXGI_FORMAT_R8G8B8A8_UNORM, DXGI_FORMAT_B8G8R8A8_UNORM));
  CHECK(can_view_as(DXGI_FORMAT_R24G8_TYPELESS, DXGI_FORMAT_X24_TYPELESS_G8_UINT));
  CHECK(can_view_as(DXGI_FORMAT_NV12, DXGI_FORMAT_R8G8_UNORM));
  CHECK_FALSE(can_view_as(DXGI_FORMAT_D24_UNORM_S8_UINT, DXGI_FORMAT_R24_UNORM_X8_TYPELESS));
}

TEST_CASE("image sizes count whole blocks, and never wrap") {
  CHECK(slice_bytes(DXGI_FORMAT_BC1_UNORM, 5, 1) == 16);
  CHECK(slice_bytes(DXGI_FORMAT_NV12, 4, 4) == 24);
  CHECK(spanned_bytes(DXGI_FORMAT_R8_UNORM, 3, 2, 2, 10, 100) == 113);
  CHECK(slice_bytes(DXGI_FORMAT_R32G32B32A32_FLOAT, ~0U, ~0U) == ~std::uint64_t{0});
  CHECK(full_mip_count(255, 256) == 9);
  const auto tile = [](DXGI_FORMAT format, UINT samples) {
    const SizeMultiple size = tile_size_2d(format, samples);
    return fmt::format("{}x{}", size.width, size.height);
  };
  CHECK(tile(DXGI_FORMAT_R16_UINT, 1) == "256x128");
  CHECK(tile(DXGI_FORMAT_R32G32_UINT, 4) == "64x32");
  CHECK(tile(DXGI_FORMAT_BC1_UNORM, 1) == "512x256");
  CHECK(tile(DXGI_FORMAT_BC7_UNORM, 1) == "256x256");
}

}  // namespace
}  // namespace d3dsan
