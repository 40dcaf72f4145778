#include "d3d11/model/shader.h"

#include "d3d11/model/object_types.h"

namespace d3dsan::d3d11 {
namespace {

constexpr PerStage<const ObjectType*> shader_types{&types::vertex_shader, &types::hull_shader,
                                                   &types::domain_shader, &types::geometry_shader,
                                                   &types::pixel_shader,  &types::compute_shader};

}  // namespace

Shader::Shader(Device& device, Stage stage) : DeviceChild(*shader_types[stage], device), stage(stage) {}

std::size_t Shader::footprint() const { return sizeof *this + (summary ? summary->footprint() : 0); }

}  // namespace d3dsan::d3d11
