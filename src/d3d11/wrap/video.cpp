// The video interfaces have no rules. These are the two of their structs that hold objects.
#include "com/wrap/hook.h"

namespace d3dsan {

template <>
void unwrap_members(D3D11_VIDEO_PROCESSOR_STREAM& stream, StructUnwrapper& unwrapper) {
  const auto unwrap_view = [&](ID3D11VideoProcessorInputView*& view) {
    unwrapper.unwrap(view, Interface::ID3D11VideoProcessorInputView);
  };
  const auto unwrap_views = [&](ID3D11VideoProcessorInputView**& views, UINT count) {
    for (auto*& view : unwrapper.copy(views, count)) unwrap_view(view);
  };
  if (!stream.Enable) return;
  unwrap_view(stream.pInputSurface);
  unwrap_views(stream.ppPastSurfaces, stream.PastFrames);
  unwrap_views(stream.ppFutureSurfaces, stream.FutureFrames);
  unwrap_view(stream.pInputSurfaceRight);
  unwrap_views(stream.ppPastSurfacesRight, stream.PastFrames);
  unwrap_views(stream.ppFutureSurfacesRight, stream.FutureFrames);
}

template <>
void unwrap_members(D3D11_VIDEO_DECODER_EXTENSION& extension, StructUnwrapper& unwrapper) {
  for (auto*& resource : unwrapper.copy(extension.ppResourceList, extension.ResourceCount))
    unwrapper.unwrap(resource, Interface::ID3D11Resource);
}

}  // namespace d3dsan
