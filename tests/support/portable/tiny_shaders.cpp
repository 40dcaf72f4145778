#include "support/portable/tiny_shaders.h"

#include <cstring>

namespace d3dsan::test::dxbc {
namespace {

using shader::Kind;
using shader::Opcode;

std::vector<Tokens> declarations_for(Kind kind) {
  constexpr auto hull_declarations = static_cast<Opcode>(113);
  constexpr auto partitioning = static_cast<Opcode>(150);
  constexpr auto fork_phase = static_cast<Opcode>(115);
  const Tokens one_control_point = instruction(Opcode::DclInputControlPointCount, 1);
  const Tokens triangles = instruction(Opcode::DclTessDomain, 2);
  switch (kind) {
    case Kind::Hull:
      return {instruction(hull_declarations),
              one_control_point,
              instruction(Opcode::DclOutputControlPointCount, 1),
              triangles,
              instruction(partitioning, 1),
              instruction(Opcode::DclTessOutputPrimitive, 3),
              instruction(fork_phase)};
    case Kind::Domain: return {one_control_point, triangles};
    case Kind::Geometry:
      return {instruction(Opcode::DclInputPrimitive, 1), instruction(Opcode::DclOutputTopology, 1),
              instruction(Opcode::DclMaxOutputVertexCount, 0, {{1}})};
    case Kind::Compute: return {instruction(Opcode::DclThreadGroup, 0, {{1, 1, 1}})};
    default: return {};
  }
}

Blob shader_with(Kind kind, shader::Model model, const Chunk& outputs) {
  std::vector<Chunk> chunks{signature("ISGN", {}), outputs, program(kind, model, declarations_for(kind))};
  if (kind == Kind::Hull || kind == Kind::Domain) chunks.push_back(signature("PCSG", {}));
  return container(chunks);
}

}  // namespace

Blob tiny_shader(Kind kind, shader::Model model) {
  std::vector<shader::SignatureElement> outputs;
  if (kind == Kind::Vertex || kind == Kind::Domain || kind == Kind::Geometry)
    outputs.push_back({"SV_Position", 0, 0, shader::SystemValue::Position, shader::ComponentType::Float, 0xf, 0xf});
  return shader_with(kind, model, signature("OSGN", outputs));
}

Blob geometry_shader_with(const std::vector<shader::SignatureElement>& outputs) {
  return shader_with(Kind::Geometry, {5, 0}, signature("OSG5", outputs));
}

Blob with_level9_program(shader::Bytes code) {
  constexpr std::uint32_t version_2_0 = 0xfffe0200;
  constexpr std::uint32_t end = 0xffff;
  return with_chunk(code, {"Aon9", {24, version_2_0, 8, 16, version_2_0, end}});
}

Blob with_raw_uav(shader::Bytes code, std::uint32_t slot) {
  return with_declarations(code, {instruction(Opcode::DclUavRaw, 0, {operand(shader::OperandType::Uav, {slot})})});
}

Blob with_interface_slot(shader::Bytes code) {
  return with_declarations(code, {instruction(Opcode::DclInterface, 0, {{0, 0, 1 << 16}})});
}

Chunk class_table(const shader::ClassTable& table) {
  enum { SlotCount = 3, InstancesAt, TypesAt, InterfacesAt, HeaderWords = 9 };
  const auto size = [](const auto& list) { return static_cast<std::uint32_t>(list.size()); };
  Tokens words{size(table.instances), size(table.types), size(table.interfaces)};
  words.resize(HeaderWords);
  const std::uint32_t tail_start =
      HeaderWords + 3 * size(table.types) + 4 * (size(table.instances) + size(table.interfaces));
  Tokens tail;
  const auto store = [&](const void* bytes, std::size_t count) {
    const std::uint32_t start = size(tail);
    tail.resize(start + count / 4 + 1);
    if (count != 0) std::memcpy(&tail[start], bytes, count);
    return 4 * (tail_start + start);
  };

  words[TypesAt] = 4 * size(words);
  for (const shader::ClassType& type : table.types)
    words.insert(words.end(), {store(type.name.data(), type.name.size()), type.constants << 16,
                               type.textures | type.samplers << 16});
  words[InstancesAt] = 4 * size(words);
  for (const shader::NamedInstance& named : table.instances)
    words.insert(words.end(), {store(named.name.data(), named.name.size()), named.type | 1 << 16, 0, 0});
  words[InterfacesAt] = 4 * size(words);
  for (const shader::InterfaceSlots& slots : table.interfaces) {
    const std::vector<std::uint16_t> types(slots.types.begin(), slots.types.end());
    words.insert(words.end(), {slots.count, size(types), store(types.data(), 2 * types.size()), 0});
    words[SlotCount] += slots.count;
  }
  words.insert(words.end(), tail.begin(), tail.end());
  return {"IFCE", words};
}

}  // namespace d3dsan::test::dxbc
