#include "d3d11/model/query.h"

#include <array>

namespace d3dsan::d3d11 {
namespace {

struct QueryType {
  const char* name;
  UINT data_size;
  bool is_predicate = false;
};

constexpr UINT statistics_size = sizeof(D3D11_QUERY_DATA_SO_STATISTICS);

constexpr std::array<QueryType, last_query_type + 1> query_types{{
    {"EVENT", sizeof(BOOL)},
    {"OCCLUSION", sizeof(UINT64)},
    {"TIMESTAMP", sizeof(UINT64)},
    {"TIMESTAMP_DISJOINT", sizeof(D3D11_QUERY_DATA_TIMESTAMP_DISJOINT)},
    {"PIPELINE_STATISTICS", sizeof(D3D11_QUERY_DATA_PIPELINE_STATISTICS)},
    {"OCCLUSION_PREDICATE", sizeof(BOOL), true},
    {"SO_STATISTICS", statistics_size},
    {"SO_OVERFLOW_PREDICATE", sizeof(BOOL), true},
    {"SO_STATISTICS_STREAM0", statistics_size},
    {"SO_OVERFLOW_PREDICATE_STREAM0", sizeof(BOOL), true},
    {"SO_STATISTICS_STREAM1", statistics_size},
    {"SO_OVERFLOW_PREDICATE_STREAM1", sizeof(BOOL), true},
    {"SO_STATISTICS_STREAM2", statistics_size},
    {"SO_OVERFLOW_PREDICATE_STREAM2", sizeof(BOOL), true},
    {"SO_STATISTICS_STREAM3", statistics_size},
    {"SO_OVERFLOW_PREDICATE_STREAM3", sizeof(BOOL), true},
}};

}  // namespace

void Asynchronous::before_last_release(Reporter& report) {
  if (readout) readout->abandon();
  DeviceChild::before_last_release(report);
}

bool Query::is_predicate_type(D3D11_QUERY type) { return query_types[type].is_predicate; }

UINT Query::data_size(Api api) const {
  if (api == Api::D3D10 && desc.Query == D3D11_QUERY_PIPELINE_STATISTICS)
    return offsetof(D3D11_QUERY_DATA_PIPELINE_STATISTICS, HSInvocations);
  return query_types[desc.Query].data_size;
}

const char* query_type_name(D3D11_QUERY type) { return query_types[type].name; }

}  // namespace d3dsan::d3d11
