// Whether each stage is given the inputs that it declares.
#include "d3d11/rules/draw_pass.h"
#include "d3d11/rules/input_layout.h"

namespace d3dsan::d3d11 {
namespace {

using shader::Signature;
using shader::SignatureElement;
using shader::SystemValue;

std::string semantic_text(const SignatureElement& element) {
  const bool shows_index = element.index != 0 || element.system_value == SystemValue::None;
  return shows_index ? fmt::format("{}{}", element.name, element.index) : element.name;
}

std::string components_text(unsigned mask) {
  std::string text;
  for_each_slot(mask & 0xf, [&](UINT component) { text += "xyzw"[component]; });
  return text;
}

/// Compares the elements that one stage takes with those that another gives.
struct Link {
  const Object& producer;
  const Shader& consumer;
  Reporter& report;

  /// Returns the output that feeds the input, if it is in the right register.
  const SignatureElement* find_source(const SignatureElement& input, const Signature& outputs, UINT stream = 0) const {
    const SignatureElement* output = outputs.find(input.name, input.index, stream);
    if (!output) {
      report(Id::DEVICE_SHADER_LINKAGE_SEMANTICNAME_NOT_FOUND, "{} reads {}, which {} does not provide.", consumer,
             semantic_text(input), producer);
      return nullptr;
    }
    if (output->register_index != input.register_index) {
      report(Id::DEVICE_SHADER_LINKAGE_REGISTERINDEX, "{} reads {} from register {}, but {} puts it in register {}.",
             consumer, semantic_text(input), input.register_index, producer, output->register_index);
      return nullptr;
    }
    return output;
  }

  void check_type(const SignatureElement& input, shader::ComponentType provided) const {
    if (provided != input.type)
      report(Id::DEVICE_SHADER_LINKAGE_COMPONENTTYPE, "{} reads {} as {}, but {} provides it as {}.", consumer,
             semantic_text(input), name_of(input.type), producer, name_of(provided));
  }

  void check_varying(const SignatureElement& input, const Signature& outputs, UINT stream = 0) const {
    const SignatureElement* output = find_source(input, outputs, stream);
    if (!output) return;
    check_type(input, output->type);
    if (input.mask & ~output->mask) {
      report(Id::DEVICE_SHADER_LINKAGE_REGISTERMASK, "{} reads {} from components {}, but {} has it in {}.", consumer,
             semantic_text(input), components_text(input.mask), producer, components_text(output->mask));
    } else if (const unsigned unwritten = input.used_mask & output->never_written_mask()) {
      report(Id::DEVICE_SHADER_LINKAGE_NEVERWRITTEN_ALWAYSREADS, "{} reads {}.{}, which {} declares but never writes.",
             consumer, semantic_text(input), components_text(unwritten), producer);
    }
    if (output->system_value != input.system_value)
      report(Id::DEVICE_SHADER_LINKAGE_SYSTEMVALUE, "{} reads {} as system value {}, but in {} it is {} (0 is none).",
             consumer, semantic_text(input), static_cast<UINT>(input.system_value), producer,
             static_cast<UINT>(output->system_value));
    if (output->min_precision != input.min_precision)
      report(Id::DEVICE_SHADER_LINKAGE_MINPRECISION, "{} reads {} with D3D_MIN_PRECISION {}, but {} writes it with {}.",
             consumer, semantic_text(input), input.min_precision, producer, output->min_precision);
  }
};

/// Whether the input gets a value without the stage before it giving one.
bool comes_from_hardware(const SignatureElement& input, const Shader& producer, const Shader& consumer, UINT stream) {
  if (input.register_index == shader::no_register) return true;
  if (consumer.stage != Stage::Pixel) return false;
  switch (input.system_value) {
    case SystemValue::IsFrontFace:
    case SystemValue::SampleIndex: return true;
    case SystemValue::PrimitiveId:
      return producer.stage != Stage::Geometry || (producer.stream_output && producer.stream_output->pass_through);
    case SystemValue::RenderTargetArrayIndex:
    case SystemValue::ViewportArrayIndex: return !producer.summary->outputs.find(input.name, input.index, stream);
    default: return false;
  }
}

[[gnu::cold]] void compare_stages(const Shader& producer, const Shader& consumer, UINT stream, Reporter& report) {
  if (!producer.summary || !consumer.summary) return;
  const Link link{producer, consumer, report};
  const unsigned earlier_messages = report.message_count();
  for (const SignatureElement& input : consumer.summary->inputs.elements)
    if (!comes_from_hardware(input, producer, consumer, stream))
      link.check_varying(input, producer.summary->outputs, stream);
  if (producer.stage != Stage::Hull) return;

  const bool control_points_fit = report.message_count() == earlier_messages;
  for (const SignatureElement& input : consumer.summary->patch_constants.elements)
    link.check_varying(input, producer.summary->patch_constants);
  if (report.message_count() != earlier_messages)
    report(Id::DEVICE_DRAW_HS_DS_SIGNATURE_MISMATCH, "{} and {} disagree on their {}.", producer, consumer,
           control_points_fit ? "patch constants" : "control points");
}

/// Returns the vertex buffers that the shader reads from.
[[gnu::cold]] std::uint32_t compare_layout(const InputLayout* layout, const Shader& shader, Reporter& report) {
  if (!shader.summary || (layout && !layout->format)) return 0;
  std::uint32_t slots = 0;
  for (const SignatureElement& input : shader.summary->inputs.elements) {
    if (input.generated_for_vertices()) continue;
    if (!layout) {
      report(Id::DEVICE_DRAW_INPUTLAYOUT_NOT_SET, "{} reads {} from a vertex buffer, but no input layout is set.",
             shader, semantic_text(input));
      break;
    }
    // A layout fills all four components, in the registers of the signature that it was created for.
    const Link link{*layout, shader, report};
    const SignatureElement* source = link.find_source(input, layout->format->signature);
    if (!source) continue;
    for (const InputElement& element : layout->format->elements) {
      if (element.input_register != input.register_index) continue;
      slots |= 1U << element.slot;
      // With the type of that signature, a format that does not suit it was reported when the layout was created.
      if (source->type != input.type) link.check_type(input, type_fetched_from(element.format));
    }
  }
  return slots;
}

/// Runs `compare` unless the pair is known to fit, and returns what it did.
template <class Compare>
std::uint32_t link_once(DrawPass& pass, const Object* producer, const Shader& consumer, Compare compare) {
  const std::uint32_t producer_serial = producer ? producer->serial : 0;
  LinkCache::Entry& entry = pass.cache.links.place_of(producer_serial, consumer.serial);
  if (entry.producer == producer_serial && entry.consumer == consumer.serial) [[likely]]
    return entry.vertex_slots;
  const unsigned earlier_messages = pass.report.message_count();
  const std::uint32_t vertex_slots = compare();
  if (pass.report.message_count() == earlier_messages) entry = {producer_serial, consumer.serial, vertex_slots};
  return vertex_slots;
}

void link_stages(DrawPass& pass, const Shader* producer, const Shader* consumer, UINT stream = 0) {
  if (!producer || !consumer) return;
  link_once(pass, producer, *consumer, [&] {
    compare_stages(*producer, *consumer, stream, pass.report);
    return 0U;
  });
}

}  // namespace

void check_input_linkage(DrawPass& pass) {
  const InputLayout* layout = pass.state.input_layout;
  pass.cache.vertex_format = layout ? layout->format.get() : nullptr;
  if (const Shader* shader = pass.shader(Stage::Vertex)) [[likely]] {
    pass.cache.vertex_slots =
        link_once(pass, layout, *shader, [&] { return compare_layout(layout, *shader, pass.report); });
  } else {
    pass.cache.vertex_slots = 0;
    pass.report(Id::DEVICE_DRAW_VERTEX_SHADER_NOT_SET, "No vertex shader is set, and every draw needs one.");
  }
}

void check_stage_linkage(DrawPass& pass) {
  const Shader* last = pass.shader(Stage::Vertex);
  const Shader* hull = pass.shader(Stage::Hull);
  const Shader* domain = pass.shader(Stage::Domain);
  if (hull || domain) {
    link_stages(pass, last, hull);
    link_stages(pass, hull, domain);
    last = domain;
  }
  if (const Shader* geometry = pass.shader(Stage::Geometry)) link_stages(pass, std::exchange(last, geometry), geometry);
  if (pass.has_rasterized_stream()) link_stages(pass, last, pass.shader(Stage::Pixel), pass.rasterized_stream());
}

}  // namespace d3dsan::d3d11
