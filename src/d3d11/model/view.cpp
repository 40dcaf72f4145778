#include "d3d11/model/view.h"

#include "d3d11/model/object_types.h"
#include "d3d11/model/view_traits.h"

namespace d3dsan::d3d11 {
namespace {

const ObjectType& view_type(ViewKind kind) {
  switch (kind) {
    case ViewKind::RenderTarget: return types::render_target_view;
    case ViewKind::DepthStencil: return types::depth_stencil_view;
    case ViewKind::UnorderedAccess: return types::unordered_access_view;
    default: return types::shader_resource_view;
  }
}

}  // namespace

View::View(Resource& resource, const ViewDesc& desc)
    : DeviceChild(view_type(desc.kind), resource.device()), desc(resolved(desc, resource.desc)), resource_(&resource) {
  traits = traits_of(*this) | view_trait | (resource.desc.binds(output_bind_flags) ? written_trait : 0);
}

}  // namespace d3dsan::d3d11
