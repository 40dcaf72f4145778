// The views that a program asks for without a description.
#include "d3d11/model/view_traits.h"
#include "d3d11/wrap/records.h"

namespace d3dsan::d3d11 {

/// DXVK describes the default view of a cube texture as a 2D array, though shaders see cubes, as they do on Windows.
D3DSAN_AFTER(ID3D1[01]Device*::CreateShaderResourceView, ID3D1[01]Device*::CreateShaderResourceView1)
void note_default_cube_view(Call& /*call*/, In& /*resource*/, const void* desc, Out& made) {
  View* view = made.get<View>();
  if (desc || !view || !view->resource().desc.has_misc(D3D11_RESOURCE_MISC_TEXTURECUBE)) return;
  const bool has_several_cubes = view->resource().desc.array_size >= 12;
  const auto dimension = has_several_cubes ? shader::Dimension::TextureCubeArray : shader::Dimension::TextureCube;
  view->traits = (view->traits & ~trait::Dimension::mask) | trait::Dimension::pack(dimension);
}

}  // namespace d3dsan::d3d11
