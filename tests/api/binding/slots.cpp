#include <cmath>

#include "d3d11/rules/stage_ids.h"
#include "support/windows/gpu.h"
#include "support/windows/stage_calls.h"

namespace d3dsan::test {
namespace {

using d3d11::PerStage;

TEST_CASE_FIXTURE(Gpu, "a count of zero is noted, and a range past the slots is refused") {
  ID3D11ShaderResourceView* views[2] = {};
  ID3D11Buffer* buffers[2] = {};
  ID3D11SamplerState* samplers[2] = {};
  const auto check = [&](Id empty_id, auto method, auto* array, UINT slots) {
    const auto call = [&](UINT first, UINT count) {
      return [=, this] { (context.Get()->*method)(first, count, array); };
    };
    CHECK_RULE(empty_id, call(0, 0), call(0, 1));
    CHECK_RULE(Id::D3DSAN_SLOT_OUT_OF_RANGE, call(slots - 1, 2), call(slots - 2, 2));
    CHECK_RAISES(Id::D3DSAN_SLOT_OUT_OF_RANGE, call(0xffffffff, 2));
    CHECK_FALSE(messages_of(call(0, 0xffffffff)).empty());
  };
  for (const d3d11::Stage stage : d3d11::all_stages) {
    const StageCalls& calls = stage_calls[stage];
    check(D3DSAN_STAGE_IDS(DEVICE_, SETSHADERRESOURCES_VIEWS_EMPTY)[stage], calls.set_views, views, 128);
    check(D3DSAN_STAGE_IDS(DEVICE_, GETSHADERRESOURCES_VIEWS_EMPTY)[stage], calls.get_views, views, 128);
    check(D3DSAN_STAGE_IDS(DEVICE_, SETCONSTANTBUFFERS_BUFFERS_EMPTY)[stage], calls.set_constants, buffers, 14);
    check(D3DSAN_STAGE_IDS(DEVICE_, GETCONSTANTBUFFERS_BUFFERS_EMPTY)[stage], calls.get_constants, buffers, 14);
    check(D3DSAN_STAGE_IDS(DEVICE_, SETSAMPLERS_SAMPLERS_EMPTY)[stage], calls.set_samplers, samplers, 16);
    check(D3DSAN_STAGE_IDS(DEVICE_, GETSAMPLERS_SAMPLERS_EMPTY)[stage], calls.get_samplers, samplers, 16);
  }
}

TEST_CASE_FIXTURE(Gpu, "the other getters note a count of zero") {
  ID3D11Buffer* no_buffer = nullptr;
  ID3D11UnorderedAccessView* no_view = nullptr;
  UINT number = 0;
  D3D11_VIEWPORT viewport;
  D3D11_RECT scissor;
  const auto check = [](Id id, const std::function<void(UINT)>& call) {
    CHECK_RULE(
        id, [&] { call(0); }, [&] { call(1); });
  };
  check(Id::DEVICE_IAGETVERTEXBUFFERS_BUFFERS_EMPTY,
        [&](UINT count) { context->IAGetVertexBuffers(0, count, &no_buffer, &number, &number); });
  check(Id::DEVICE_SOGETTARGETS_BUFFERS_EMPTY, [&](UINT count) { context->SOGetTargets(count, &no_buffer); });
  check(Id::DEVICE_CSGETUNORDEREDACCESSS_VIEWS_EMPTY,
        [&](UINT count) { context->CSGetUnorderedAccessViews(0, count, &no_view); });
  check(Id::DEVICE_CSSETUNORDEREDACCESSS_VIEWS_EMPTY,
        [&](UINT count) { context->CSSetUnorderedAccessViews(0, count, &no_view, nullptr); });
  check(Id::DEVICE_RSGETVIEWPORTS_VIEWPORTS_EMPTY, [&](UINT count) { context->RSGetViewports(&count, &viewport); });
  check(Id::DEVICE_RSGETSCISSORRECTS_RECTS_EMPTY, [&](UINT count) { context->RSGetScissorRects(&count, &scissor); });
  CHECK(messages_of([&] { context->IASetVertexBuffers(0, 0, nullptr, nullptr, nullptr); }).empty());
}

TEST_CASE_FIXTURE(Gpu, "constant buffers need their flag and aligned ranges") {
  const auto constants = buffer(1024, D3D11_BIND_CONSTANT_BUFFER);
  const auto vertices = buffer(1024, D3D11_BIND_VERTEX_BUFFER);
  const auto context1 = as<ID3D11DeviceContext1>(context);
  for (const d3d11::Stage stage : d3d11::all_stages) {
    const StageCalls& calls = stage_calls[stage];
    const auto set = [&](const ComPtr<ID3D11Buffer>& bound) {
      return [&] { (context.Get()->*calls.set_constants)(0, 1, bound.GetAddressOf()); };
    };
    CHECK_RULE(D3DSAN_STAGE_IDS(, SETCONSTANTBUFFERS_INVALIDBUFFER)[stage], set(vertices), set(constants));

    const Id id = D3DSAN_STAGE_IDS(, SETCONSTANTBUFFERS_INVALIDBUFFEROFFSETORCOUNT)[stage];
    const auto range = [&](UINT first, UINT count) {
      return [&, first, count] {
        (context1.Get()->*calls.set_constant_ranges)(0, 1, constants.GetAddressOf(), &first, &count);
      };
    };
    CHECK_RULE(id, range(8, 16), range(16, 16));
    CHECK_RULE(id, range(0, 17), range(0, 0));
    CHECK_RULE(id, range(0, 4112), range(0, 4096));
    const UINT first = 0;
    CHECK_RAISES(
        id, [&] { (context1.Get()->*calls.set_constant_ranges)(0, 1, constants.GetAddressOf(), &first, nullptr); });
  }
}

TEST_CASE_FIXTURE(Gpu, "vertex and index buffers") {
  const auto geometry = buffer(64, D3D11_BIND_VERTEX_BUFFER | D3D11_BIND_INDEX_BUFFER);
  const auto other = buffer(64, D3D11_BIND_SHADER_RESOURCE);
  const auto vertices = [&](const ComPtr<ID3D11Buffer>& bound, UINT slot, UINT stride, UINT offset) {
    return [=, this] { context->IASetVertexBuffers(slot, 1, bound.GetAddressOf(), &stride, &offset); };
  };
  CHECK_RULE(Id::IASETVERTEXBUFFERS_INVALIDBUFFER, vertices(other, 0, 4, 0), vertices(geometry, 0, 4, 0));
  CHECK_RULE(Id::DEVICE_IASETVERTEXBUFFERS_OFFSET_TOO_LARGE, vertices(geometry, 0, 4, 68),
             vertices(geometry, 0, 4, 64));
  CHECK_RULE(Id::DEVICE_IASETVERTEXBUFFERS_STRIDE_TOO_LARGE, vertices(geometry, 0, 2049, 0),
             vertices(geometry, 0, 2048, 0));
  CHECK_RULE(Id::DEVICE_IASETVERTEXBUFFERS_INVALIDRANGE, vertices(geometry, 32, 4, 0), vertices(geometry, 31, 4, 0));
  const UINT zero = 0;
  CHECK_RULE(
      Id::CORRUPTED_PARAMETER4, [&] { context->IASetVertexBuffers(0, 1, geometry.GetAddressOf(), nullptr, &zero); },
      vertices(geometry, 0, 0, 0));
  CHECK_RULE(
      Id::CORRUPTED_PARAMETER5, [&] { context->IASetVertexBuffers(0, 1, geometry.GetAddressOf(), &zero, nullptr); },
      vertices(geometry, 0, 0, 0));

  const auto indices = [&](const ComPtr<ID3D11Buffer>& bound, DXGI_FORMAT format, UINT offset) {
    return [=, this] { context->IASetIndexBuffer(bound.Get(), format, offset); };
  };
  CHECK_RULE(Id::IASETINDEXBUFFER_INVALIDBUFFER, indices(other, DXGI_FORMAT_R16_UINT, 0),
             indices(geometry, DXGI_FORMAT_R16_UINT, 0));
  CHECK_RULE(Id::DEVICE_IASETINDEXBUFFER_FORMAT_INVALID, indices(geometry, DXGI_FORMAT_R16_SINT, 0),
             indices(nullptr, DXGI_FORMAT_UNKNOWN, 0));
  CHECK_RULE(Id::DEVICE_IASETINDEXBUFFER_OFFSET_UNALIGNED, indices(geometry, DXGI_FORMAT_R32_UINT, 2),
             indices(geometry, DXGI_FORMAT_R16_UINT, 2));
  CHECK_RULE(Id::DEVICE_IASETINDEXBUFFER_OFFSET_TOO_LARGE, indices(geometry, DXGI_FORMAT_R16_UINT, 66),
             indices(geometry, DXGI_FORMAT_R16_UINT, 64));

  const auto topology = [&](UINT value) {
    return [=, this] { context->IASetPrimitiveTopology(static_cast<D3D11_PRIMITIVE_TOPOLOGY>(value)); };
  };
  CHECK_RULE(Id::DEVICE_IASETPRIMITIVETOPOLOGY_TOPOLOGY_UNDEFINED, topology(0), topology(1));
  CHECK_RULE(Id::DEVICE_IASETPRIMITIVETOPOLOGY_TOPOLOGY_UNRECOGNIZED, topology(6), topology(5));
  CHECK_RULE(Id::DEVICE_IASETPRIMITIVETOPOLOGY_TOPOLOGY_UNRECOGNIZED, topology(65), topology(64));
}

TEST_CASE_FIXTURE(Gpu, "viewports and scissors") {
  const auto set = [&](D3D11_VIEWPORT viewport, UINT count = 1) {
    return [=, this] { context->RSSetViewports(count, std::vector(count, viewport).data()); };
  };
  constexpr Id id = Id::DEVICE_RSSETVIEWPORTS_INVALIDVIEWPORT;
  CHECK_RULE(id, set({0, 0, 1024, 1024, 0, 1000}), set({0, 0, 1024, 1024, 1, 1}));
  CHECK_RULE(id, set({0, 0, 4, 4, 1, 0}), set({0, 0, 0, 0, 0, 0}));
  CHECK_RULE(id, set({1, 0, 32767, 4, 0, 1}), set({-32768, 0, 65535, 4, 0, 1}));
  CHECK_RULE(id, set({0, 0, 4, -4, 0, 1}), set({0.5F, 0, 4, 4, 0, 1}));
  CHECK_RULE(id, set({0, 0, 4, 4, 0, 1}, 17), set({0, 0, 4, 4, 0, 1}, 16));
  CHECK_RAISES(id, set({NAN, 0, 4, 4, 0, 1}));
  CHECK_RULE(Id::DEVICE_RSSETVIEWPORTS_DENORMFLUSH, set({1e-42F, 0, 4, 4, 0, 1}), set({1e-30F, 0, 4, 4, 0, 1}));
  CHECK_RULE(
      Id::CORRUPTED_PARAMETER2, [&] { context->RSSetViewports(1, nullptr); },
      [&] { context->RSSetViewports(0, nullptr); });

  const auto scissor = [&](D3D11_RECT rect, UINT count = 1) {
    return [=, this] { context->RSSetScissorRects(count, std::vector(count, rect).data()); };
  };
  CHECK_RULE(Id::DEVICE_RSSETSCISSORRECTS_INVALIDSCISSOR, scissor({4, 0, 3, 4}), scissor({4, -1, 4, 4}));
  CHECK_RULE(Id::DEVICE_RSSETSCISSORRECTS_INVALIDSCISSOR, scissor({0, 0, 4, 4}, 17), scissor({0, 0, 4, 4}, 16));
}

TEST_CASE("feature level 9 has fewer ways to bind") {
  const auto device = create_device(D3D_FEATURE_LEVEL_9_1);
  SKIP_UNLESS(device, "the runtime has no feature level 9_1");
  const Gpu gpu(device);
  ID3D11DeviceContext* context = gpu.context.Get();
  const auto view = gpu.srv(gpu.texture(D3D11_BIND_SHADER_RESOURCE));
  const auto sampler = gpu.sampler();
  CHECK_RULE(
      Id::VSSHADERRESOURCES_NOT_SUPPORTED, [&] { context->VSSetShaderResources(0, 1, view.GetAddressOf()); },
      [&] { context->PSSetShaderResources(0, 1, view.GetAddressOf()); });
  CHECK_RULE(
      Id::VSSETSAMPLERS_NOT_SUPPORTED, [&] { context->VSSetSamplers(0, 1, sampler.GetAddressOf()); },
      [&] { context->PSSetSamplers(0, 1, sampler.GetAddressOf()); });

  ID3D11RenderTargetView* targets[2] = {};
  const D3D11_VIEWPORT viewports[2] = {};
  const D3D11_RECT scissors[] = {{0, 0, 1, 1}, {-1, 0, 1, 1}};
  CHECK_RULE(
      Id::OMSETRENDERTARGETS_TOO_MANY_RENDER_TARGETS, [&] { context->OMSetRenderTargets(2, targets, nullptr); },
      [&] { context->OMSetRenderTargets(1, targets, nullptr); });
  CHECK_RULE(
      Id::DEVICE_RSSETVIEWPORTS_TOO_MANY_VIEWPORTS, [&] { context->RSSetViewports(2, viewports); },
      [&] { context->RSSetViewports(1, viewports); });
  CHECK_RULE(
      Id::DEVICE_RSSETSCISSORRECTS_TOO_MANY_SCISSORS, [&] { context->RSSetScissorRects(2, scissors); },
      [&] { context->RSSetScissorRects(1, scissors); });
  CHECK_RULE(
      Id::DEVICE_RSSETSCISSORRECTS_NEGATIVESCISSOR, [&] { context->RSSetScissorRects(1, scissors + 1); },
      [&] { context->RSSetScissorRects(1, scissors); });
  CHECK_RULE(
      Id::SETBLENDSTATE_SAMPLE_MASK_CANNOT_BE_ZERO, [&] { context->OMSetBlendState(nullptr, nullptr, 0); },
      [&] { context->OMSetBlendState(nullptr, nullptr, 1); });
  const auto topology = [&](D3D11_PRIMITIVE_TOPOLOGY value) { return [=] { context->IASetPrimitiveTopology(value); }; };
  CHECK_RULE(Id::DEVICE_IASETPRIMITIVETOPOLOGY_ADJACENCY_UNSUPPORTED, topology(D3D11_PRIMITIVE_TOPOLOGY_LINELIST_ADJ),
             topology(D3D11_PRIMITIVE_TOPOLOGY_LINELIST));
  CHECK_RULE(Id::DEVICE_IASETPRIMITIVETOPOLOGY_TOPOLOGY_UNSUPPORTED,
             topology(D3D11_PRIMITIVE_TOPOLOGY_1_CONTROL_POINT_PATCHLIST),
             topology(D3D11_PRIMITIVE_TOPOLOGY_POINTLIST));
}

}  // namespace
}  // namespace d3dsan::test
