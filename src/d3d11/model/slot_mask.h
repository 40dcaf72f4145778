#pragma once

#include <array>
#include <bit>
#include <cstdint>

namespace d3dsan::d3d11 {

/// Calls `visit(slot)` for each set bit, lowest first.
template <class Visitor>
void for_each_slot(std::uint64_t mask, Visitor visit) {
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
void for_each_slot(ViewSlotMask mask, Visitor visit) {
  for_each_slot(mask.words[0], visit);
  for_each_slot(mask.words[1], [&](unsigned slot) { visit(slot + 64); });
}

}  // namespace d3dsan::d3d11
