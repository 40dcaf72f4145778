// What a draw remembers of earlier ones must never hide a mistake.
#include <utility>

#include "api/draws/pipeline.h"
#include "support/windows/gpu10.h"

namespace d3dsan::test {
namespace {

struct Mapping : Pipeline {
  Action while_mapped(const ComPtr<ID3D11Buffer>& mapped, const Action& work) const {
    return [=, this] {
      D3D11_MAPPED_SUBRESOURCE memory;
      REQUIRE(context->Map(mapped.Get(), 0, D3D11_MAP_WRITE_DISCARD, 0, &memory) == S_OK);
      work();
      context->Unmap(mapped.Get(), 0);
    };
  }
};

TEST_CASE_FIXTURE(Mapping, "a draw uses nothing that is mapped") {
  constexpr Id id = Id::DEVICE_DRAW_BOUND_RESOURCE_MAPPED;
  const auto vertices = dynamic_buffer(48, D3D11_BIND_VERTEX_BUFFER);
  const auto indices = dynamic_buffer(12, D3D11_BIND_INDEX_BUFFER);
  const auto constants = dynamic_buffer(416, D3D11_BIND_CONSTANT_BUFFER);
  const auto words = dynamic_buffer(16, D3D11_BIND_SHADER_RESOURCE);
  D3D11_SHADER_RESOURCE_VIEW_DESC view{DXGI_FORMAT_R32_UINT, D3D11_SRV_DIMENSION_BUFFER};
  view.Buffer.NumElements = 4;
  set_vs(stages::vs_position);
  set_layout({position_element}, stages::vs_position);
  set_vertices(vertices, 16);
  context->IASetIndexBuffer(indices.Get(), DXGI_FORMAT_R32_UINT, 0);
  context->PSSetConstantBuffers(6, 1, constants.GetAddressOf());
  context->PSSetShaderResources(0, 1, srv(words, &view).GetAddressOf());

  CHECK_SILENT(draw());
  CHECK_RULE(id, while_mapped(vertices, draw()), draw());
  CHECK_RULE(id, while_mapped(indices, [&] { context->DrawIndexed(3, 0, 0); }), while_mapped(indices, draw()));
  set_ps(slots::ps_constants);
  CHECK_RULE(id, while_mapped(constants, draw()), while_mapped(words, draw()));
  set_ps(slots::ps_typed);
  CHECK_RULE(id, while_mapped(words, draw()), while_mapped(constants, draw()));
}

TEST_CASE_FIXTURE(Mapping, "a dispatch uses nothing that is mapped") {
  const auto constants = dynamic_buffer(416, D3D11_BIND_CONSTANT_BUFFER);
  set_cs(slots::cs_constants);
  context->CSSetConstantBuffers(6, 1, constants.GetAddressOf());
  CHECK_RULE(Id::DEVICE_DISPATCH_BOUND_RESOURCE_MAPPED, while_mapped(constants, dispatch()), dispatch());
}

TEST_CASE_FIXTURE(Pipeline, "a mistake is reported at every draw") {
  set_vs(stages::vs_textured);
  set_ps(stages::ps_no_position);
  for (int repeat = 0; repeat < 3; ++repeat) CHECK(count_raised(Id::DEVICE_SHADER_LINKAGE_REGISTERINDEX, draw()) == 1);
  set_ps(slots::ps_sample);
  for (int repeat = 0; repeat < 3; ++repeat) CHECK(count_raised(Id::DEVICE_DRAW_SAMPLER_NOT_SET, draw()) == 1);
}

TEST_CASE_FIXTURE(Pipeline, "a note appears once the program asks for INFO, with no change of state") {
  ComPtr<ID3D11InfoQueue> queue;
  REQUIRE(device.As(&queue) == S_OK);
  D3D11_MESSAGE_SEVERITY info = D3D11_MESSAGE_SEVERITY_INFO;
  D3D11_INFO_QUEUE_FILTER no_info{.DenyList = {.NumSeverities = 1, .pSeverityList = &info}};
  set_ps(slots::ps_far);
  for (int round = 0; round < 2; ++round) {
    queue->PushStorageFilter(&no_info);
    CHECK(messages_of(draw()).empty());
    queue->PopStorageFilter();
    CHECK(count_raised(Id::DEVICE_DRAW_SHADERRESOURCEVIEW_NOT_SET, draw()) == 1);
  }
}

TEST_CASE_FIXTURE(Pipeline, "a view that a hazard unbinds is missed by the next draw") {
  const auto both = texture(D3D11_BIND_SHADER_RESOURCE | D3D11_BIND_RENDER_TARGET);
  set_ps(slots::ps_far);
  context->PSSetShaderResources(23, 1, srv(both).GetAddressOf());
  CHECK(count_raised(Id::DEVICE_DRAW_SHADERRESOURCEVIEW_NOT_SET, draw()) == 0);
  set_targets({rtv(both)});
  CHECK(count_raised(Id::DEVICE_DRAW_SHADERRESOURCEVIEW_NOT_SET, draw()) == 1);
}

TEST_CASE_FIXTURE(Pipeline, "a deferred context is checked on its own state, which a command list resets") {
  const auto immediate = std::exchange(context, deferred_context());
  CHECK_RULE(Id::DEVICE_DRAW_VERTEX_SHADER_NOT_SET, draw(), drawing([&] { prepare(); })());
  ComPtr<ID3D11CommandList> list;
  REQUIRE(context->FinishCommandList(FALSE, &list) == S_OK);
  CHECK_RAISES(Id::DEVICE_DRAW_VERTEX_SHADER_NOT_SET, draw());

  context = immediate;
  context->ExecuteCommandList(list.Get(), TRUE);
  CHECK_SILENT(draw());
  context->ExecuteCommandList(list.Get(), FALSE);
  CHECK_RAISES(Id::DEVICE_DRAW_VERTEX_SHADER_NOT_SET, draw());
}

TEST_CASE_FIXTURE(Gpu10, "each draw of Direct3D 10 is checked") {
  const D3D10_INPUT_ELEMENT_DESC element{"POSITION", 0, DXGI_FORMAT_R32G32B32A32_FLOAT};
  const auto layout = make<ID3D10InputLayout>(&ID3D10Device::CreateInputLayout, &element, 1, stages::vs40_attribute,
                                              sizeof stages::vs40_attribute);
  const UINT stride = 16, offset = 0;
  device->IASetInputLayout(layout.Get());
  device->IASetVertexBuffers(0, 1, buffer(48, D3D10_BIND_VERTEX_BUFFER).GetAddressOf(), &stride, &offset);
  device->IASetIndexBuffer(buffer(6, D3D10_BIND_INDEX_BUFFER).Get(), DXGI_FORMAT_R16_UINT, 0);
  device->IASetPrimitiveTopology(D3D10_PRIMITIVE_TOPOLOGY_TRIANGLELIST);
  CHECK_RAISES(Id::DEVICE_DRAW_VERTEX_SHADER_NOT_SET, [&] { device->DrawAuto(); });
  device->VSSetShader(vertex_shader(stages::vs40_attribute).Get());

  constexpr Id few_vertices = Id::DEVICE_DRAW_VERTEX_BUFFER_TOO_SMALL;
  constexpr Id few_indices = Id::DEVICE_DRAW_INDEX_BUFFER_TOO_SMALL;
  CHECK_RULE(
      few_vertices, [&] { device->Draw(4, 0); }, [&] { device->Draw(3, 0); });
  CHECK_RULE(
      few_indices, [&] { device->DrawIndexed(4, 0, 0); }, [&] { device->DrawIndexed(3, 0, 0); });
  CHECK_RAISES(few_vertices, [&] { device->DrawInstanced(4, 2, 0, 0); });
  CHECK_RAISES(few_indices, [&] { device->DrawIndexedInstanced(4, 2, 0, 0, 0); });
}

}  // namespace
}  // namespace d3dsan::test
