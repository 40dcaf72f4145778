// Rounding up in the width of `value`, which must have room for `unit` more.
#pragma once

#include <concepts>
#include <type_traits>

namespace d3dsan {

template <std::unsigned_integral T>
constexpr T divide_up(T value, std::type_identity_t<T> unit) {
  return (value + unit - 1) / unit;
}

template <std::unsigned_integral T>
constexpr T round_up(T value, std::type_identity_t<T> unit) {
  return divide_up(value, unit) * unit;
}

}  // namespace d3dsan
