// The shadow state, as the live-object report's IntRef shows it, against what the runtime's getters return.
#include <map>
#include <random>

#include "support/windows/gpu.h"
#include "support/windows/stage_calls.h"

namespace d3dsan::test {
namespace {

using Bindings = std::map<std::uintptr_t, int>;  // how many slots hold each object

/// The runtimes unbind less than Windows between the compute and the graphics pipeline, so a run keeps to one.
class RandomCalls : public Gpu {
 public:
  RandomCalls(unsigned seed, bool compute) : random_(seed), compute_(compute) {
    for (int index = 0; index < 4; ++index) {
      const auto image = texture(D3D11_BIND_SHADER_RESOURCE | D3D11_BIND_RENDER_TARGET | D3D11_BIND_UNORDERED_ACCESS);
      views_.push_back(srv(image));
      targets_.push_back(rtv(image));
      uavs_.push_back(uav(image));
      constants_.push_back(buffer(16, D3D11_BIND_CONSTANT_BUFFER));
      geometry_.push_back(buffer(16, D3D11_BIND_VERTEX_BUFFER | D3D11_BIND_INDEX_BUFFER));
    }
  }

  void make_call() {
    const StageCalls& calls = stage_calls[compute_ ? d3d11::Stage::Compute : d3d11::all_stages[below(5)]];
    const UINT count = 1 + below(3);
    const UINT first = below(used_slots - count + 1);
    const UINT zeros[3] = {};
    switch (below(12)) {
      case 0: return (context.Get()->*calls.set_constants)(first, count, pick(constants_, count).data());
      case 1: return context->IASetVertexBuffers(first, count, pick(geometry_, count).data(), zeros, zeros);
      case 2: return context->IASetIndexBuffer(pick(geometry_, 1)[0], DXGI_FORMAT_R16_UINT, 0);
      case 3: return below(8) == 0 ? context->ClearState() : run_empty_list(below(4) != 0);
      case 4:
      case 5:
      case 6:
        if (compute_) return context->CSSetUnorderedAccessViews(first, 1, pick(uavs_, 1).data(), nullptr);
        return context->OMSetRenderTargets(count, pick(targets_, count).data(), nullptr);
      default: return (context.Get()->*calls.set_views)(first, count, pick(views_, count).data());
    }
  }

  Bindings from_getters() const {
    Bindings bound;
    const auto note = [&]<class T>(const std::function<void(T**)>& get) {
      ComPtr<T> objects[used_slots];
      get(objects[0].GetAddressOf());
      for (const auto& object : objects)
        if (object) ++bound[reinterpret_cast<std::uintptr_t>(object.Get())];
    };
    for (const StageCalls& calls : stage_calls.values) {
      note.operator()<ID3D11ShaderResourceView>(
          [&](auto** out) { (context.Get()->*calls.get_views)(0, used_slots, out); });
      note.operator()<ID3D11Buffer>([&](auto** out) { (context.Get()->*calls.get_constants)(0, used_slots, out); });
    }
    UINT numbers[used_slots];
    DXGI_FORMAT format;
    note.operator()<ID3D11Buffer>(
        [&](auto** out) { context->IAGetVertexBuffers(0, used_slots, out, numbers, numbers); });
    note.operator()<ID3D11Buffer>([&](auto** out) { context->IAGetIndexBuffer(out, &format, numbers); });
    note.operator()<ID3D11RenderTargetView>([&](auto** out) { context->OMGetRenderTargets(used_slots, out, nullptr); });
    note.operator()<ID3D11UnorderedAccessView>(
        [&](auto** out) { context->CSGetUnorderedAccessViews(0, used_slots, out); });
    return bound;
  }

  Bindings from_report() const {
    Bindings bound;
    for (const Seen& line : messages_of([&] { as<ID3D11Debug>(device)->ReportLiveDeviceObjects(D3D11_RLDO_DETAIL); })) {
      if (!line.is(Id::LIVE_BUFFER) && !line.is(Id::LIVE_SHADERRESOURCEVIEW) && !line.is(Id::LIVE_RENDERTARGETVIEW) &&
          !line.is(Id::LIVE_UNORDEREDACCESSVIEW))
        continue;
      const int slots = std::stoi(line.text.substr(line.text.rfind(' ')));
      if (slots != 0) bound[std::stoull(line.text.substr(line.text.find("0x")), nullptr, 16)] = slots;
    }
    return bound;
  }

 private:
  static constexpr UINT used_slots = 4;

  UINT below(UINT limit) { return random_() % limit; }

  /// Distinct objects, some of them null.
  template <class T>
  std::vector<T*> pick(const std::vector<ComPtr<T>>& pool, UINT count) {
    std::vector<T*> picked{nullptr, nullptr};
    for (const auto& object : pool) picked.push_back(object.Get());
    std::shuffle(picked.begin(), picked.end(), random_);
    picked.resize(count);
    return picked;
  }

  void run_empty_list(BOOL restore_state) const {
    ComPtr<ID3D11CommandList> list;
    REQUIRE(deferred_context()->FinishCommandList(FALSE, &list) == S_OK);
    context->ExecuteCommandList(list.Get(), restore_state);
  }

  std::mt19937 random_;
  bool compute_;
  std::vector<ComPtr<ID3D11ShaderResourceView>> views_;
  std::vector<ComPtr<ID3D11RenderTargetView>> targets_;
  std::vector<ComPtr<ID3D11UnorderedAccessView>> uavs_;
  std::vector<ComPtr<ID3D11Buffer>> constants_, geometry_;
};

void compare_after_random_calls(bool compute) {
  RandomCalls calls(11, compute);
  as<ID3D11InfoQueue>(calls.device)->SetMuteDebugOutput(TRUE);
  std::size_t most_bound = 0;
  for (int step = 0; step < 100; ++step) {
    for (int call = 0; call < 5; ++call) calls.make_call();
    CAPTURE(step);
    REQUIRE(calls.from_report() == calls.from_getters());
    most_bound = std::max(most_bound, calls.from_getters().size());
  }
  CHECK(most_bound > 8);
}

TEST_CASE("after random graphics calls the shadow state is the runtime's") { compare_after_random_calls(false); }

TEST_CASE("after random compute calls the shadow state is the runtime's") {
  SKIP_UNLESS(on_dxvk(), "wined3d does not unbind the hazards of compute UAVs, as Windows and the shadow state do");
  compare_after_random_calls(true);
}

}  // namespace
}  // namespace d3dsan::test
