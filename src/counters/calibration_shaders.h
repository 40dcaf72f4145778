// Compiled with vkd3d-compiler for shader model 4.0, so that building the layer needs no shader compiler.
#pragma once

#include <cstdint>

namespace d3dsan::counters {}  // namespace d3dsan::counters
