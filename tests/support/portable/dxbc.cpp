#include "support/portable/dxbc.h"

#include <algorithm>
#include <cstring>
#include <stdexcept>

namespace d3dsan::test::dxbc {
namespace {

Tokens words_of(const void* bytes, std::size_t size) {
  Tokens words((size + 3) / 4);
  std::copy_n(static_cast<const std::uint8_t*>(bytes), size, reinterpret_cast<std::uint8_t*>(words.data()));
  return words;
}

Tokens joined(const std::vector<Tokens>& parts) {
  Tokens words;
  for (const Tokens& part : parts) words.insert(words.end(), part.begin(), part.end());
  return words;
}

std::uint32_t size_in_bytes(const Tokens& words) { return static_cast<std::uint32_t>(4 * words.size()); }

template <class Edit>
Blob with_edited_program(shader::Bytes code, Edit edit) {
  std::vector<Chunk> chunks = chunks_of(code);
  for (Chunk& chunk : chunks) {
    if (chunk.tag != "SHDR" && chunk.tag != "SHEX") continue;
    edit(chunk.words);
    chunk.words[1] = chunk.words.size();
  }
  return container(chunks);
}

}  // namespace

Blob container(const std::vector<Chunk>& chunks) {
  Tokens words = joined({words_of("DXBC", 4), {0, 0, 0, 0, 1, 0, static_cast<std::uint32_t>(chunks.size())}});
  const std::size_t first_offset = words.size();
  words.resize(first_offset + chunks.size());
  for (std::size_t position = 0; position < chunks.size(); ++position) {
    const Chunk& chunk = chunks[position];
    words[first_offset + position] = size_in_bytes(words);
    words = joined({words, words_of(chunk.tag.data(), 4), {size_in_bytes(chunk.words)}, chunk.words});
  }
  words[6] = size_in_bytes(words);
  const shader::Bytes bytes = shader::bytes_at(words.data(), size_in_bytes(words));
  return signed_again({bytes.begin(), bytes.end()});
}

std::vector<Chunk> chunks_of(shader::Bytes code) {
  std::string problem;
  const auto opened = shader::Container::open(code, problem);
  if (!opened) throw std::invalid_argument(problem);
  std::vector<Chunk> chunks;
  for (std::uint32_t position = 0; position < opened->chunk_count(); ++position) {
    const shader::Bytes bytes = opened->chunk_at(position);
    chunks.push_back({std::string(opened->tag_at(position)), words_of(bytes.data(), bytes.size())});
  }
  return chunks;
}

Blob signed_again(Blob code) {
  const shader::Hash hash = shader::compute_hash(code);
  std::copy(hash.begin(), hash.end(), code.begin() + 4);
  return code;
}

Blob with_chunk(shader::Bytes code, const Chunk& chunk) {
  std::vector<Chunk> chunks = chunks_of(without_chunk(code, chunk.tag));
  chunks.push_back(chunk);
  return container(chunks);
}

Blob without_chunk(shader::Bytes code, const std::string& tag) {
  std::vector<Chunk> chunks = chunks_of(code);
  std::erase_if(chunks, [&](const Chunk& chunk) { return chunk.tag == tag; });
  return container(chunks);
}

Blob with_declarations(shader::Bytes code, const std::vector<Tokens>& instructions) {
  const Tokens added = joined(instructions);
  return with_edited_program(code, [&](Tokens& words) { words.insert(words.begin() + 2, added.begin(), added.end()); });
}

Blob with_instructions(shader::Bytes code, const std::vector<Tokens>& instructions) {
  const Tokens added = joined(instructions);
  return with_edited_program(code, [&](Tokens& words) { words.insert(words.end() - 1, added.begin(), added.end()); });
}

Blob with_features(shader::Bytes code, std::uint64_t features) {
  return with_chunk(code, {"SFI0", words_of(&features, sizeof features)});
}

Chunk signature(const std::string& tag, const std::vector<shader::SignatureElement>& elements) {
  const bool has_precision = tag.back() == '1';
  const bool has_stream = has_precision || tag.back() == '5';
  const auto count = static_cast<std::uint32_t>(elements.size());
  const std::uint32_t names_offset = 8 + 4 * count * (6 + has_stream + has_precision);
  Tokens words{count, 8};
  std::string names;
  for (const shader::SignatureElement& element : elements) {
    const std::uint32_t second_mask = tag[0] == 'I' ? element.used_mask : element.never_written_mask();
    if (has_stream) words.push_back(element.stream);
    words.insert(words.end(),
                 {names_offset + static_cast<std::uint32_t>(names.size()), element.index,
                  static_cast<std::uint32_t>(element.system_value), static_cast<std::uint32_t>(element.type),
                  element.register_index, element.mask | second_mask << 8});
    if (has_precision) words.push_back(element.min_precision);
    names += element.name + '\0';
  }
  return {tag, joined({words, words_of(names.data(), names.size())})};
}

Chunk program(shader::Kind kind, shader::Model model, const std::vector<Tokens>& instructions) {
  const std::uint32_t version = static_cast<std::uint32_t>(kind) << 16 | model.major << 4 | model.minor;
  if (model.major >= 6) return {"DXIL", joined({{version, 6}, words_of("DXIL", 4), {0x100U | model.minor, 16, 0}})};
  Tokens words = joined({{version, 0}, joined(instructions), instruction(shader::Opcode::Ret)});
  words[1] = words.size();
  return {model.major >= 5 ? "SHEX" : "SHDR", words};
}

Tokens instruction(shader::Opcode opcode, std::uint32_t controls, const std::vector<Tokens>& parts) {
  const Tokens rest = joined(parts);
  const auto length = static_cast<std::uint32_t>(rest.size() + 1);
  return joined({{static_cast<std::uint32_t>(opcode) | controls << 11 | length << 24}, rest});
}

Tokens operand(shader::OperandType type, const Tokens& indices) {
  constexpr std::uint32_t swizzled_xyzw = 0xe46;
  const auto dimensions = static_cast<std::uint32_t>(indices.size());
  return joined({{swizzled_xyzw | static_cast<std::uint32_t>(type) << 12 | dimensions << 20}, indices});
}

}  // namespace d3dsan::test::dxbc
