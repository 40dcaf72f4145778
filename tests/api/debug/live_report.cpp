#include <cstdio>

#include "support.h"

namespace d3dsan::test {
namespace {

constexpr UINT summary = 1;
constexpr UINT detail = 2;
constexpr UINT ignore_internal = 4;

template <class Pointee>
std::string at(const ComPtr<Pointee>& object) {
  char text[32];
  std::snprintf(text, sizeof text, " at 0x%0*llX", static_cast<int>(2 * sizeof(void*)),
                static_cast<unsigned long long>(reinterpret_cast<std::uintptr_t>(object.Get())));
  return text;
}

struct OwnDevice : Gpu {
  OwnDevice() : Gpu(create_device()) {}

  std::vector<Seen> report(UINT flags) const {
    return messages_of([&] { CHECK(debug->ReportLiveDeviceObjects(static_cast<D3D11_RLDO_FLAGS>(flags)) == S_OK); });
  }

  ComPtr<ID3D11Debug> debug = as<ID3D11Debug>(device);
};

TEST_CASE_FIXTURE(OwnDevice, "a live-object report lists what the program and the bindings hold") {
  auto image = texture(D3D11_BIND_SHADER_RESOURCE);
  auto view = srv(image);
  const auto vertices = buffer(16, D3D11_BIND_VERTEX_BUFFER);
  give_name(device, "gpu");
  give_name(vertices, "cube");
  context->PSSetShaderResources(0, 1, view.GetAddressOf());
  context->VSSetShaderResources(5, 1, view.GetAddressOf());
  const std::string image_line = "\tLive ID3D11Texture2D" + at(image) + ", Refcount: 0, IntRef: 1";
  const std::string view_line = "\tLive ID3D11ShaderResourceView" + at(view) + ", Refcount: 0, IntRef: 2";
  image.Reset();
  view.Reset();
  sampler();  // DXVK keeps it, but nothing holds it

  device->AddRef();
  const std::string head =
      "Live ID3D11Device" + at(device) + ", Name: gpu, Refcount: " + std::to_string(device->Release());
  const std::string context_line = "\tLive ID3D11Context" + at(context) + ", Refcount: 1, IntRef: 1";
  const std::string buffer_line = "\tLive ID3D11Buffer" + at(vertices) + ", Name: cube, Refcount: 1, IntRef: 0";
  const std::vector<Seen> lines = report(detail);
  REQUIRE(texts_of(lines) == Texts{head, context_line, image_line, view_line, buffer_line});
  CHECK(lines[0].is(Id::LIVE_DEVICE));
  CHECK(lines[1].is(Id::LIVE_CONTEXT));
  CHECK(lines[4].is(Id::LIVE_BUFFER));
  CHECK(lines[4].tag.severity == Severity::Warning);
  CHECK(lines[4].tag.category == Category::StateCreation);

  const std::string context_count = "Live                  ID3D11Context :      1";
  const std::string buffer_count = "Live                   ID3D11Buffer :      1";
  CHECK(texts_of(report(summary | detail | ignore_internal)) ==
        Texts{head, context_line, buffer_line, context_count, buffer_count});
  context->ClearState();
  const std::vector<Seen> counts = report(summary);
  REQUIRE(counts.size() == 4);
  CHECK(counts[2].text == buffer_count);
  CHECK(counts[2].is(Id::LIVE_OBJECT_SUMMARY));
  CHECK(counts[3].text.starts_with("Using ID3D11Debug::ReportLiveDeviceObjects"));

  CHECK_RAISES(Id::D3DSAN_INVALID_ARGUMENT,
               [&] { CHECK(debug->ReportLiveDeviceObjects(static_cast<D3D11_RLDO_FLAGS>(8)) == E_INVALIDARG); });
}

TEST_CASE_FIXTURE(OwnDevice, "a report leaves out what a thread made with leak tracking off") {
  const auto tracking = dxgi_debug_interface<IDXGIDebug1>();
  CHECK(tracking->IsLeakTrackingEnabledForThread());
  tracking->DisableLeakTrackingForThread();
  CHECK_FALSE(tracking->IsLeakTrackingEnabledForThread());
  const auto untracked = buffer(16, D3D11_BIND_VERTEX_BUFFER);
  tracking->EnableLeakTrackingForThread();
  const auto tracked = buffer(16, D3D11_BIND_VERTEX_BUFFER);
  const std::vector<Seen> lines = report(detail);
  REQUIRE(lines.size() == 3);
  CHECK(mentions(lines[2].text, at(tracked)));
}

TEST_CASE_FIXTURE(Screen, "DXGI's report covers devices, swap chains, factories and adapters") {
  const auto shown = chain();
  const auto debug = dxgi_debug_interface<IDXGIDebug>();
  const std::vector<Seen> lines =
      messages_of([&] { CHECK(debug->ReportLiveObjects(producers::all, DXGI_DEBUG_RLO_DETAIL) == S_OK); });
  const auto line = [&](const std::string& start) {
    const auto found =
        std::find_if(lines.begin(), lines.end(), [&](const Seen& seen) { return seen.text.starts_with(start); });
    REQUIRE_MESSAGE(found != lines.end(), start);
    return *found;
  };
  CHECK(line("Live ID3D11Device" + at(device)).is(Id::LIVE_DEVICE));
  CHECK(line("\tLive IDXGISwapChain" + at(shown) + ", Refcount: 1").is(Id::LIVE_SWAPCHAIN));
  CHECK(line("Live IDXGIFactory" + at(factory)).tag.number == 0);
  CHECK(line("\tLive IDXGIAdapter" + at(adapter)).api == Api::Dxgi);
  CHECK(messages_of([&] { debug->ReportLiveObjects(producers::d3d12, DXGI_DEBUG_RLO_ALL); }).empty());
  CHECK(debug->ReportLiveObjects(name_key, DXGI_DEBUG_RLO_ALL) == E_INVALIDARG);
}

}  // namespace
}  // namespace d3dsan::test
