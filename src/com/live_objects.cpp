#include "com/live_objects.h"

#include <algorithm>

#include "com/leak_tracking.h"
#include "com/registry.h"

namespace d3dsan {

std::vector<LiveObject> live_children_of(const Object& device) {
  std::vector<LiveObject> children;
  std::vector<const Object*> unvisited;
  for (Ref<Object>& object : registry().live_objects()) {
    if (object->owner() != &device) continue;
    const auto references = static_cast<std::uint32_t>(std::max(object->program_references.load(), 0));
    const std::uint32_t held_by_device = object->type().kept_by_others ? 1 : 0;
    if (references + held_by_device > 0) unvisited.push_back(object.get());
    children.push_back({std::move(object), references, held_by_device});
  }

  const auto is_unheld = [](const LiveObject& child) { return child.references + child.internal_references == 0; };
  const std::function<void(Object&)> count_holding = [&](Object& held) {
    const auto child = std::partition_point(children.begin(), children.end(),
                                            [&](const LiveObject& each) { return each.object->serial < held.serial; });
    if (child == children.end() || child->object.get() != &held) return;
    if (is_unheld(*child)) unvisited.push_back(&held);
    ++child->internal_references;
  };
  while (!unvisited.empty()) {
    const Object* holder = unvisited.back();
    unvisited.pop_back();
    holder->visit_held(count_holding);
  }

  std::erase_if(children, [&](const LiveObject& child) {
    return is_unheld(child) || is_exempt_from_leak_reports(*child.object);
  });
  return children;
}

}  // namespace d3dsan
