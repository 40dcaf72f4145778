#include "report/queue_view.h"

#include <doctest/doctest.h>

#include <random>

namespace d3dsan::test {
namespace {

TEST_CASE("a view of several queues reads their messages in the order of arrival") {
  constexpr Api apis[] = {Api::D3D12};
  QueueView(apis).clear();
  std::vector<std::shared_ptr<Queue>> devices(4);
  for (auto& device : devices) device = open_device_queue(Api::D3D12);

  std::mt19937 random(1);
  constexpr std::int32_t count = 600;
  for (std::int32_t number = 0; number < count; ++number) {
    std::shared_ptr<Queue>& device = devices[random() % devices.size()];
    device->store({{Category::Execution, Severity::Error, number}, Api::D3D12, std::make_shared<const std::string>()});
    if (random() % 50 == 0) device = open_device_queue(Api::D3D12);
  }

  const QueueView view(apis);
  REQUIRE(view.retrievable_count() == count);
  for (std::int32_t index = 0; index < count; ++index) REQUIRE(view.retrieve(index).value().tag.number == index);
  CHECK_FALSE(view.retrieve(count));
  view.clear();
}

}  // namespace
}  // namespace d3dsan::test
