// Precompiled for speed only: every file still includes what it uses.
#pragma once

#include "portable_pch.h"
#include "sdk/d3d12_types.h"
