#pragma once

#include "support/windows/gpu10.h"

namespace d3dsan::test {

template <class Result>
Result await_result(ID3D10Asynchronous* of) {
  Result value{};
  HRESULT status = S_FALSE;
  while ((status = of->GetData(&value, sizeof value, 0)) == S_FALSE) Sleep(1);
  REQUIRE(status == S_OK);
  return value;
}

struct Counting : Gpu10 {
  ComPtr<ID3D10Counter> counter(UINT id) const {
    const D3D10_COUNTER_DESC desc{static_cast<D3D10_COUNTER>(id)};
    return make<ID3D10Counter>(&ID3D10Device::CreateCounter, &desc);
  }

  ComPtr<ID3D10Query> query(D3D10_QUERY type) const {
    const D3D10_QUERY_DESC desc{type};
    return make<ID3D10Query>(&ID3D10Device::CreateQuery, &desc);
  }

  void finish() const {
    const auto event = query(D3D10_QUERY_EVENT);
    event->End();
    await_result<BOOL>(event.Get());
  }

  /// The values of counters that are open together during the work.
  std::vector<float> measure(const std::vector<UINT>& ids, const Action& work) const {
    std::vector<ComPtr<ID3D10Counter>> counters;
    counters.reserve(ids.size());
    for (const UINT id : ids) counters.push_back(counter(id));
    for (const auto& each : counters) each->Begin();
    work();
    for (const auto& each : counters) each->End();
    std::vector<float> values;
    values.reserve(ids.size());
    for (const auto& each : counters) values.push_back(await_result<float>(each.Get()));
    return values;
  }
};

}  // namespace d3dsan::test
