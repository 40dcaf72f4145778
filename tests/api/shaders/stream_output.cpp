#include "api/shaders/creating.h"
#include "creation.hlsl.h"

#define SO(name) Id::CREATEGEOMETRYSHADERWITHSTREAMOUTPUT_##name

namespace d3dsan::test {
namespace {

using Entry = D3D11_SO_DECLARATION_ENTRY;
using Entries = std::vector<Entry>;

Entry color(BYTE start = 0, BYTE count = 4, BYTE slot = 0) { return {0, "COLOR", 0, start, count, slot}; }
Entry normal(BYTE slot = 0) { return {0, "normal", 0, 0, 3, slot}; }
Entry gap(BYTE count, BYTE slot = 0) { return {0, nullptr, 0, 0, count, slot}; }

struct Streaming {
  const Entry* entries;
  UINT entry_count;
  const UINT* strides = nullptr;
  UINT stride_count = 0;
  UINT rasterized = 0;
  shader::Bytes code = shaders::creation::vs40_varied;
};

Action raw_stream(const Gpu& gpu, const Streaming& with) {
  return [=, &gpu] {
    ComPtr<ID3D11GeometryShader> made;
    gpu.device->CreateGeometryShaderWithStreamOutput(with.code.data(), with.code.size(), with.entries, with.entry_count,
                                                     with.strides, with.stride_count, with.rasterized, nullptr, &made);
  };
}

Action stream(const Gpu& gpu, const Entries& entries, const std::vector<UINT>& strides = {}, UINT rasterized = 0,
              shader::Bytes code = shaders::creation::vs40_varied) {
  return [=, &gpu] {
    raw_stream(gpu, {entries.data(), static_cast<UINT>(entries.size()), strides.data(),
                     static_cast<UINT>(strides.size()), rasterized, code})();
  };
}

TEST_CASE_FIXTURE(Gpu, "each stream-output entry is checked") {
  const auto check = [&](Id id, const Entries& wrong, const Entries& legal) {
    CAPTURE(rule_of(id).name);
    CHECK_RULE(id, stream(*this, wrong), stream(*this, legal));
  };
  check(SO(INVALIDSTREAM), {{4, "COLOR", 0, 0, 4, 0}}, {color()});
  check(SO(INVALIDOUTPUTSLOT), {color(0, 4, 4)}, {color(0, 4, 3)});
  check(SO(INVALIDCOMPONENTCOUNT), {color(0, 0)}, {color(0, 1)});
  check(SO(INVALIDCOMPONENTCOUNT), {color(0, 5)}, {color(0, 4)});
  check(SO(INVALIDSTARTCOMPONENTANDCOMPONENTCOUNT), {color(2, 3)}, {color(2, 2)});
  for (const Entry& wrong : {gap(0), Entry{0, nullptr, 1, 0, 1, 0}, Entry{0, nullptr, 0, 1, 1, 0}})
    check(SO(INVALIDGAPDEFINITION), {color(), wrong}, {color(), gap(8)});
  check(SO(CANTHAVEONLYGAPS), {color(), gap(1, 1)}, {color(), gap(1, 1), normal(1)});
  check(SO(REPEATEDOUTPUT), {color(0, 3), color(2, 2, 1)}, {color(0, 2), color(2, 2, 1)});
  check(SO(MISSINGSEMANTIC), {{0, "TEXCOORD", 0, 0, 2, 0}}, {{0, "TEXCOORD", 1, 0, 2, 0}});
  check(SO(MISSINGSEMANTIC), {{1, "COLOR", 0, 0, 4, 0}}, {color()});
  check(SO(TRAILING_DIGIT_IN_SEMANTIC), {{0, "TEXCOORD1", 0, 0, 2, 0}}, {{0, "TEXCOORD", 1, 0, 2, 0}});
  check(SO(MASKMISMATCH), {{0, "NORMAL", 0, 1, 3, 0}}, {{0, "NORMAL", 0, 1, 2, 0}});
  check(SO(DECLTOOCOMPLEX), {gap(125), color()}, {gap(124), color()});
  check(Id::CORRUPTED_PARAMETER3, {{0, reinterpret_cast<const char*>(0xdead0000), 0, 0, 4, 0}}, {color()});
}

TEST_CASE_FIXTURE(Gpu, "stream-output strides must hold their entries") {
  for (const UINT wrong : {0, 12, 18, 2052})
    CHECK_RULE(SO(INVALIDOUTPUTSTREAMSTRIDE), stream(*this, {color()}, {wrong}),
               stream(*this, {color()}, {wrong < 20 ? 16U : 2048U}));
  CHECK_RULE(SO(INVALIDNUMSTRIDES), stream(*this, {color(), normal(1)}, {16}),
             stream(*this, {color(), normal(1)}, {16, 12}));
  // The strides of unused slots may be anything.
  CHECK_RULE(SO(INVALIDNUMSTRIDES), stream(*this, {color()}, {16, 1, 1, 1, 1}),
             stream(*this, {color()}, {16, 1, 1, 1}));
}

TEST_CASE_FIXTURE(Gpu, "stream-output arrays must agree with their counts") {
  const Entry entry = color();
  const Action legal = raw_stream(*this, {&entry, 1});
  const Blob geometry = dxbc::tiny_shader(Kind::Geometry);
  CHECK_RULE(SO(UNEXPECTEDENTRIES), raw_stream(*this, {nullptr, 1}), legal);
  CHECK_RULE(SO(UNEXPECTEDENTRIES), raw_stream(*this, {.entries = &entry, .entry_count = 0, .code = geometry}),
             raw_stream(*this, {.entries = nullptr, .entry_count = 0, .code = geometry}));
  CHECK_RULE(SO(UNEXPECTEDSTRIDES), raw_stream(*this, {&entry, 1, nullptr, 1}), legal);
  for (const UINT count : {513U, ~0U}) CHECK_RULE(SO(INVALIDNUMENTRIES), raw_stream(*this, {&entry, count}), legal);
  CHECK_RULE(SO(INVALIDNUMENTRIES), raw_stream(*this, {nullptr, 0}), legal);
  for (const UINT rasterized : {3U, D3D11_SO_NO_RASTERIZED_STREAM})
    CHECK_RULE(SO(INVALIDSTREAMTORASTERIZER), stream(*this, {entry}, {}, 4), stream(*this, {entry}, {}, rasterized));
}

TEST_CASE_FIXTURE(Gpu, "stream output takes a bare output signature") {
  const Blob signatures = dxbc::without_chunk(shaders::creation::vs40_varied, "SHDR");
  const Blob inputs_only = dxbc::without_chunk(signatures, "OSGN");
  CHECK_RULE(SO(MISSINGOUTPUTSIGNATURE), stream(*this, {color()}, {}, 0, inputs_only),
             stream(*this, {color()}, {}, 0, signatures));
}

TEST_CASE_FIXTURE(Gpu, "two streams cannot share a buffer") {
  shader::SignatureElement first{"COLOR", 0, 0, shader::SystemValue::None, shader::ComponentType::Float, 0xf, 0xf};
  shader::SignatureElement second = first;
  second.stream = 1;
  const Blob code = dxbc::geometry_shader_with({first, second});
  const auto second_stream_to = [&](BYTE slot) {
    return stream(*this, {color(), {1, "COLOR", 0, 0, 4, slot}}, {}, 0, code);
  };
  CHECK_RULE(SO(INVALIDOUTPUTSLOT), second_stream_to(0), second_stream_to(1));
}

TEST_CASE("feature level 10 has one stream, and one buffer or one entry in each") {
  const Gpu gpu(device_of_level(D3D_FEATURE_LEVEL_10_0));
  CHECK_RULE(SO(ONLYONEELEMENTPERSLOT), stream(gpu, {color(), gap(1), normal(1)}), stream(gpu, {color(), normal(1)}));
  CHECK_RULE(SO(OUTPUTSLOT0EXPECTED), stream(gpu, {color(0, 4, 1), normal(1)}), stream(gpu, {color(), normal()}));
  CHECK_RULE(SO(OUTPUTSTREAMSTRIDEUNUSED), stream(gpu, {color(), normal(1)}, {32}),
             stream(gpu, {color(), normal()}, {32}));
  CHECK_RULE(SO(INVALIDNUMSTRIDES), stream(gpu, {color()}, {16, 16}), stream(gpu, {color()}, {16}));
  CHECK_RULE(SO(DECLTOOCOMPLEX), stream(gpu, {gap(61), color()}), stream(gpu, {gap(60), color()}));
  CHECK_RULE(SO(INVALIDSTREAMTORASTERIZER), stream(gpu, {color()}, {}, D3D11_SO_NO_RASTERIZED_STREAM),
             stream(gpu, {color()}));
}

}  // namespace
}  // namespace d3dsan::test
