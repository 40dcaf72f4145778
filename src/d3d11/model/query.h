#pragma once

#include "d3d11/model/device.h"
#include "d3d11/model/object_types.h"

namespace d3dsan::d3d11 {

/// A query or a predicate.
class Query : public DeviceChild {
 public:
  Query(Device& device, const D3D11_QUERY_DESC& desc)
      : DeviceChild(is_predicate_type(desc.Query) ? types::predicate : types::query, device), desc(desc) {}

  static bool is_predicate_type(D3D11_QUERY type) {
    return type == D3D11_QUERY_OCCLUSION_PREDICATE || type == D3D11_QUERY_SO_OVERFLOW_PREDICATE ||
           type == D3D11_QUERY_SO_OVERFLOW_PREDICATE_STREAM0 || type == D3D11_QUERY_SO_OVERFLOW_PREDICATE_STREAM1 ||
           type == D3D11_QUERY_SO_OVERFLOW_PREDICATE_STREAM2 || type == D3D11_QUERY_SO_OVERFLOW_PREDICATE_STREAM3;
  }

  const D3D11_QUERY_DESC desc;
};

}  // namespace d3dsan::d3d11
