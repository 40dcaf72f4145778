#pragma once

namespace d3dsan::d3d11 {

/// What a context's draw checks remember from one draw to the next. It is valid for the parts that are not dirty.
struct DrawCache {};

}  // namespace d3dsan::d3d11
