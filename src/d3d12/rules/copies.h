// Copies, resolves and clears, and the CPU's access to resources.
#pragma once

#include "d3d12/model/command_list.h"
#include "d3d12/rules/verdict.h"

namespace d3dsan::d3d12 {

bool copy_buffer(CommandList& list, Resource* destination, UINT64 destination_offset, Resource* source,
                 UINT64 source_offset, UINT64 bytes, Reporter& report);
bool copy_resource(CommandList& list, Resource* destination, Resource* source, Reporter& report);
bool resolve_subresource(CommandList& list, Resource* destination, UINT destination_index, Resource* source,
                         UINT source_index, DXGI_FORMAT format, Reporter& report);

struct CopyLocation {
  const D3D12_TEXTURE_COPY_LOCATION* given;
  Resource* resource;
};

struct Origin {
  UINT x, y, z;
};

bool copy_texture(CommandList& list, const CopyLocation& destination, Origin origin, const CopyLocation& source,
                  const D3D12_BOX* box, Reporter& report);

bool clear_render_target(CommandList& list, SIZE_T handle, const float* color, Reporter& report);
bool clear_depth_stencil(CommandList& list, SIZE_T handle, UINT flags, float depth, UINT8 stencil, Reporter& report);
bool clear_unordered_access(CommandList& list, UINT64 gpu_handle, SIZE_T cpu_handle, const Resource* resource,
                            Reporter& report);

void check_map(const Resource& resource, UINT subresource, const D3D12_RANGE* range, bool wants_pointer,
               Reporter& report);
void record_unmap(Resource& resource, UINT subresource, const D3D12_RANGE* range, Reporter& report);
void check_footprint_range(const D3D12_RESOURCE_DESC& desc, UINT first, UINT count, Reporter& report);

}  // namespace d3dsan::d3d12
