// For the rules that Microsoft numbers once for each stage.
#pragma once

#include "d3d11/model/stage.h"
#include "report/catalogue.h"

/// D3DSAN_STAGE_IDS(DEVICE_, SETSAMPLERS_SAMPLERS_EMPTY) lists DEVICE_VSSETSAMPLERS_SAMPLERS_EMPTY and its five like.
#define D3DSAN_STAGE_IDS(prefix, suffix)                                                            \
  PerStage<Id> {                                                                                    \
    Id::prefix##VS##suffix, Id::prefix##HS##suffix, Id::prefix##DS##suffix, Id::prefix##GS##suffix, \
        Id::prefix##PS##suffix, Id::prefix##CS##suffix                                              \
  }
