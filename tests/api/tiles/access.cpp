#include <utility>

#include "fixture.h"

namespace d3dsan::test {
namespace {

Severity severity_of(Id id, const Action& action) {
  for (const Seen& seen : messages_of(action))
    if (seen.is(id)) return seen.tag.severity;
  return Severity::Message;
}

TEST_CASE_FIXTURE(Tiles, "an unmapped tile is an error only where it is certain to be touched") {
  const Resource half = map(tiled(), 0, 2);
  CHECK_RULE(Id::NULL_TILE_MAPPING_ACCESS_ERROR, upload(half, 3), upload(half, 2));
  const auto staging = texture(D3D11_BIND_SHADER_RESOURCE, DXGI_FORMAT_R8G8B8A8_UNORM, 256);
  const auto copy_rows = [&](UINT rows) {
    return [&, rows] {
      const D3D11_BOX box{0, 0, 0, 256, rows, 1};
      on->CopySubresourceRegion(staging.Get(), 0, 0, 0, 0, half.Get(), 0, &box);
    };
  };
  CHECK_RULE(Id::NULL_TILE_MAPPING_ACCESS_ERROR, copy_rows(129), copy_rows(128));
  CHECK_RAISES(Id::NULL_TILE_MAPPING_ACCESS_ERROR, draw(tiled()));

  const Action draw_half = draw(half);
  for (int again = 0; again < 2; ++again)
    CHECK(severity_of(Id::NULL_TILE_MAPPING_ACCESS_WARNING, draw_half) == Severity::Warning);
  map(half, 0);
  CHECK_SILENT(draw_half);
  map(half, 0, 1, D3D11_TILE_RANGE_NULL);
  CHECK_RAISES(Id::NULL_TILE_MAPPING_ACCESS_WARNING, draw_half);

  pool = special_buffer(4, D3D11_RESOURCE_MISC_TILE_POOL, 0);
  map(half, 0, 1, D3D11_TILE_RANGE_SKIP);
  CHECK_RAISES(Id::NULL_TILE_MAPPING_ACCESS_ERROR, draw_half);
}

TEST_CASE_FIXTURE(Tiles, "a dispatch is checked as a draw is") {
  const auto dispatch = [&](const Resource& output) {
    return [this, input = srv(map(tiled(), 8)), view = uav(output),
            shader = compute_shader(shaders::tiled::cs_first_texel)] {
      on->CSSetShader(shader.Get(), nullptr, 0);
      on->CSSetShaderResources(0, 1, input.GetAddressOf());
      on->CSSetUnorderedAccessViews(0, 1, view.GetAddressOf(), nullptr);
      on->Dispatch(1, 1, 1);
    };
  };
  CHECK_RULE(Id::NULL_TILE_MAPPING_ACCESS_WARNING, dispatch(map(tiled(all_binds), 0, 3)),
             dispatch(map(tiled(all_binds), 4)));
}

TEST_CASE_FIXTURE(Tiles, "the mask 0x80 skips a call, or a resource for good") {
  const auto debug = as<ID3D11Debug>(device);
  const Action tracked = draw(tiled());
  debug->SetFeatureMask(0x80);
  const Action untracked = draw(tiled());
  CHECK_SILENT(tracked);
  const Resource mapped_meanwhile = [&] {
    debug->SetFeatureMask(0);
    const Resource made = tiled();
    debug->SetFeatureMask(0x80);
    return map(made, 0);
  }();
  debug->SetFeatureMask(0);
  CHECK_RULE(Id::NULL_TILE_MAPPING_ACCESS_ERROR, tracked, untracked);
  CHECK_SILENT(draw(mapped_meanwhile));
}

TEST_CASE_FIXTURE(Tiles, "a deferred context's mappings and accesses count when its list runs") {
  const Resource image = tiled();
  const auto recorded = [&](const Action& action) {
    const auto immediate = std::exchange(on, as<ID3D11DeviceContext2>(deferred_context()));
    CHECK_SILENT(action);
    ComPtr<ID3D11CommandList> list;
    REQUIRE(std::exchange(on, immediate)->FinishCommandList(FALSE, &list) == S_OK);
    return [this, list] { on->ExecuteCommandList(list.Get(), FALSE); };
  };
  const Action run_mapping = recorded([&] { map(image, 0); });
  const Action run_draw = recorded(draw(image));
  CHECK_RAISES(Id::NULL_TILE_MAPPING_ACCESS_ERROR, run_draw);
  run_mapping();
  CHECK_SILENT(run_draw);
}

TEST_CASE_FIXTURE(Tiles, "a target's tiles must be cleared, and be its own") {
  const Resource target = map(tiled(all_binds), 0);
  const Action render = draw(nullptr, target);
  CHECK_RULE(Id::DIRTY_TILE_MAPPING_ACCESS, render, [&] {
    clear(target)();
    render();
    map(target, 0);
    render();
  });
  map(target, 4, 1);
  CHECK_RAISES(Id::DIRTY_TILE_MAPPING_ACCESS, render);

  const Resource folded = map(tiled(all_binds), 8, 4, D3D11_TILE_RANGE_REUSE_SINGLE_TILE);
  CHECK_RULE(Id::DUPLICATE_TILE_MAPPINGS_IN_COVERED_AREA, upload(folded, 2), clear(folded));
  CHECK_RULE(Id::DUPLICATE_TILE_MAPPINGS_IN_COVERED_AREA, draw(nullptr, folded), draw(folded));

  const Resource mipped = map(map(tiled(all_binds, DXGI_FORMAT_R8G8B8A8_UNORM, 2), 10), 10, 1, 0, 1);
  clear(mipped)();
  CHECK_RULE(Id::TILE_MAPPINGS_IN_COVERED_AREA_DUPLICATED_OUTSIDE, draw(nullptr, mipped), [&] {
    map(mipped, 14, 1, 0, 1);
    draw(nullptr, mipped)();
  });
}

TEST_CASE_FIXTURE(Tiles, "two resources on the same tiles need barriers") {
  constexpr Id id = Id::NEED_TO_CALL_TILEDRESOURCEBARRIER;
  const Resource first = map(tiled(), 0);
  const Resource second = map(tiled(), 0);
  CHECK_SILENT(draw(first));
  CHECK_SILENT(draw(second));
  CHECK_RULE(id, upload(first), after_barrier(upload(first), second, first));
  CHECK_RULE(id, draw(second), after_barrier(draw(second), nullptr, second));
  after_barrier(upload(first))();
  CHECK(severity_of(id, upload(second)) == Severity::Error);

  const Resource later = map(tiled(), 0);
  CHECK_RULE(id, draw(later), after_barrier(draw(later)));
  const Resource apart = map(tiled(), 4);
  CHECK_RULE(
      Id::TILE_MAPPINGS_SHARED_BETWEEN_INPUT_AND_OUTPUT, [&] { on->CopyResource(first.Get(), second.Get()); },
      after_barrier([&] { on->CopyResource(apart.Get(), second.Get()); }));
}

TEST_CASE_FIXTURE(Tiles, "data carries only between like resources") {
  const Resource writer = map(tiled(), 0);
  const Resource unlike = map(tiled(D3D11_BIND_SHADER_RESOURCE, DXGI_FORMAT_R32_FLOAT), 0);
  const Resource alike = map(tiled(D3D11_BIND_SHADER_RESOURCE, DXGI_FORMAT_R8G8B8A8_SNORM), 0);
  upload(writer)();
  CHECK_RULE(Id::TILE_MAPPINGS_SHARED_BETWEEN_INCOMPATIBLE_RESOURCES, after_barrier(draw(unlike)), draw(alike));

  const Resource target = map(tiled(all_binds), 0);
  after_barrier(clear(target, 0))();
  CHECK_SILENT(after_barrier(draw(unlike)));

  const Resource bytes = map(special_buffer(4, D3D11_RESOURCE_MISC_TILED, D3D11_BIND_SHADER_RESOURCE), 0);
  after_barrier(upload(bytes))();
  CHECK_RULE(Id::TILED_RESOURCE_TIER_1_BUFFER_TEXTURE_MISMATCH, after_barrier(draw(alike)), [&] {
    after_barrier(upload(alike))();
    draw(alike)();
  });
}

}  // namespace
}  // namespace d3dsan::test
