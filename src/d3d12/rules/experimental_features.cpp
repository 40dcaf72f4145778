#include "d3d12/rules/experimental_features.h"

#include <algorithm>
#include <cstring>

namespace d3dsan::d3d12 {
namespace {

constexpr ExperimentalFeature feature_table[] = {
    {"D3D12ExperimentalShaderModels",
     {0x76f5573e, 0xf13a, 0x40f5, {0xb2, 0x97, 0x81, 0xce, 0x9e, 0x18, 0x93, 0x3f}},
     /*supplied=*/true},
    {"D3D12GPUUploadHeapsOnUnsupportedOS",
     {0x45dc51f3, 0x767f, 0x4588, {0xb2, 0x06, 0x0b, 0xaa, 0x2b, 0x16, 0xfb, 0xae}}},
    {"D3D12TiledResourceTier4", {0xc9c4725f, 0xa81a, 0x4f56, {0x8c, 0x5b, 0xc5, 0x10, 0x39, 0xd6, 0x94, 0xfb}}},
    {"D3D12MetaCommand", {0xc734c97e, 0x8077, 0x48c8, {0x9f, 0xdc, 0xd9, 0xd1, 0xdd, 0x31, 0xdd, 0x77}}},
    {"D3D12StateObjectsExperiment", {0x398a7fd6, 0xa15a, 0x42c1, {0x96, 0x05, 0x4b, 0xd9, 0x99, 0x9a, 0x61, 0xaf}}},
    {"D3D12CooperativeVectorExperiment",
     {0x384748be, 0xcca5, 0x471e, {0xa1, 0x25, 0x5c, 0xc9, 0x97, 0xe0, 0x4d, 0x39}}},
    {"D3D12FenceBarriersPreviewCompat", {0x9cf69866, 0x1b5b, 0x42b0, {0x8a, 0x12, 0x53, 0x22, 0xdf, 0xc5, 0x48, 0x07}}},
    {"D3D12FenceBarriersTier2Experiment",
     {0x4ab3a76b, 0xfa1d, 0x46e0, {0x82, 0x9a, 0xe2, 0xa0, 0xc7, 0x4d, 0x8a, 0x8f}}},
    {"D3D12AsyncCommandsExperiment", {0x7adf09d5, 0xb158, 0x4a80, {0xba, 0x0c, 0xcd, 0x47, 0xea, 0xfb, 0x86, 0x37}}},
};

constexpr Id refusal = Id::D3DSAN_EXPERIMENTAL_FEATURE_REFUSED;

bool guid_before(const GUID& left, const GUID& right) { return std::memcmp(&left, &right, sizeof left) < 0; }
bool same_guid(const GUID& left, const GUID& right) { return std::memcmp(&left, &right, sizeof left) == 0; }

std::string guid_text(const GUID& id) {
  std::string text = fmt::format("{:08x}-{:04x}-{:04x}-", id.Data1, id.Data2, id.Data3);
  for (std::size_t index = 0; index < std::size(id.Data4); ++index)
    text += fmt::format("{}{:02x}", index == 2 ? "-" : "", id.Data4[index]);
  return text;
}

bool check_configuration(const ExperimentalFeature& feature, const FeatureRequest& request, std::size_t index,
                         Reporter& report) {
  const bool given = request.configurations && request.configurations[index];
  const UINT size = request.configuration_sizes ? request.configuration_sizes[index] : 0;
  if (size == feature.configuration_bytes && given == (size != 0)) return true;
  report(Severity::Error, refusal,
         "{} takes a configuration struct of {} bytes, where 0 means NULL, but is given {} with a size of {}.",
         feature.name, feature.configuration_bytes, given ? "a struct" : "NULL", size);
  return false;
}

}  // namespace

std::span<const ExperimentalFeature> known_features() { return feature_table; }

const ExperimentalFeature* find_feature(std::span<const ExperimentalFeature> table, const GUID& id) {
  const auto found =
      std::find_if(table.begin(), table.end(), [&](const ExperimentalFeature& row) { return same_guid(row.id, id); });
  return found == table.end() ? nullptr : &*found;
}

Gate check_feature_request(std::span<const ExperimentalFeature> table, const FeatureRequest& request,
                           bool developer_mode, Reporter& report) {
  for (const GUID& id : request.ids) {
    if (find_feature(table, id)) continue;
    report(refusal, "{} is no known experimental feature.", guid_text(id));
    return Gate::NoInterface;
  }
  if (!request.ids.empty() && !developer_mode) {
    report(refusal, "Experimental features need Developer Mode. Turn it on, or run with --developer-mode.");
    return Gate::NoInterface;
  }
  const FeatureSet wanted(request.ids);
  for (std::size_t index = 0; index < request.ids.size(); ++index) {
    const ExperimentalFeature& feature = *find_feature(table, request.ids[index]);
    if (!check_configuration(feature, request, index, report)) return Gate::InvalidArgument;
    for (const GUID& rival : feature.conflicts) {
      if (!wanted.contains(rival)) continue;
      report(Severity::Error, refusal, "{} and {} cannot be enabled together.", feature.name,
             find_feature(table, rival)->name);
      return Gate::InvalidArgument;
    }
  }
  for (const GUID& id : request.ids) {
    if (const ExperimentalFeature& feature = *find_feature(table, id); !feature.supplied) {
      report(refusal, "This runtime does not enable {}, and d3dsan cannot supply it.", feature.name);
      return Gate::NoInterface;
    }
  }
  return Gate::Open;
}

FeatureSet::FeatureSet(std::span<const GUID> ids) : ids_(ids.begin(), ids.end()) {
  std::sort(ids_.begin(), ids_.end(), guid_before);
  ids_.erase(std::unique(ids_.begin(), ids_.end(), same_guid), ids_.end());
}

bool FeatureSet::contains(const GUID& id) const {
  return std::binary_search(ids_.begin(), ids_.end(), id, guid_before);
}

bool FeatureSet::has_shader_models() const { return contains(feature_table[0].id); }

bool FeatureSet::operator==(const FeatureSet& other) const {
  return std::equal(ids_.begin(), ids_.end(), other.ids_.begin(), other.ids_.end(), same_guid);
}

}  // namespace d3dsan::d3d12
