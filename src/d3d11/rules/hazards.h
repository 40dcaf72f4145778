// No subresource may be an input and an output at once. These report a conflict and unbind as Windows does.
#pragma once

#include "d3d11/model/context.h"
#include "report/reporter.h"

namespace d3dsan::d3d11 {

/// What a binding touches: the subresources of a view, or a whole buffer.
struct Access {
  const Resource* resource;
  const View* view;

  explicit Access(const View& view) : resource(&view.resource()), view(&view) {}
  explicit Access(const Resource& buffer) : resource(&buffer), view(nullptr) {}

  const Object& object() const { return view ? static_cast<const Object&>(*view) : *resource; }
};

bool overlap(const Access& a, const Access& b);

enum class OutputKind : std::uint8_t { RenderTarget, DepthStencil, GraphicsUav, ComputeUav, StreamOutput };

/// For a new input, which Windows replaces with NULL if it is bound for output. Returns whether it is.
bool refuse_if_bound_for_output(PipelineState& state, const Access& input, Id id, const char* slot_kind, UINT slot,
                                Reporter& report);

/// For an output that is about to take an empty slot: unbinds all that it conflicts with.
void make_room_for_output(PipelineState& state, const Access& output, OutputKind kind, UINT slot, Reporter& report);

void unbind_back_buffer_after_present(Context& context, Resource& back_buffer, Reporter& report);

/// Silently empties every slot that holds the resource or a view of it.
void unbind_resource(PipelineState& state, const Resource& resource);

}  // namespace d3dsan::d3d11
