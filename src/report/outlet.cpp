#include "report/outlet.h"

namespace d3dsan {
namespace {

Outlet*& installed_outlet() {
  static auto* installed = new Outlet;
  return installed;
}

}  // namespace

Outlet& outlet() { return *installed_outlet(); }

void set_outlet(Outlet& replacement) { installed_outlet() = &replacement; }

}  // namespace d3dsan
