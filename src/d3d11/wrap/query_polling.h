// Finds loops of GetData with DONOTFLUSH that wait for an End which nothing will submit.
#pragma once

#include "d3d11/wrap/records.h"

namespace d3dsan::d3d11 {

/// The query's End has entered the immediate context.
void note_issued(Asynchronous& query);

/// Before each poll. True if it must give S_FALSE, as Windows would, whatever the runtime says.
bool withhold_result(Call& call, Asynchronous& query, UINT flags);

void note_submission();

/// A Map that may wait for the GPU submits first.
D3DSAN_AFTER("ID3D11DeviceContext::Map")
inline void note_waiting_map(Call& /*call*/, In& /*resource*/, UINT /*subresource*/, D3D11_MAP type) {
  if (type < D3D11_MAP_WRITE_DISCARD) note_submission();
}

}  // namespace d3dsan::d3d11
