#include "api/shaders/creating.h"
#include "creation.hlsl.h"

namespace d3dsan::test {
namespace {

namespace hlsl = shaders::creation;
using Element = D3D11_INPUT_ELEMENT_DESC;
using Elements = std::vector<Element>;

constexpr Element position_element{"POSITION", 0, DXGI_FORMAT_R32G32B32A32_FLOAT, 0, 0, D3D11_INPUT_PER_VERTEX_DATA, 0};
constexpr Element color_element{"COLOR", 0, DXGI_FORMAT_R8G8B8A8_UNORM, 0, 16, D3D11_INPUT_PER_VERTEX_DATA, 0};

template <class Field, class Value>
Element changed(Element element, Field Element::*field, Value value) {
  element.*field = static_cast<Field>(value);
  return element;
}

Element instanced(Element element, UINT slot, UINT rate) {
  return {element.SemanticName,          0,   element.Format, slot, element.AlignedByteOffset,
          D3D11_INPUT_PER_INSTANCE_DATA, rate};
}

Action layout(const Gpu& gpu, const Element* elements, UINT count, shader::Bytes code) {
  return [=, &gpu] {
    ComPtr<ID3D11InputLayout> made;
    gpu.device->CreateInputLayout(elements, count, code.data(), code.size(), &made);
  };
}

Action layout(const Gpu& gpu, const Elements& elements, shader::Bytes code = hlsl::vs40_two_inputs) {
  return [=, &gpu] { layout(gpu, elements.data(), elements.size(), code)(); };
}

/// Checks a rule on one field of the second of two elements.
template <class Field, class Wrong, class Legal>
void check_field(const Gpu& gpu, Id id, Field Element::*field, Wrong wrong, Legal legal) {
  CAPTURE(rule_of(id).name);
  CHECK_RULE(id, layout(gpu, {position_element, changed(color_element, field, wrong)}),
             layout(gpu, {position_element, changed(color_element, field, legal)}));
}

Elements many_elements(UINT count) {
  Elements elements{position_element};
  while (elements.size() < count)
    elements.push_back(changed(color_element, &Element::SemanticIndex, elements.size() - 1));
  return elements;
}

TEST_CASE_FIXTURE(Gpu, "each field of an input element is checked") {
  for (const int format : {0, 150, 5000, -1})
    check_field(*this, Id::CREATEINPUTLAYOUT_INVALIDFORMAT, &Element::Format, format, DXGI_FORMAT_B8G8R8A8_UNORM);
  for (const DXGI_FORMAT format :
       {DXGI_FORMAT_R8G8B8A8_TYPELESS, DXGI_FORMAT_R8G8B8A8_UNORM_SRGB, DXGI_FORMAT_D32_FLOAT, DXGI_FORMAT_BC1_UNORM,
        DXGI_FORMAT_NV12, DXGI_FORMAT_R8G8_B8G8_UNORM, DXGI_FORMAT_A8_UNORM})
    check_field(*this, Id::CREATEINPUTLAYOUT_INCOMPATIBLEFORMAT, &Element::Format, format, DXGI_FORMAT_R11G11B10_FLOAT);
  for (const int slot : {32, -1}) check_field(*this, Id::CREATEINPUTLAYOUT_INVALIDSLOT, &Element::InputSlot, slot, 31);
  check_field(*this, Id::CREATEINPUTLAYOUT_INVALIDINPUTSLOTCLASS, &Element::InputSlotClass, 2, 0);
  check_field(*this, Id::CREATEINPUTLAYOUT_STEPRATESLOTCLASSMISMATCH, &Element::InstanceDataStepRate, 1, 0);
  check_field(*this, Id::CREATEINPUTLAYOUT_INVALIDALIGNMENT, &Element::AlignedByteOffset, 18, 20);
  check_field(*this, Id::CREATEINPUTLAYOUT_INVALIDALIGNMENT, &Element::AlignedByteOffset, 17,
              D3D11_APPEND_ALIGNED_ELEMENT);
  check_field(*this, Id::CREATEINPUTLAYOUT_NULLSEMANTIC, &Element::SemanticName, nullptr, "cOLoR");
  check_field(*this, Id::CREATEINPUTLAYOUT_TRAILING_DIGIT_IN_SEMANTIC, &Element::SemanticName, "COLOR0", "COLOR");
  check_field(*this, Id::CREATEINPUTLAYOUT_MISSINGELEMENT, &Element::SemanticName, "NORMAL", "COLOR");
  check_field(*this, Id::CREATEINPUTLAYOUT_TYPE_MISMATCH, &Element::Format, DXGI_FORMAT_R8G8B8A8_SINT,
              DXGI_FORMAT_R8G8B8A8_SNORM);
  check_field(*this, Id::CORRUPTED_PARAMETER1, &Element::SemanticName, reinterpret_cast<const char*>(0xdead0000),
              "COLOR");
}

TEST_CASE_FIXTURE(Gpu, "a small element needs only its own alignment") {
  const auto halves_at = [&](UINT offset) {
    return layout(*this,
                  {position_element, {"COLOR", 0, DXGI_FORMAT_R8G8_UNORM, 0, offset, D3D11_INPUT_PER_VERTEX_DATA, 0}});
  };
  CHECK_RULE(Id::CREATEINPUTLAYOUT_INVALIDALIGNMENT, halves_at(17), halves_at(18));
}

TEST_CASE_FIXTURE(Gpu, "input elements must agree with each other") {
  CHECK_RULE(Id::CREATEINPUTLAYOUT_INVALIDSLOTCLASSCHANGE,
             layout(*this, {position_element, instanced(color_element, 0, 1)}),
             layout(*this, {position_element, instanced(color_element, 1, 0)}));
  CHECK_RULE(Id::CREATEINPUTLAYOUT_INVALIDSTEPRATECHANGE,
             layout(*this, {instanced(position_element, 1, 1), instanced(color_element, 1, 2)}),
             layout(*this, {instanced(position_element, 1, 1), instanced(color_element, 2, 2)}));
  CHECK_RULE(Id::CREATEINPUTLAYOUT_DUPLICATESEMANTIC,
             layout(*this, {position_element, color_element, changed(color_element, &Element::SemanticName, "color")}),
             layout(*this, many_elements(3)));
}

TEST_CASE_FIXTURE(Gpu, "the array of input elements must exist and fit") {
  CHECK_RULE(Id::CREATEINPUTLAYOUT_TOOMANYELEMENTS, layout(*this, many_elements(33)), layout(*this, many_elements(32)));
  CHECK_RAISES(Id::CREATEINPUTLAYOUT_TOOMANYELEMENTS, layout(*this, &position_element, ~0U, hlsl::vs40_two_inputs));
  const Action empty = layout(*this, &position_element, 0, hlsl::vs40_no_inputs);
  for (const UINT count : {0, 2})
    CHECK_RULE(Id::CREATEINPUTLAYOUT_NULLDESC, layout(*this, nullptr, count, hlsl::vs40_no_inputs), empty);
  CHECK_RULE(Id::CREATEINPUTLAYOUT_EMPTY_LAYOUT, empty, layout(*this, {position_element}, hlsl::vs40_no_inputs));
}

TEST_CASE_FIXTURE(Gpu, "the elements must cover the shader's inputs, by index and type") {
  const Element first = changed(color_element, &Element::SemanticName, "TEXCOORD");
  CHECK(mentions(
      CHECK_RAISES(Id::CREATEINPUTLAYOUT_MISSINGELEMENT, layout(*this, {first}, hlsl::vs40_second_coordinates)),
      "\"TEXCOORD\" with index 1"));
  CHECK_SILENT(layout(*this, {first, changed(first, &Element::SemanticIndex, 1)}, hlsl::vs40_second_coordinates));

  const auto indices = [&](DXGI_FORMAT format) {
    return layout(*this, {{"BLENDINDICES", 0, format, 0, 0, D3D11_INPUT_PER_VERTEX_DATA, 0}}, hlsl::vs40_signed);
  };
  CHECK_RULE(Id::CREATEINPUTLAYOUT_TYPE_MISMATCH, indices(DXGI_FORMAT_R8G8B8A8_UINT),
             indices(DXGI_FORMAT_R8G8B8A8_SINT));
}

TEST_CASE_FIXTURE(Gpu, "an input layout needs a readable signature, but no program") {
  const shader::Bytes code = hlsl::vs40_two_inputs;
  const Blob bare_signature = dxbc::without_chunk(dxbc::without_chunk(code, "SHDR"), "OSGN");
  const Blob no_signature = dxbc::without_chunk(code, "ISGN");
  const Blob wild_names = dxbc::with_chunk(code, {"ISGN", {1, 8, 0x1000, 0, 0, 3, 0, 0xf0f}});
  const Elements elements{position_element, color_element};
  for (const shader::Bytes wrong : std::vector<shader::Bytes>{code.first(code.size() - 4), no_signature, wild_names})
    CHECK_RULE(Id::CREATEINPUTLAYOUT_UNPARSEABLEINPUTSIGNATURE, layout(*this, elements, wrong),
               layout(*this, elements, bare_signature));
}

TEST_CASE_FIXTURE(Gpu, "SV_InstanceID needs no element even where the signature does not mark it") {
  const Blob code = dxbc::container({dxbc::signature("ISGN", {{"SV_InstanceID"}})});
  CHECK_SILENT(layout(*this, {position_element}, code));
}

TEST_CASE("feature level 10_0 has 16 input elements and slots") {
  const Gpu gpu(device_of_level(D3D_FEATURE_LEVEL_10_0));
  CHECK_RULE(Id::CREATEINPUTLAYOUT_TOOMANYELEMENTS, layout(gpu, many_elements(17)), layout(gpu, many_elements(16)));
  check_field(gpu, Id::CREATEINPUTLAYOUT_INVALIDSLOT, &Element::InputSlot, 16, 15);
}

TEST_CASE("feature level 9 limits vertex formats and instancing") {
  const Gpu gpu(device_of_level(D3D_FEATURE_LEVEL_9_3));
  check_field(gpu, Id::CREATEINPUTLAYOUT_UNSUPPORTED_FORMAT, &Element::Format, DXGI_FORMAT_R32_UINT,
              DXGI_FORMAT_R8G8B8A8_UINT);
  CHECK_RULE(Id::SLOT_ZERO_MUST_BE_D3D10_INPUT_PER_VERTEX_DATA,
             layout(gpu, {changed(position_element, &Element::InputSlot, 1), instanced(color_element, 0, 1)}),
             layout(gpu, {position_element, instanced(color_element, 1, 2)}));

  const Gpu lowest(device_of_level(D3D_FEATURE_LEVEL_9_1));
  D3D11_FEATURE_DATA_D3D9_SIMPLE_INSTANCING_SUPPORT support{};
  lowest.device->CheckFeatureSupport(D3D11_FEATURE_D3D9_SIMPLE_INSTANCING_SUPPORT, &support, sizeof support);
  const bool simple = support.SimpleInstancingSupported;
  CHECK_RULE(
      simple ? Id::CREATEINPUTLAYOUT_LEVEL9_STEPRATE_NOT_1 : Id::CREATEINPUTLAYOUT_LEVEL9_INSTANCING_NOT_SUPPORTED,
      layout(lowest, {position_element, instanced(color_element, 1, 2)}),
      layout(simple ? lowest : gpu, {position_element, instanced(color_element, 1, 1)}));
}

}  // namespace
}  // namespace d3dsan::test
