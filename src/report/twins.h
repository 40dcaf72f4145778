#pragma once

#include <optional>

#include "report/catalogue.h"

namespace d3dsan {

/// Direct3D 12's id for one of Direct3D 11's, so that one rule serves both. Empty where Direct3D 12 has no such rule.
std::optional<Id> direct3d12_twin(Id id);

}  // namespace d3dsan
