#include <optional>
#include <random>

#include "scene.h"

using namespace d3dsan;
using namespace d3dsan::test;

TEST_CASE_FIXTURE(QueryScene, "Ranges nest and overlap in any order") {
  struct Tracked {
    ComPtr<ID3D11Query> query;
    bool is_statistics;
    std::optional<UINT64> triangles;  // empty unless building
  };
  std::vector<Tracked> all;
  all.reserve(6);
  for (int index = 0; index < 6; ++index)
    all.push_back({query(index % 2 ? D3D11_QUERY_PIPELINE_STATISTICS : D3D11_QUERY_OCCLUSION), index % 2 == 1});

  std::mt19937 random(5);
  for (int step = 0; step < 80; ++step) {
    Tracked& chosen = all[random() % all.size()];
    if (!chosen.triangles || random() % 5 == 0) {  // a second Begin restarts the range
      context->Begin(chosen.query.Get());
      chosen.triangles = 0;
    } else {
      context->End(chosen.query.Get());
      CHECK((chosen.is_statistics ? result<D3D11_QUERY_DATA_PIPELINE_STATISTICS>(chosen.query).IAPrimitives
                                  : result(chosen.query) / target_pixels) == *chosen.triangles);
      chosen.triangles.reset();
    }
    context->Draw(3, 0);
    for (Tracked& each : all)
      if (each.triangles) ++*each.triangles;
  }
  for (const Tracked& each : all)
    if (each.triangles) context->End(each.query.Get());
}

TEST_CASE_FIXTURE(QueryScene, "A query may be released while it is building") {
  const auto kept = query(D3D11_QUERY_OCCLUSION);
  context->Begin(kept.Get());
  context->Begin(query(D3D11_QUERY_OCCLUSION).Get());
  context->Draw(3, 0);
  context->End(kept.Get());
  CHECK(result(kept) == target_pixels);

  context->Begin(query(D3D11_QUERY_OCCLUSION).Get());
  count(kept, 3);
  CHECK(result(kept) == target_pixels);
}

TEST_CASE_FIXTURE(QueryScene, "The overflow predicate follows stream output, beside a statistics query") {
  const auto overflow = predicate(D3D11_QUERY_SO_OVERFLOW_PREDICATE);
  const auto statistics = query(D3D11_QUERY_SO_STATISTICS);
  D3D11_QUERY_DESC desc;
  overflow->GetDesc(&desc);
  CHECK(desc.Query == D3D11_QUERY_SO_OVERFLOW_PREDICATE);

  count(overflow, 3);
  CHECK(result<BOOL>(overflow) == FALSE);  // nothing was streamed
  for (const UINT points : {4, 5}) {
    stream_points(context.Get());
    context->Begin(statistics.Get());
    count(overflow, points);
    context->End(statistics.Get());
    CHECK(result<BOOL>(overflow) == (points > 4));
    CHECK(result<D3D11_QUERY_DATA_SO_STATISTICS>(statistics).NumPrimitivesWritten == 4);
    CHECK(result<D3D11_QUERY_DATA_SO_STATISTICS>(statistics).PrimitivesStorageNeeded == points);
  }
}

TEST_CASE_FIXTURE(QueryScene, "Draws and clears are skipped when the predicate has the given value") {
  const auto visible = predicate(), hidden = predicate(), overflowed = predicate(D3D11_QUERY_SO_OVERFLOW_PREDICATE);
  count(visible, 3);
  count(hidden, 0);
  stream_points(context.Get());
  count(overflowed, 5);
  context->ClearState();
  bind(context.Get());

  const float black[4] = {};
  for (const auto& tested : {visible, hidden, overflowed}) {
    for (const BOOL skipping_value : {FALSE, TRUE}) {
      const bool skipped = (tested.Get() != hidden.Get()) == (skipping_value == TRUE);
      const auto pixel_after = [&](const Action& action) {
        context->SetPredication(tested.Get(), skipping_value);
        action();
        context->SetPredication(nullptr, FALSE);
        return pixels(target)[0];
      };
      context->ClearRenderTargetView(view.Get(), black);
      CHECK(pixel_after([&] { context->Draw(3, 0); }) == (skipped ? 0 : 0xffffffff));
      context->Draw(3, 0);
      CHECK(pixel_after([&] { context->ClearRenderTargetView(view.Get(), black); }) == (skipped ? 0xffffffff : 0));
    }
  }
}

TEST_CASE_FIXTURE(QueryScene, "A command list issues its queries when it is executed") {
  const auto samples = query(D3D11_QUERY_OCCLUSION), overflow = query(D3D11_QUERY_SO_OVERFLOW_PREDICATE);
  const auto deferred = deferred_context();
  ComPtr<ID3D11CommandList> list;
  bind(deferred.Get());
  CHECK_SILENT([&] {
    deferred->Begin(samples.Get());
    deferred->Draw(6, 0);
    deferred->End(samples.Get());
    stream_points(deferred.Get());
    deferred->Begin(overflow.Get());  // FinishCommandList ends it
    deferred->Draw(5, 0);
    REQUIRE(deferred->FinishCommandList(FALSE, &list) == S_OK);
  });
  CHECK(context->GetData(samples.Get(), nullptr, 0, 0) == DXGI_ERROR_INVALID_CALL);

  context->Begin(samples.Get());
  CHECK_RAISES(Id::QUERY_END_WITHOUT_BEGIN, [&] { deferred->End(samples.Get()); });
  CHECK_RULE(
      Id::D3DSAN_INVALID_COMMAND_LIST_USE, [&] { context->ExecuteCommandList(list.Get(), FALSE); },
      [&] {
        context->ExecuteCommandList(list.Get(), FALSE);
        CHECK(result(samples) == 2 * target_pixels);
        CHECK(result<BOOL>(overflow) == TRUE);
      });
}
