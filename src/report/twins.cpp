#include "report/twins.h"

#include <string>

namespace d3dsan {

std::optional<Id> direct3d12_twin(Id id) {
  std::string name = rule_of(id).name;
  if (name.starts_with("CREATESAMPLERSTATE_")) return Id::D3D12_CREATE_SAMPLER_INVALID;
  if (id == Id::DEVICE_DRAW_HS_DS_SIGNATURE_MISMATCH)
    return Id::D3D12_CREATEGRAPHICSPIPELINESTATE_SHADER_LINKAGE_HS_DS_SIGNATURE_MISMATCH;
  if (name.starts_with("DEVICE_SHADER_LINKAGE_")) name.replace(0, name.find('_'), "CREATEGRAPHICSPIPELINESTATE");
  for (unsigned index = 0; index < id_count; ++index)
    if (rules[index].api == Api::D3D12 && name == rules[index].name) return static_cast<Id>(index);
  return std::nullopt;
}

}  // namespace d3dsan
