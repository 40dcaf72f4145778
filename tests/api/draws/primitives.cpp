// Topology, tessellation and stream output.
#include "api/draws/pipeline.h"

namespace d3dsan::test {
namespace {

struct Geometry : Pipeline {
  Geometry() { set_vs(stages::vs_textured); }

  auto with_topology() const {
    return drawing([this](D3D11_PRIMITIVE_TOPOLOGY topology) { context->IASetPrimitiveTopology(topology); });
  }
};

struct Tessellation : Geometry {
  Tessellation() {
    set_hs(stages::hs_triangle);
    set_ds(stages::ds_triangle);
    context->IASetPrimitiveTopology(D3D11_PRIMITIVE_TOPOLOGY_3_CONTROL_POINT_PATCHLIST);
  }
};

struct Streaming : Geometry {
  /// Streams TEXCOORD, 16 bytes a vertex, to slot 0.
  void stream_from(Code code, UINT rasterized_stream = D3D11_SO_NO_RASTERIZED_STREAM) const {
    const D3D11_SO_DECLARATION_ENTRY entry{0, "TEXCOORD", 0, 0, 4, 0};
    const UINT stride = 16;
    ComPtr<ID3D11GeometryShader> shader;
    REQUIRE(device->CreateGeometryShaderWithStreamOutput(code.data(), code.size(), &entry, 1, &stride, 1,
                                                         rasterized_stream, nullptr, &shader) == S_OK);
    context->GSSetShader(shader.Get(), nullptr, 0);
  }

  /// With 0 bytes, it unbinds.
  void stream_to(UINT bytes, UINT offset = 0) const {
    const auto target = bytes ? buffer(bytes, D3D11_BIND_STREAM_OUTPUT) : nullptr;
    context->SOSetTargets(1, target.GetAddressOf(), &offset);
  }
};

TEST_CASE_FIXTURE(Geometry, "a draw needs a topology") {
  const auto with = with_topology();
  CHECK_RULE(Id::DEVICE_DRAW_INVALID_PRIMITIVETOPOLOGY, with(D3D11_PRIMITIVE_TOPOLOGY_UNDEFINED),
             with(D3D11_PRIMITIVE_TOPOLOGY_POINTLIST));
}

TEST_CASE_FIXTURE(Geometry, "patches are not rasterized, but adjacency may be dropped") {
  const auto with = with_topology();
  CHECK_RULE(Id::DEVICE_DRAW_RASTERIZING_CONTROL_POINTS, with(D3D11_PRIMITIVE_TOPOLOGY_3_CONTROL_POINT_PATCHLIST),
             with(D3D11_PRIMITIVE_TOPOLOGY_TRIANGLELIST_ADJ));
}

TEST_CASE_FIXTURE(Geometry, "a geometry shader takes the topology's primitives") {
  set_gs(stages::gs_line);
  const auto with = with_topology();
  CHECK_RULE(Id::DEVICE_DRAW_GS_INPUT_PRIMITIVE_MISMATCH, with(D3D11_PRIMITIVE_TOPOLOGY_TRIANGLELIST),
             with(D3D11_PRIMITIVE_TOPOLOGY_LINESTRIP));
}

TEST_CASE_FIXTURE(Tessellation, "a geometry shader takes the tessellator's primitives") {
  const auto with = drawing([&](Code code) { set_gs(code); });
  CHECK_RULE(Id::DEVICE_DRAW_GS_INPUT_PRIMITIVE_MISMATCH, with(stages::gs_line), with(stages::gs_triangle));
}

TEST_CASE_FIXTURE(Tessellation, "hull and domain shaders come together") {
  const auto with = drawing([&](Code hull, Code domain) {
    set_hs(hull);
    set_ds(domain);
  });
  const Action both = with(stages::hs_triangle, stages::ds_triangle);
  CHECK_RULE(Id::DEVICE_DRAW_HS_XOR_DS_MISMATCH, with(stages::hs_triangle, {}), both);
  CHECK_RULE(Id::DEVICE_DRAW_HS_XOR_DS_MISMATCH, with({}, stages::ds_triangle), both);
}

TEST_CASE_FIXTURE(Tessellation, "a hull shader takes patches of its own size") {
  const auto with = with_topology();
  const Action right = with(D3D11_PRIMITIVE_TOPOLOGY_3_CONTROL_POINT_PATCHLIST);
  for (const auto wrong : {D3D11_PRIMITIVE_TOPOLOGY_2_CONTROL_POINT_PATCHLIST, D3D11_PRIMITIVE_TOPOLOGY_TRIANGLELIST})
    CHECK_RULE(Id::DEVICE_DRAW_HULL_SHADER_INPUT_TOPOLOGY_MISMATCH, with(wrong), right);
}

TEST_CASE_FIXTURE(Tessellation, "a domain shader fits its hull shader") {
  const auto with = drawing([&](Code code) { set_ds(code); });
  const Action right = with(stages::ds_triangle);
  CHECK_RULE(Id::DEVICE_DRAW_HS_DS_CONTROL_POINT_COUNT_MISMATCH, with(stages::ds_two_points), right);
  CHECK_RULE(Id::DEVICE_DRAW_HS_DS_TESSELLATOR_DOMAIN_MISMATCH, with(stages::ds_quad), right);
  CHECK_RULE(Id::DEVICE_DRAW_HS_DS_SIGNATURE_MISMATCH, with(stages::ds_bulging), right);
}

TEST_CASE_FIXTURE(Tessellation, "linkage is checked on both sides of tessellation") {
  set_ps(stages::ps_misspelt);
  CHECK(CHECK_RAISES(Id::DEVICE_SHADER_LINKAGE_SEMANTICNAME_NOT_FOUND, draw()).find("Domain") != std::string::npos);
  set_ps(stages::ps_textured);
  set_vs(stages::vs_colored);
  CHECK(CHECK_RAISES(Id::DEVICE_SHADER_LINKAGE_REGISTERINDEX, draw()).find("Hull") != std::string::npos);
}

TEST_CASE_FIXTURE(Streaming, "stream output needs an aligned buffer with room for a vertex") {
  stream_from(stages::gs_triangle);
  const auto into = drawing([&](UINT bytes, UINT offset) { stream_to(bytes, offset); });
  CHECK_RULE(Id::DEVICE_DRAW_OUTPUT_STREAM_NOT_SET, into(0, 0), into(16, 0));
  CHECK_RULE(Id::DEVICE_DRAW_SO_STRIDE_LARGER_THAN_BUFFER, into(12, 0), into(16, 0));
  CHECK_RULE(Id::DEVICE_DRAW_OUTPUT_STREAM_OFFSET_UNALIGNED, into(64, 2), into(64, 4));
  CHECK_SILENT(into(64, 0xffffffff));
}

TEST_CASE_FIXTURE(Streaming, "a stream-output buffer needs a shader that fills it") {
  stream_to(64);
  CHECK_RULE(Id::DEVICE_DRAW_SO_TARGETS_BOUND_WITHOUT_SOURCE, draw(),
             drawing([&] { stream_from(stages::vs_textured); })());
}

TEST_CASE_FIXTURE(Streaming, "DrawAuto counts what was streamed out to the buffer in vertex slot 0") {
  const auto filled = buffer(64, D3D11_BIND_VERTEX_BUFFER | D3D11_BIND_STREAM_OUTPUT);
  const UINT offset = 0;
  stream_from(stages::gs_triangle);
  context->SOSetTargets(1, filled.GetAddressOf(), &offset);
  context->Draw(9, 0);
  stream_to(0);
  set_gs({});

  const auto from = [&](const ComPtr<ID3D11Buffer>& source) -> Action {
    return [=, this] {
      set_vertices(source, 16);
      context->DrawAuto();
    };
  };
  CHECK_RULE(Id::D3DSAN_INVALID_ARGUMENT, from(buffer(64, D3D11_BIND_VERTEX_BUFFER)), from(filled));
  CHECK(count_raised(Id::DEVICE_DRAW_VERTEX_BUFFER_NOT_SET, from(nullptr)) == 1);
  set_vs(stages::vs_position);
  set_layout({position_element}, stages::vs_position);
  CHECK(count_raised(Id::DEVICE_DRAW_VERTEX_BUFFER_NOT_SET, from(nullptr)) == 1);
}

TEST_CASE_FIXTURE(Streaming, "the pixel shader counts only while a stream is rasterized") {
  stream_to(64);
  set_ps(slots::ps_sample);
  const auto rasterizing = drawing([&](UINT stream) { stream_from(stages::gs_triangle, stream); });
  CHECK_RULE(Id::DEVICE_DRAW_SAMPLER_NOT_SET, rasterizing(0), rasterizing(D3D11_SO_NO_RASTERIZED_STREAM));
  set_ps(stages::ps_misspelt);
  set_targets({});
  CHECK_SILENT(draw());
}

}  // namespace
}  // namespace d3dsan::test
