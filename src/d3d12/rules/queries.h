// Queries and predication.
#pragma once

#include "d3d12/model/command_list.h"
#include "d3d12/rules/verdict.h"

namespace d3dsan::d3d12 {

bool begin_query(CommandList& list, QueryHeap& heap, D3D12_QUERY_TYPE type, UINT index, Reporter& report);
bool end_query(CommandList& list, QueryHeap& heap, D3D12_QUERY_TYPE type, UINT index, Reporter& report);
bool resolve_queries(CommandList& list, QueryHeap& heap, D3D12_QUERY_TYPE type, UINT first, UINT count,
                     Resource& buffer, UINT64 offset, Reporter& report);
bool set_predication(CommandList& list, Resource& buffer, UINT64 offset, UINT operation, Reporter& report);

}  // namespace d3dsan::d3d12
