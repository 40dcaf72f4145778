// The constants, enums and structs of Direct3D 12, on any platform. Models and rules include this.
#pragma once

#include "sdk/d3d11_types.h"

#ifdef _WIN32
#include <directx/d3d12.h>
#else
#include "d3d12_types.gen.h"
#endif
