// Barriers, copies, resolves and clears, and mapping.
#include "d3d12/rules/copies.h"

#include "d3d12/rules/resource_states.h"
#include "d3d12/wrap/records.h"

namespace d3dsan::d3d12 {
namespace {

CopyLocation location_of(const InStructs<D3D12_TEXTURE_COPY_LOCATION>& location) {
  if (location.given().empty()) return {};
  return {location.given().data(), record_of<Resource>(location.given()[0].pResource)};
}

/// Its states now change in ways that the layer does not follow.
void stop_tracking(Object* object) {
  if (auto* resource = dynamic_cast<Resource*>(object)) resource->tracked = false;
}

bool require_clear_arguments(Call& call, const void* values, unsigned position, UINT rectangle_count,
                             const D3D12_RECT* rectangles) {
  return call.require(values, position, "the clear value") &&
         (rectangle_count == 0 || call.require(rectangles, position + 2, "pRects"));
}

}  // namespace

D3DSAN_CHECK("ID3D12GraphicsCommandList::ResourceBarrier")
void check_barriers(Call& call, UINT count, InStructs<D3D12_RESOURCE_BARRIER>& barriers) {
  if (count == 0) return call(Id::D3D12_RESOURCE_BARRIER_ZERO_BARRIERS, "NumBarriers is 0, so the call does nothing.");
  bool safe = !barriers.given().empty() ||
              refuse(call, Id::D3D12_RESOURCE_BARRIER_NULL_POINTER, "pBarriers is NULL, but NumBarriers is {}.", count);
  for (const D3D12_RESOURCE_BARRIER& barrier : barriers.given())
    safe &= record_barrier(list_of(call), barrier, record_of<Resource>(barrier.Transition.pResource), call);
  forward_if(call, safe);
}

D3DSAN_CHECK("ID3D12GraphicsCommandList7::Barrier")
void note_enhanced_barriers(Call& /*call*/, UINT /*count*/, InStructs<D3D12_BARRIER_GROUP>& groups) {
  for (const D3D12_BARRIER_GROUP& group : groups.given())
    for (UINT index = 0; group.pGlobalBarriers && index < group.NumBarriers; ++index) {
      if (group.Type == D3D12_BARRIER_TYPE_TEXTURE) stop_tracking(record_of(group.pTextureBarriers[index].pResource));
      if (group.Type == D3D12_BARRIER_TYPE_BUFFER) stop_tracking(record_of(group.pBufferBarriers[index].pResource));
    }
}

D3DSAN_CHECK("ID3D12Device::CreateSharedHandle", "ID3D11On12Device::CreateWrappedResource")
void note_sharing(Call& /*call*/, In& object) { stop_tracking(object.get()); }

D3DSAN_CHECK("ID3D12GraphicsCommandList::CopyBufferRegion")
void check_buffer_copy(Call& call, In& destination, UINT64 destination_offset, In& source, UINT64 source_offset,
                       UINT64 bytes) {
  forward_if(call, copy_buffer(list_of(call), destination.get<Resource>(), destination_offset, source.get<Resource>(),
                               source_offset, bytes, call));
}

D3DSAN_CHECK("ID3D12GraphicsCommandList::CopyTextureRegion")
void check_texture_copy(Call& call, InStructs<D3D12_TEXTURE_COPY_LOCATION>& destination, UINT x, UINT y, UINT z,
                        InStructs<D3D12_TEXTURE_COPY_LOCATION>& source, const D3D12_BOX* box) {
  if (require_or_null(call, box, 6, "pSrcBox"))
    forward_if(call, copy_texture(list_of(call), location_of(destination), {x, y, z}, location_of(source), box, call));
}

D3DSAN_CHECK("ID3D12GraphicsCommandList::CopyResource")
void check_resource_copy(Call& call, In& destination, In& source) {
  forward_if(call, copy_resource(list_of(call), destination.get<Resource>(), source.get<Resource>(), call));
}

D3DSAN_CHECK("ID3D12GraphicsCommandList::ResolveSubresource")
void check_resolve(Call& call, In& destination, UINT destination_index, In& source, UINT source_index,
                   DXGI_FORMAT format) {
  forward_if(call, resolve_subresource(list_of(call), destination.get<Resource>(), destination_index,
                                       source.get<Resource>(), source_index, format, call));
}

D3DSAN_CHECK("ID3D12GraphicsCommandList::ClearRenderTargetView")
void check_clear_target(Call& call, D3D12_CPU_DESCRIPTOR_HANDLE handle, const FLOAT* color, UINT count,
                        const D3D12_RECT* rectangles) {
  if (require_clear_arguments(call, color, 2, count, rectangles))
    forward_if(call, clear_render_target(list_of(call), handle.ptr, color, call));
}

D3DSAN_CHECK("ID3D12GraphicsCommandList::ClearDepthStencilView")
void check_clear_depth(Call& call, D3D12_CPU_DESCRIPTOR_HANDLE handle, D3D12_CLEAR_FLAGS flags, FLOAT depth,
                       UINT8 stencil, UINT count, const D3D12_RECT* rectangles) {
  if (count == 0 || call.require(rectangles, 6, "pRects"))
    forward_if(call, clear_depth_stencil(list_of(call), handle.ptr, flags, depth, stencil, call));
}

D3DSAN_CHECK("ID3D12GraphicsCommandList::ClearUnorderedAccessView*")
void check_clear_unordered(Call& call, D3D12_GPU_DESCRIPTOR_HANDLE gpu_handle, D3D12_CPU_DESCRIPTOR_HANDLE cpu_handle,
                           In& resource, const void* values, UINT count, const D3D12_RECT* rectangles) {
  if (require_clear_arguments(call, values, 4, count, rectangles))
    forward_if(call,
               clear_unordered_access(list_of(call), gpu_handle.ptr, cpu_handle.ptr, resource.get<Resource>(), call));
}

D3DSAN_CHECK("ID3D12Resource::Map")
void check_map_call(Call& call, UINT subresource, const D3D12_RANGE* range, void** data) {
  if (require_or_null(call, range, 2, "pReadRange"))
    check_map(call.object<Resource>(), subresource, range, data != nullptr, call);
}

D3DSAN_AFTER("ID3D12Resource::Map")
void record_map(Call& call) {
  if (call.succeeded()) ++call.object<Resource>().map_count;
}

D3DSAN_CHECK("ID3D12Resource::Unmap")
void check_unmap_call(Call& call, UINT subresource, const D3D12_RANGE* range) {
  if (require_or_null(call, range, 2, "pWrittenRange")) record_unmap(call.object<Resource>(), subresource, range, call);
}

D3DSAN_CHECK("ID3D12Resource::GetGPUVirtualAddress")
void check_address_request(Call& call) {
  if (!call.object<Resource>().is_buffer())
    call(Id::D3D12_GETGPUVIRTUALADDRESS_INVALID_RESOURCE_DIMENSION, "Only buffers have an address, so {} gives 0.",
         call.object());
}

D3DSAN_CHECK("ID3D12Device::GetCopyableFootprints", "ID3D12Device8::GetCopyableFootprints1")
void check_footprint_request(Call& call, const void* desc, UINT first, UINT count) {
  if (call.require(desc, 1, "pResourceDesc"))
    check_footprint_range(*static_cast<const D3D12_RESOURCE_DESC*>(desc), first, count, call);
}

}  // namespace d3dsan::d3d12
