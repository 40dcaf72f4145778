#include "format/format.h"

namespace d3dsan {
namespace {

using Bits = std::array<std::uint8_t, 4>;
using enum FormatInfo::Trait;
using enum Numeric;

struct Member {
  UINT number;
  const char* name;
  Numeric numeric;
  std::uint16_t traits = 0;
  Bits own_bits{};  // where they differ from the family's
};

struct Block {
  std::uint8_t bytes, width = 1, height = 1;
};

struct TableBuilder {
  std::array<FormatInfo, format_count + 1> table{};

  /// The first member names the family.
  constexpr void family(Bits bits, Block block, std::initializer_list<Member> members, std::uint16_t traits = 0) {
    for (const Member& member : members)
      table[member.number] = {member.name,    static_cast<DXGI_FORMAT>(members.begin()->number),
                              member.numeric, member.own_bits == Bits{} ? bits : member.own_bits,
                              block.bytes,    block.width,
                              block.height,   static_cast<std::uint16_t>(traits | member.traits)};
  }
};

// The formatter would break the table's rows apart.
// clang-format off
#define FORMAT(name, ...) Member{DXGI_FORMAT_##name, #name, __VA_ARGS__}
#define INTEGERS(stem) FORMAT(stem##_TYPELESS, Typeless), FORMAT(stem##_UINT, Uint), FORMAT(stem##_SINT, Sint)
#define NORMS(stem) FORMAT(stem##_UNORM, Unorm), FORMAT(stem##_SNORM, Snorm)
#define COLOURS(stem) FORMAT(stem##_TYPELESS, Typeless), FORMAT(stem##_UNORM, Unorm), FORMAT(stem##_UNORM_SRGB, Srgb)

constexpr void add_plain(TableBuilder& add) {
  add.family({}, {0}, {FORMAT(UNKNOWN, None)});
  add.family({32, 32, 32, 32}, {16}, {INTEGERS(R32G32B32A32), FORMAT(R32G32B32A32_FLOAT, Float)});
  add.family({32, 32, 32}, {12}, {INTEGERS(R32G32B32), FORMAT(R32G32B32_FLOAT, Float)});
  add.family({32, 32}, {8}, {INTEGERS(R32G32), FORMAT(R32G32_FLOAT, Float)});
  add.family({32}, {4}, {INTEGERS(R32), FORMAT(R32_FLOAT, Float), FORMAT(D32_FLOAT, Float, DepthTarget | Depth)});
  add.family({16, 16, 16, 16}, {8}, {INTEGERS(R16G16B16A16), NORMS(R16G16B16A16), FORMAT(R16G16B16A16_FLOAT, Float)});
  add.family({16, 16}, {4}, {INTEGERS(R16G16), NORMS(R16G16), FORMAT(R16G16_FLOAT, Float)});
  add.family({16}, {2}, {INTEGERS(R16), NORMS(R16), FORMAT(R16_FLOAT, Float),
                         FORMAT(D16_UNORM, Unorm, DepthTarget | Depth)});
  add.family({8, 8, 8, 8}, {4}, {INTEGERS(R8G8B8A8), NORMS(R8G8B8A8), FORMAT(R8G8B8A8_UNORM_SRGB, Srgb)});
  add.family({8, 8}, {2}, {INTEGERS(R8G8), NORMS(R8G8)});
  add.family({8}, {1}, {INTEGERS(R8), NORMS(R8)});
  add.family({8, 8, 8, 8}, {4}, {COLOURS(B8G8R8A8)});
  add.family({8, 8, 8}, {4}, {COLOURS(B8G8R8X8)});
  add.family({10, 10, 10, 2}, {4}, {FORMAT(R10G10B10A2_TYPELESS, Typeless), FORMAT(R10G10B10A2_UNORM, Unorm),
                                    FORMAT(R10G10B10A2_UINT, Uint), FORMAT(R10G10B10_XR_BIAS_A2_UNORM, Unorm)});
  add.family({11, 11, 10}, {4}, {FORMAT(R11G11B10_FLOAT, Float)});
  add.family({9, 9, 9}, {4}, {FORMAT(R9G9B9E5_SHAREDEXP, Float)});
  add.family({0, 0, 0, 8}, {1}, {FORMAT(A8_UNORM, Unorm)});
  add.family({1}, {1, 8}, {FORMAT(R1_UNORM, Unorm)});
  add.family({8, 8, 8}, {4, 2}, {FORMAT(R8G8_B8G8_UNORM, Unorm)});
  add.family({8, 8, 8}, {4, 2}, {FORMAT(G8R8_G8B8_UNORM, Unorm)});
  add.family({5, 6, 5}, {2}, {FORMAT(B5G6R5_UNORM, Unorm)});
  add.family({5, 5, 5, 1}, {2}, {FORMAT(B5G5R5A1_UNORM, Unorm)});
  add.family({4, 4, 4, 4}, {2}, {FORMAT(B4G4R4A4_UNORM, Unorm)});
  // Newer than MinGW's headers.
  add.family({}, {0}, {{189, "SAMPLER_FEEDBACK_MIN_MIP_OPAQUE", None, Direct3D12}});
  add.family({}, {0}, {{190, "SAMPLER_FEEDBACK_MIP_REGION_USED_OPAQUE", None, Direct3D12}});
  add.family({4, 4, 4, 4}, {2}, {{191, "A4B4G4R4_UNORM", Unorm}});
}

constexpr void add_depth_stencil(TableBuilder& add) {
  add.family({32, 8}, {8}, {FORMAT(R32G8X24_TYPELESS, Typeless),
                            FORMAT(D32_FLOAT_S8X24_UINT, Float, DepthTarget | Depth | Stencil),
                            FORMAT(R32_FLOAT_X8X24_TYPELESS, Float, Depth, {32}),
                            FORMAT(X32_TYPELESS_G8X24_UINT, Uint, Stencil, {0, 8})}, DepthFamily);
  add.family({24, 8}, {4}, {FORMAT(R24G8_TYPELESS, Typeless),
                            FORMAT(D24_UNORM_S8_UINT, Unorm, DepthTarget | Depth | Stencil),
                            FORMAT(R24_UNORM_X8_TYPELESS, Unorm, Depth, {24}),
                            FORMAT(X24_TYPELESS_G8_UINT, Uint, Stencil, {0, 8})}, DepthFamily);
}

constexpr void add_compressed(TableBuilder& add) {
  add.family({5, 6, 5, 1}, {8, 4, 4}, {COLOURS(BC1)}, Compressed);
  add.family({5, 6, 5, 4}, {16, 4, 4}, {COLOURS(BC2)}, Compressed);
  add.family({5, 6, 5, 8}, {16, 4, 4}, {COLOURS(BC3)}, Compressed);
  add.family({8}, {8, 4, 4}, {FORMAT(BC4_TYPELESS, Typeless), NORMS(BC4)}, Compressed);
  add.family({8, 8}, {16, 4, 4}, {FORMAT(BC5_TYPELESS, Typeless), NORMS(BC5)}, Compressed);
  add.family({16, 16, 16}, {16, 4, 4},
             {FORMAT(BC6H_TYPELESS, Typeless), FORMAT(BC6H_UF16, Float), FORMAT(BC6H_SF16, Float)}, Compressed);
  add.family({8, 8, 8, 8}, {16, 4, 4}, {COLOURS(BC7)}, Compressed);
}

constexpr void add_video(TableBuilder& add) {
  add.family({8, 8, 8, 8}, {4}, {FORMAT(AYUV, Unorm)}, Video);
  add.family({10, 10, 10, 2}, {4}, {FORMAT(Y410, Unorm)}, Video);
  add.family({16, 16, 16, 16}, {8}, {FORMAT(Y416, Unorm)}, Video);
  add.family({8, 8, 8}, {4, 2}, {FORMAT(YUY2, Unorm)}, Video);
  add.family({10, 10, 10}, {8, 2}, {FORMAT(Y210, Unorm)}, Video);
  add.family({16, 16, 16}, {8, 2}, {FORMAT(Y216, Unorm)}, Video);
  add.family({4, 0, 0, 4}, {1}, {FORMAT(AI44, Unorm)}, Video);
  add.family({4, 0, 0, 4}, {1}, {FORMAT(IA44, Unorm)}, Video);
  add.family({8}, {1}, {FORMAT(P8, Unorm)}, Video);
  add.family({8, 0, 0, 8}, {2}, {FORMAT(A8P8, Unorm)}, Video);
  add.family({10, 10, 10}, {2}, {FORMAT(P010, Unorm)}, Video | Planar);
  add.family({16, 16, 16}, {2}, {FORMAT(P016, Unorm)}, Video | Planar);
  for (const Member& member : {FORMAT(NV12, Unorm), FORMAT(420_OPAQUE, Unorm), FORMAT(NV11, Unorm), FORMAT(P208, Unorm),
                               FORMAT(V208, Unorm), FORMAT(V408, Unorm)})
    add.family({8, 8, 8}, {1}, {member}, Video | Planar);
}

#undef COLOURS
#undef NORMS
#undef INTEGERS
#undef FORMAT
// clang-format on

}  // namespace

constinit const std::array<FormatInfo, format_count + 1> format_table = [] {
  TableBuilder builder;
  add_plain(builder);
  add_depth_stencil(builder);
  add_compressed(builder);
  add_video(builder);
  return builder.table;
}();

}  // namespace d3dsan

fmt::format_context::iterator fmt::formatter<d3dsan::FormatName>::format(d3dsan::FormatName name,
                                                                         format_context& context) const {
  if (const char* text = d3dsan::format_info(name.format).name) {
    auto out = context.out();
    while (*text) *out++ = *text++;  // each repeat of a finding passes here, and format_to costs several times more
    return out;
  }
  return fmt::format_to(context.out(), "{}", static_cast<UINT>(name.format));
}
