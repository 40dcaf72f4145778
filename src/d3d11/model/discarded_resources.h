#pragma once

#include <algorithm>
#include <array>
#include <vector>

#include "d3d11/model/resource.h"

namespace d3dsan::d3d11 {

/// A set of resources, by serial. A small table in front answers for those that a command list uses again and again.
class DiscardedResources {
 public:
  void add(const Resource& resource) {
    if (std::exchange(recent(resource), resource.serial) != resource.serial) all_.push_back(resource.serial);
  }

  bool contains(const Resource& resource) {
    if (recent(resource) != resource.serial && std::find(all_.rbegin(), all_.rend(), resource.serial) == all_.rend())
      return false;
    recent(resource) = resource.serial;
    return true;
  }

  void clear() {
    recent_ = {};
    all_.clear();
  }

 private:
  std::uint32_t& recent(const Resource& resource) { return recent_[resource.serial % recent_.size()]; }

  std::array<std::uint32_t, 64> recent_{};
  std::vector<std::uint32_t> all_;
};

}  // namespace d3dsan::d3d11
