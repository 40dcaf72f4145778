#pragma once

#include "d3d11/model/context.h"
#include "report/reporter.h"

namespace d3dsan::d3d11 {

void check_any_map(const Context& context, const Resource& resource, UINT subresource, UINT type, UINT flags,
                   Reporter& report);

/// A frame maps a dynamic buffer for every object, so that case is decided inline.
inline void check_map(const Context& context, const Resource& resource, UINT subresource, UINT type, UINT flags,
                      Reporter& report) {
  const ResourceDesc& desc = resource.desc;
  const bool streams =
      type == D3D11_MAP_WRITE_DISCARD ||
      (type == D3D11_MAP_WRITE_NO_OVERWRITE && !desc.binds(D3D11_BIND_CONSTANT_BUFFER | D3D11_BIND_SHADER_RESOURCE));
  if (!streams || desc.usage != D3D11_USAGE_DYNAMIC || (subresource | flags) != 0 || !context.mappings.empty())
    check_any_map(context, resource, subresource, type, flags, report);
}

void check_deferred_map(Context& context, const Resource& resource, UINT type, Reporter& report);

[[gnu::cold]] void report_unmap_without_map(const Resource& resource, UINT subresource, Reporter& report);

}  // namespace d3dsan::d3d11
