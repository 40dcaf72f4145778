// The constants, enums and structs of DXGI and Direct3D 11, on any platform. Models and rules include this.
#pragma once

#ifdef _WIN32
#include "sdk/d3d11_api.h"
#else
#include "sdk/portable_windows_types.h"

#include "d3d11_types.gen.h"
#endif
