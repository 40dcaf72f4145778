// The life cycles of command lists and allocators, and queries.
#pragma once

#include "d3d12/model/command_list.h"
#include "d3d12/rules/verdict.h"

namespace d3dsan::d3d12 {

/// The allocator that a list of this type is created on or reset to.
bool check_list_allocator(D3D12_COMMAND_LIST_TYPE type, const CommandAllocator* allocator, Reporter& report);
void check_list_type(D3D12_COMMAND_LIST_TYPE type, Reporter& report);
void check_close(const CommandList& list, Reporter& report);
/// The caller holds the timeline's lock.
bool check_allocator_reset(const CommandAllocator& allocator, Reporter& report);
bool execute_bundle(CommandList& list, const CommandList& bundle, Reporter& report);

bool begin_query(CommandList& list, QueryHeap& heap, D3D12_QUERY_TYPE type, UINT index, Reporter& report);
bool end_query(CommandList& list, QueryHeap& heap, D3D12_QUERY_TYPE type, UINT index, Reporter& report);
bool resolve_queries(CommandList& list, QueryHeap& heap, D3D12_QUERY_TYPE type, UINT first, UINT count,
                     Resource& buffer, UINT64 offset, Reporter& report);
bool set_predication(CommandList& list, Resource& buffer, UINT64 offset, UINT operation, Reporter& report);

}  // namespace d3dsan::d3d12
