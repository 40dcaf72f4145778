#include "api/draws/pipeline.h"
#include "support/portable/dxbc.h"

namespace d3dsan::test {
namespace {

constexpr D3D11_INPUT_ELEMENT_DESC uv_element{"TEXCOORD", 0, DXGI_FORMAT_R32G32B32A32_FLOAT, 0, 16};

/// vs_textured, with its TEXCOORD described as the compiler cannot.
dxbc::Blob with_uv_output(const std::function<void(shader::SignatureElement&)>& change) {
  using shader::ComponentType, shader::SystemValue;
  shader::SignatureElement uv{"TEXCOORD", 0, 1, SystemValue::None, ComponentType::Float, 0xf, 0xf};
  change(uv);
  const shader::SignatureElement position{"SV_Position", 0, 0, SystemValue::Position, ComponentType::Float, 0xf, 0xf};
  return dxbc::with_chunk(dxbc::without_chunk(stages::vs_textured, "OSGN"),
                          dxbc::signature(uv.min_precision ? "OSG1" : "OSGN", {position, uv}));
}

TEST_CASE_FIXTURE(Pipeline, "a draw needs a vertex shader") {
  const auto with = drawing([&](Code code) { set_vs(code); });
  CHECK_RULE(Id::DEVICE_DRAW_VERTEX_SHADER_NOT_SET, with(Code()), with(stages::vs40_plain));
}

TEST_CASE_FIXTURE(Pipeline, "a vertex shader with attributes needs an input layout") {
  const auto with = drawing([&](Code code) { set_vs(code); });
  CHECK_RULE(Id::DEVICE_DRAW_INPUTLAYOUT_NOT_SET, with(stages::vs_position), with(stages::vs40_plain));
}

TEST_CASE_FIXTURE(Pipeline, "the input layout links to the vertex shader") {
  set_vertices(buffer(96, D3D11_BIND_VERTEX_BUFFER), 32);
  set_vs(stages::vs_two);
  const auto made_for = drawing([&](Code code) { set_layout({position_element, uv_element}, code); });
  CHECK_RULE(Id::DEVICE_SHADER_LINKAGE_SEMANTICNAME_NOT_FOUND, made_for(stages::vs_position), made_for(stages::vs_two));
  CHECK_RULE(Id::DEVICE_SHADER_LINKAGE_REGISTERINDEX, made_for(stages::vs_two_swapped), made_for(stages::vs_two));

  set_layout({position_element}, stages::vs_position);
  CHECK(CHECK_RAISES(Id::DEVICE_SHADER_LINKAGE_SEMANTICNAME_NOT_FOUND, draw()).find("TEXCOORD0") != std::string::npos);
}

TEST_CASE_FIXTURE(Pipeline, "a layout made for another type suits a shader that its format suits") {
  set_vertices(buffer(48, D3D11_BIND_VERTEX_BUFFER), 16);
  set_vs(stages::vs_whole_position);
  const auto use_format = [&](DXGI_FORMAT format) { set_layout({{"POSITION", 0, format}}, stages::vs_position); };
  use_format(DXGI_FORMAT_R8G8B8A8_UNORM);
  CHECK_RAISES(Id::DEVICE_SHADER_LINKAGE_COMPONENTTYPE, draw());
  use_format(DXGI_FORMAT_R8G8B8A8_UINT);
  CHECK_SILENT(draw());
}

TEST_CASE_FIXTURE(Pipeline, "a layout may hold more than the vertex shader reads, with no buffer for the rest") {
  set_layout({position_element, {"TEXCOORD", 0, DXGI_FORMAT_R32_FLOAT, 1}}, stages::vs_two);
  CHECK_SILENT(draw());
  set_vertices(buffer(48, D3D11_BIND_VERTEX_BUFFER), 16);
  set_vs(stages::vs_position);
  CHECK_SILENT(draw());
}

TEST_CASE_FIXTURE(Pipeline, "a pixel shader reads what the vertex shader outputs, from the same register") {
  set_vs(stages::vs_textured);
  const auto with = drawing([&](Code code) { set_ps(code); });
  CHECK_RULE(Id::DEVICE_SHADER_LINKAGE_SEMANTICNAME_NOT_FOUND, with(stages::ps_misspelt), with(stages::ps_textured));
  CHECK_RULE(Id::DEVICE_SHADER_LINKAGE_REGISTERINDEX, with(stages::ps_no_position), with(stages::ps40_color));
  CHECK_SILENT(with(stages::ps_facing));
}

TEST_CASE_FIXTURE(Pipeline, "a varying has the same type and components on both sides") {
  set_ps(stages::ps_textured);
  const auto with = drawing([&](Code code) { set_vs(code); });
  const Action right = with(stages::vs_textured);
  CHECK_RULE(Id::DEVICE_SHADER_LINKAGE_COMPONENTTYPE, with(stages::vs_integer), right);
  CHECK_RULE(Id::DEVICE_SHADER_LINKAGE_REGISTERMASK, with(stages::vs_narrow), right);

  const auto half_written = with_uv_output([](auto& uv) { uv.used_mask = 0x3; });
  CHECK_RULE(Id::DEVICE_SHADER_LINKAGE_NEVERWRITTEN_ALWAYSREADS, with(half_written), right);
  const auto system_value = with_uv_output([](auto& uv) { uv.system_value = shader::SystemValue::CullDistance; });
  CHECK_RULE(Id::DEVICE_SHADER_LINKAGE_SYSTEMVALUE, with(system_value), right);
  const auto lower_case = with_uv_output([](auto& uv) { uv.name = "texcoord"; });
  CHECK_SILENT(with(lower_case));
}

TEST_CASE_FIXTURE(Pipeline, "a varying has the same precision on both sides") {
  const auto code = with_uv_output([](auto& uv) { uv.min_precision = D3D_MIN_PRECISION_FLOAT_16; });
  ComPtr<ID3D11VertexShader> coarse;
  SKIP_UNLESS(SUCCEEDED(device->CreateVertexShader(code.data(), code.size(), nullptr, &coarse)),
              "the runtime has no minimum precision");
  context->VSSetShader(coarse.Get(), nullptr, 0);
  const auto with = drawing([&](Code code) { set_ps(code); });
  CHECK_RULE(Id::DEVICE_SHADER_LINKAGE_MINPRECISION, with(stages::ps_textured), with(stages::ps40_color));
}

TEST_CASE_FIXTURE(Pipeline, "a geometry shader left bound gets one message for each missing element") {
  set_vs(stages::vs_textured);
  set_gs(stages::gs_colored);
  CHECK(count_raised(Id::DEVICE_SHADER_LINKAGE_SEMANTICNAME_NOT_FOUND, draw()) == 2);
}

TEST_CASE_FIXTURE(Pipeline, "a geometry shader reads from the vertex shader's registers") {
  set_gs(stages::gs_triangle);
  const auto with = drawing([&](Code code) { set_vs(code); });
  CHECK_RULE(Id::DEVICE_SHADER_LINKAGE_REGISTERINDEX, with(stages::vs_colored), with(stages::vs_textured));
}

TEST_CASE_FIXTURE(Pipeline, "behind a geometry shader, SV_PrimitiveID must be passed on") {
  set_vs(stages::vs_textured);
  set_ps(stages::ps_primitive);
  const auto with = drawing([&](Code code) { set_gs(code); });
  CHECK_RULE(Id::DEVICE_SHADER_LINKAGE_SEMANTICNAME_NOT_FOUND, with(stages::gs_triangle), with({}));
}

TEST_CASE_FIXTURE(Pipeline, "a geometry shader may output SV_PrimitiveID") {
  ComPtr<ID3D11GeometryShader> numbering;
  SKIP_UNLESS(
      SUCCEEDED(device->CreateGeometryShader(stages::gs_numbering, sizeof stages::gs_numbering, nullptr, &numbering)),
      "the runtime refuses such a shader");
  set_vs(stages::vs_textured);
  context->GSSetShader(numbering.Get(), nullptr, 0);
  set_ps(stages::ps_primitive);
  CHECK_SILENT(draw());
}

TEST_CASE_FIXTURE(Pipeline, "the rasterizer needs a position") {
  set_vs(stages::vs_no_position);
  const auto with = drawing([&](Code code) { set_ps(code); });
  CHECK_RULE(Id::DEVICE_DRAW_POSITION_NOT_PRESENT, with(stages::ps40_color), with(Code()));
  set_targets({}, depth_target());
  CHECK_RAISES(Id::DEVICE_DRAW_POSITION_NOT_PRESENT, draw());
}

}  // namespace
}  // namespace d3dsan::test
