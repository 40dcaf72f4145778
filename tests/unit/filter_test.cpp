#include "report/filter.h"

#include <doctest/doctest.h>

namespace d3dsan {
namespace {

constexpr Tag draw_warning{Category::Execution, Severity::Warning, 356};

TEST_CASE("a filter denies on a hit in any deny list, even what it also allows") {
  CHECK(Filter{}.passes(draw_warning));
  CHECK_FALSE(Filter{.deny = {.severities = {Severity::Info}, .numbers = {356}}}.passes(draw_warning));
  CHECK_FALSE(Filter{.allow = {.numbers = {356}}, .deny = {.categories = {Category::Execution}}}.passes(draw_warning));
}

TEST_CASE("a filter allows only with a hit in each allow list that has entries") {
  CHECK(Filter{.allow = {.severities = {Severity::Warning}, .numbers = {356}}}.passes(draw_warning));
  CHECK_FALSE(Filter{.allow = {.severities = {Severity::Error}, .numbers = {356}}}.passes(draw_warning));
}

}  // namespace
}  // namespace d3dsan
