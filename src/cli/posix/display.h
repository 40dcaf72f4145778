#pragma once

#include "cli/posix/process.h"

namespace d3dsan::cli {

bool has_display();

/// An Xvfb that lives as long as this object.
class VirtualDisplay {
 public:
  VirtualDisplay();
  ~VirtualDisplay();

  /// Variables that send a program here.
  const Environment& environment() const { return environment_; }

 private:
  Helper server_;
  Environment environment_;
};

}  // namespace d3dsan::cli
