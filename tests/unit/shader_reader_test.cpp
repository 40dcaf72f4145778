#include <doctest/doctest.h>

#include "compute_summary.hlsl.h"
#include "pixel_summary.hlsl.h"
#include "shader/reader.h"
#include "support/portable/tiny_shaders.h"

namespace d3dsan::test {
namespace {

using dxbc::instruction;
using dxbc::operand;
using shader::Kind;
using shader::Opcode;
using shader::OperandType;
namespace use = shader::use;

shader::Summary summary_of(shader::Bytes code) {
  const shader::Reading reading = shader::read(code);
  REQUIRE_MESSAGE(reading.summary.get(), reading.problem);
  return *reading.summary;
}

shader::Summary summary_of_program(Kind kind, const std::vector<dxbc::Tokens>& instructions,
                                   shader::Model model = {5, 0}) {
  return summary_of(dxbc::container({dxbc::program(kind, model, instructions)}));
}

shader::HashState hash_state_of(shader::Bytes code) {
  std::string problem;
  return check_hash(shader::Container::open(code, problem).value());
}

TEST_CASE("a pixel shader's summary has its textures and samplers, without reflection data") {
  const shader::Summary summary = summary_of(dxbc::without_chunk(shaders::pixel_summary::ps_textures, "RDEF"));
  CHECK(summary.kind == Kind::Pixel);
  CHECK((summary.model == shader::Model{5, 0}));
  CHECK(summary.constant_buffer_mask == 1 << 3);
  CHECK(summary.constant_buffers.at(0).constant_count == 5);
  CHECK(summary.resource_mask[0] == 0b100010);
  CHECK(summary.resource_mask[1] == (1ULL << 6 | 1ULL << 63));
  CHECK((summary.samplers.size() == 2 && summary.samplers[0].slot == 2 && summary.samplers[1].slot == 15));
  CHECK(summary.comparison_sampler_mask == 0x8000);
  CHECK(summary.resource_at(1).uses == use::sample);
  CHECK(summary.resource_at(5).uses == use::gather);
  CHECK(summary.resource_at(5).dimension == shader::Dimension::TextureCube);
  CHECK(summary.resource_at(70).uses == use::sample_compare);
  CHECK(summary.resource_at(127).uses == use::load);
  CHECK(summary.resource_at(127).sample_count == 4);
  CHECK(summary.resource_at(127).return_type == shader::ReturnType::Uint);
  CHECK(summary.samplers.at(0).uses == (use::sample | use::gather));

  CHECK(summary.pixel.target_mask == 1 << 2);
  CHECK((summary.pixel.writes_depth && summary.pixel.runs_per_sample));
  const shader::SignatureElement* coordinates = summary.inputs.find("texcoord", 3);
  REQUIRE(coordinates);
  CHECK(coordinates->register_index == 1);
  CHECK(coordinates->used_mask == 0b11);
}

TEST_CASE("a compute shader's summary has its group and what it does to each UAV") {
  const shader::Summary summary = summary_of(shaders::compute_summary::cs_writes);
  CHECK((summary.compute.group_size == std::array<std::uint32_t, 3>{8, 4, 2}));
  CHECK(summary.compute.shared_bytes == 40);
  CHECK(summary.uav_mask == 0x81);
  CHECK(summary.uav_at(0).uses == use::atomic_signed_min_max);
  CHECK(summary.uav_at(7).uses == use::store);
  CHECK(summary.uav_at(7).dimension == shader::Dimension::RawBuffer);
  CHECK(summary.features == 0);
}

TEST_CASE("a structured UAV has its stride and counter") {
  const dxbc::Tokens uav = operand(OperandType::Uav, {9});
  const shader::Summary summary = summary_of_program(
      Kind::Vertex,
      {instruction(Opcode::DclUavStructured, 1 << 12, {uav, {24}}), instruction(Opcode::ImmAtomicAlloc, 0, {uav})});
  CHECK(summary.uav_at(9).stride == 24);
  CHECK(summary.uav_at(9).has_counter);
  CHECK(summary.uav_at(9).uses == use::increment_counter);
  CHECK(summary.features == (shader::feature::uav_slots_64 | shader::feature::uavs_at_every_stage));
}

TEST_CASE("model 5.1 declares ranges in spaces") {
  const shader::Summary summary = summary_of_program(
      Kind::Pixel,
      {instruction(Opcode::DclResourceRaw, 0, {operand(OperandType::Resource, {1, 200, ~0U}), {7}}),
       instruction(Opcode::DclConstantBuffer, 0, {operand(OperandType::ConstantBuffer, {0, 20, 21}), {12, 3}}),
       instruction(Opcode::LdRaw, 0, {operand(OperandType::Resource, {1, 205})})},
      {5, 1});
  const shader::Resource& range = summary.resources.at(0);
  CHECK((range.slot == 200 && range.last_slot == shader::Registers::unbounded && range.space == 7));
  CHECK(range.uses == use::load);
  const shader::ConstantBuffer& buffer = summary.constant_buffers.at(0);
  CHECK((buffer.slot == 20 && buffer.last_slot == 21 && buffer.constant_count == 12 && buffer.space == 3));
  CHECK(summary.constant_buffer_mask == 0);
}

TEST_CASE("geometry and hull shaders tell their primitives") {
  const shader::GeometryFacts geometry =
      summary_of_program(Kind::Geometry, {instruction(Opcode::DclInputPrimitive, 7),
                                          instruction(Opcode::DclStream, 0, {operand(OperandType::Stream, {2})}),
                                          instruction(Opcode::DclOutputTopology, 1)})
          .geometry;
  CHECK(geometry.input == shader::InputPrimitive::TriangleAdjacency);
  CHECK(geometry.stream_mask == 1 << 2);
  CHECK(geometry.topologies[2] == shader::OutputTopology::PointList);

  const shader::TessellationFacts hull = summary_of(dxbc::tiny_shader(Kind::Hull)).tessellation;
  CHECK((hull.input_control_points == 1 && hull.output_control_points == 1));
  CHECK(hull.domain == shader::TessellatorDomain::Triangle);
  CHECK(hull.output == shader::TessellatorOutput::TriangleClockwise);
}

TEST_CASE("a DXIL container gives its model and signatures") {
  const shader::SignatureElement output{"COLOR", 2, 5, {}, shader::ComponentType::Float, 0b1110, 0b0110, 3, 1};
  const shader::Summary summary =
      summary_of(dxbc::container({dxbc::signature("OSG1", {output}), dxbc::program(Kind::Geometry, {6, 5})}));
  CHECK((summary.dxil && summary.kind == Kind::Geometry && summary.model == shader::Model{6, 5}));
  const shader::SignatureElement* found = summary.outputs.find("color", 2, 3);
  REQUIRE(found);
  CHECK((found->register_index == 5 && found->never_written_mask() == 0b1000 && found->min_precision == 1));
  CHECK_FALSE(summary.inputs.present);
}

TEST_CASE("the hash agrees with the compiler's, and has its special values") {
  dxbc::Blob code(std::begin(shaders::compute_summary::cs_writes), std::end(shaders::compute_summary::cs_writes));
  CHECK(hash_state_of(code) == shader::HashState::Right);
  CHECK(hash_state_of(shaders::pixel_summary::ps_textures) == shader::HashState::Right);
  code.back() ^= 1;
  CHECK(hash_state_of(code) == shader::HashState::Wrong);
  std::uint8_t filling = 0;
  for (const auto state : {shader::HashState::Zero, shader::HashState::Bypass, shader::HashState::PreviewBypass}) {
    std::fill_n(code.begin() + 4, 16, filling++);
    CHECK(hash_state_of(code) == state);
  }
}

TEST_CASE("no single wild word makes the reader overread") {
  const shader::Bytes original = shaders::compute_summary::cs_writes;
  unsigned refused = 0;
  for (std::size_t offset = 0; offset < original.size(); offset += 4) {
    for (const std::uint8_t filling : {0x00, 0x7f, 0xff}) {
      dxbc::Blob code(original.begin(), original.end());
      std::fill_n(code.begin() + offset, 4, filling);
      const shader::Reading reading = shader::read(code);
      REQUIRE((reading.summary == nullptr) != reading.problem.empty());
      refused += !reading.summary;
    }
  }
  CHECK(refused > 50);
}

}  // namespace
}  // namespace d3dsan::test
