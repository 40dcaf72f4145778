#pragma once

#include <windows.h>

#include <wrl/client.h>

namespace Microsoft::WRL {

/// MinGW's ComPtr has no comparison, so without this two of them would compare as bools.
template <class Left, class Right>
bool operator==(const ComPtr<Left>& left, const ComPtr<Right>& right) {
  return left.Get() == right.Get();
}

}  // namespace Microsoft::WRL

namespace d3dsan {

using Microsoft::WRL::ComPtr;

}  // namespace d3dsan
