// Vertex and index buffers, and the arguments of draws.
#include "api/draws/pipeline.h"

namespace d3dsan::test {
namespace {

using Context = ID3D11DeviceContext;

/// Four vertices of 16 bytes, and six 16-bit indices.
struct Mesh : Pipeline {
  Mesh() {
    set_vs(stages::vs_position);
    set_layout({position_element}, stages::vs_position);
    set_vertices(vertices, 16);
    context->IASetIndexBuffer(indices.Get(), DXGI_FORMAT_R16_UINT, 0);
  }

  const ComPtr<ID3D11Buffer> vertices = buffer(64, D3D11_BIND_VERTEX_BUFFER);
  const ComPtr<ID3D11Buffer> indices = buffer(12, D3D11_BIND_INDEX_BUFFER);
};

TEST_CASE_FIXTURE(Mesh, "the layout's slots need buffers with fitting strides and offsets") {
  const auto large = buffer(256, D3D11_BIND_VERTEX_BUFFER);
  const auto with =
      drawing([&](ID3D11Buffer* bound, UINT stride, UINT offset) { set_vertices(bound, stride, offset); });
  const Action right = with(large.Get(), 16, 4);
  CHECK_RULE(Id::DEVICE_DRAW_VERTEX_BUFFER_NOT_SET, with(nullptr, 16, 0), right);
  CHECK_RULE(Id::DEVICE_DRAW_VERTEX_BUFFER_STRIDE_TOO_SMALL, with(large.Get(), 12, 0), with(large.Get(), 0, 0));
  CHECK_RULE(Id::DEVICE_DRAW_VERTEX_OFFSET_UNALIGNED, with(large.Get(), 16, 2), right);
  CHECK_RULE(Id::DEVICE_DRAW_VERTEX_STRIDE_UNALIGNED, with(large.Get(), 18, 0), with(large.Get(), 20, 0));

  set_layout({{"POSITION", 0, DXGI_FORMAT_R8G8_UNORM}}, stages::vs_position);
  CHECK_SILENT(with(large.Get(), 2, 2));
}

TEST_CASE_FIXTURE(Mesh, "a draw's vertices lie in the buffer") {
  constexpr Id id = Id::DEVICE_DRAW_VERTEX_BUFFER_TOO_SMALL;
  const auto of = calling(&Context::Draw);
  CHECK_RULE(id, of(6, 0), of(4, 0));
  CHECK_RULE(id, of(3, 2), of(3, 1));
  CHECK_SILENT(of(0, 100));
  CHECK(CHECK_RAISES(id, of(6, 0)).find("96 bytes from vertex slot 0 (6 vertices, stride 16)") != std::string::npos);

  // The last vertex needs no padding after it.
  const auto with = drawing([&](UINT stride, UINT offset) { set_vertices(vertices, stride, offset); });
  CHECK_RULE(id, with(24, 4), with(24, 0));
}

TEST_CASE_FIXTURE(Mesh, "an indexed draw's base vertex lies in the buffer") {
  const auto of = calling(&Context::DrawIndexed);
  CHECK_RULE(Id::DEVICE_DRAW_VERTEX_BUFFER_TOO_SMALL, of(6, 0, 4), of(6, 0, 3));
  CHECK_SILENT(of(6, 0, -1));
}

TEST_CASE_FIXTURE(Mesh, "instance data lies in the buffer, at any step rate") {
  constexpr Id id = Id::DEVICE_DRAW_VERTEX_BUFFER_TOO_SMALL;
  const auto step_every = [&](UINT rate) {
    set_layout({{"POSITION", 0, DXGI_FORMAT_R32G32B32A32_FLOAT, 0, 0, D3D11_INPUT_PER_INSTANCE_DATA, rate}},
               stages::vs_position);
  };
  const auto of = calling(&Context::DrawInstanced);
  const auto indexed = calling(&Context::DrawIndexedInstanced);
  step_every(1);
  CHECK_RULE(id, of(9, 5, 0, 0), of(9, 4, 0, 0));
  CHECK_RULE(id, indexed(6, 2, 0, 0, 3), indexed(6, 2, 0, 0, 2));
  CHECK_SILENT(of(3, 0, 0, 9));
  step_every(2);
  CHECK_RULE(id, of(3, 7, 0, 1), of(3, 6, 0, 1));
  step_every(0);
  CHECK_RULE(id, of(3, 1, 0, 4), of(3, 9, 0, 3));
}

TEST_CASE_FIXTURE(Mesh, "an indexed draw needs aligned indices in the buffer") {
  const auto with = [&](ID3D11Buffer* bound, DXGI_FORMAT format, UINT offset, UINT count) -> Action {
    return [=, this] {
      context->IASetIndexBuffer(bound, format, offset);
      context->DrawIndexed(count, 0, 0);
    };
  };
  const Action right = with(indices.Get(), DXGI_FORMAT_R16_UINT, 0, 6);
  CHECK_RULE(Id::DEVICE_DRAW_INDEX_BUFFER_NOT_SET, with(nullptr, DXGI_FORMAT_R16_UINT, 0, 3), draw());
  CHECK_RULE(Id::DEVICE_DRAW_INDEX_BUFFER_FORMAT_INVALID, with(indices.Get(), DXGI_FORMAT_R8_UINT, 0, 3), right);
  CHECK_RULE(Id::DEVICE_DRAW_INDEX_BUFFER_TOO_SMALL, with(indices.Get(), DXGI_FORMAT_R32_UINT, 0, 6), right);
  CHECK_RULE(Id::DEVICE_DRAW_INDEX_BUFFER_TOO_SMALL, with(indices.Get(), DXGI_FORMAT_R16_UINT, 2, 6), right);
  CHECK_RULE(Id::DEVICE_DRAW_INDEX_OFFSET_UNALIGNED, with(indices.Get(), DXGI_FORMAT_R16_UINT, 1, 3),
             with(indices.Get(), DXGI_FORMAT_R16_UINT, 6, 3));
  const auto of = calling(&Context::DrawIndexedInstanced);
  CHECK_RULE(Id::DEVICE_DRAW_INDEX_BUFFER_TOO_SMALL, of(3, 1, 1, 0, 0), of(3, 0, 1, 0, 0));
}

TEST_CASE_FIXTURE(Pipeline, "positions fit in 32 bits") {
  constexpr UINT last = 0xffffffff;
  const auto plain = calling(&Context::Draw);
  const auto instanced = calling(&Context::DrawInstanced);
  CHECK_RULE(Id::DEVICE_DRAW_VERTEXPOS_OVERFLOW, plain(2, last), plain(1, last));
  CHECK_RULE(Id::DEVICE_DRAWINSTANCED_VERTEXPOS_OVERFLOW, instanced(2, 1, last, 0), instanced(1, 1, last, 0));
  CHECK_RULE(Id::DEVICE_DRAWINSTANCED_INSTANCEPOS_OVERFLOW, instanced(3, 2, 0, last), instanced(3, 1, 0, last));

  context->IASetIndexBuffer(buffer(12, D3D11_BIND_INDEX_BUFFER).Get(), DXGI_FORMAT_R32_UINT, 0);
  const auto indexed = calling(&Context::DrawIndexed);
  const auto both = calling(&Context::DrawIndexedInstanced);
  CHECK_RULE(Id::DEVICE_DRAWINDEXED_INDEXPOS_OVERFLOW, indexed(3, last, 0), indexed(0, last, 0));
  CHECK_RULE(Id::DEVICE_DRAWINDEXEDINSTANCED_INDEXPOS_OVERFLOW, both(3, 1, last, 0, 0), both(0, 1, last, 0, 0));
  CHECK_RULE(Id::DEVICE_DRAWINDEXEDINSTANCED_INSTANCEPOS_OVERFLOW, both(3, 2, 0, 0, last), both(3, 1, 0, 0, last));
}

TEST_CASE_FIXTURE(Mesh, "indirect draws take aligned arguments from inside an argument buffer") {
  const auto held = buffer({24, D3D11_USAGE_DEFAULT, 0, 0, D3D11_RESOURCE_MISC_DRAWINDIRECT_ARGS});
  ID3D11Buffer* arguments = held.Get();
  const auto plain = calling(&Context::DrawInstancedIndirect);
  const auto indexed = calling(&Context::DrawIndexedInstancedIndirect);
  for (const auto& from : {plain, indexed}) {
    CHECK_RULE(Id::DEVICE_DRAWINDIRECT_INVALID_ARG_BUFFER, from(vertices.Get(), 0), from(arguments, 0));
    CHECK_RULE(Id::DEVICE_DRAWINDIRECT_INVALID_ARG_BUFFER, from(nullptr, 0), from(arguments, 0));
    CHECK_RULE(Id::DEVICE_DRAWINDIRECT_OFFSET_UNALIGNED, from(arguments, 2), from(arguments, 4));
    CHECK_RAISES(Id::DEVICE_DRAWINDIRECT_OFFSET_OVERFLOW, from(arguments, 0xfffffffc));
  }
  CHECK_RULE(Id::DEVICE_DRAWINDIRECT_OFFSET_OVERFLOW, plain(arguments, 12), plain(arguments, 8));
  CHECK_RULE(Id::DEVICE_DRAWINDIRECT_OFFSET_OVERFLOW, indexed(arguments, 8), indexed(arguments, 4));

  context->IASetIndexBuffer(nullptr, DXGI_FORMAT_UNKNOWN, 0);
  CHECK_RULE(Id::DEVICE_DRAW_INDEX_BUFFER_NOT_SET, indexed(arguments, 0), plain(arguments, 0));
  context->IASetInputLayout(nullptr);
  CHECK_RAISES(Id::DEVICE_DRAW_INPUTLAYOUT_NOT_SET, plain(arguments, 0));
}

}  // namespace
}  // namespace d3dsan::test
