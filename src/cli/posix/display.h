#pragma once

#include <string>

#include "cli/posix/process.h"

namespace d3dsan::cli {

bool has_display();

/// An Xvfb that lives as long as this object.
class VirtualDisplay {
 public:
  VirtualDisplay();

  /// The value for DISPLAY.
  const std::string& name() const { return name_; }

 private:
  Helper server_;
  std::string name_;
};

}  // namespace d3dsan::cli
