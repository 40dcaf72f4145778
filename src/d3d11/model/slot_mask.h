#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <utility>

namespace d3dsan::d3d11 {

/// Calls `visit(slot)` for each set bit, lowest first.
template <class Visitor>
[[gnu::always_inline]] inline void for_each_slot(std::uint64_t mask, Visitor visit) {
  for (; mask != 0; mask &= mask - 1) visit(static_cast<unsigned>(std::countr_zero(mask)));
}

/// A set of shader-resource slots, of which there are 128.
struct ViewSlotMask {
  std::array<std::uint64_t, 2> words{};

  void set(unsigned slot) { words[slot / 64] |= std::uint64_t{1} << slot % 64; }
  void reset(unsigned slot) { words[slot / 64] &= ~(std::uint64_t{1} << slot % 64); }
  bool test(unsigned slot) const { return (words[slot / 64] >> slot % 64 & 1) != 0; }
  bool any() const { return (words[0] | words[1]) != 0; }
  ViewSlotMask operator&(const ViewSlotMask& other) const {
    return {{words[0] & other.words[0], words[1] & other.words[1]}};
  }
};

template <class Visitor>
[[gnu::always_inline]] inline void for_each_slot(ViewSlotMask mask, Visitor visit) {
  // One loop, so that the visitor has one caller and is inlined.
  std::uint64_t word = mask.words[0];
  for (unsigned first = 0;; first = 64) {
    for (; word != 0; word &= word - 1) visit(first + std::countr_zero(word));
    word = std::exchange(mask.words[1], 0);
    if (word == 0) [[likely]]
      return;
  }
}

}  // namespace d3dsan::d3d11
