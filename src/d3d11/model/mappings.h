#pragma once

namespace d3dsan::d3d11 {

/// The subresources that a context has mapped.
class Mappings {};

}  // namespace d3dsan::d3d11
