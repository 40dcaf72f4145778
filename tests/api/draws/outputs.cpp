// The rasterizer and the output merger.
#include "api/draws/pipeline.h"

namespace d3dsan::test {
namespace {

using Targets = std::vector<ComPtr<ID3D11RenderTargetView>>;

D3D11_BLEND_DESC blending(D3D11_BLEND source_factor) {
  D3D11_BLEND_DESC desc{};
  for (D3D11_RENDER_TARGET_BLEND_DESC& target : desc.RenderTarget)
    target = {FALSE,           D3D11_BLEND_ONE,  D3D11_BLEND_ZERO,   D3D11_BLEND_OP_ADD,
              D3D11_BLEND_ONE, D3D11_BLEND_ZERO, D3D11_BLEND_OP_ADD, D3D11_COLOR_WRITE_ENABLE_ALL};
  desc.RenderTarget[0].BlendEnable = TRUE;
  desc.RenderTarget[0].SrcBlend = source_factor;
  return desc;
}

struct Outputs : Pipeline {
  Outputs() { REQUIRE(device.As(&device1) == S_OK); }

  auto with_targets() const {
    return drawing([this](const Targets& colors) { set_targets(colors); });
  }
  auto with_shader() const {
    return drawing([this](Code code) { set_ps(code); });
  }

  void set_depth_test(bool enabled) const {
    const D3D11_DEPTH_STENCIL_DESC desc{enabled, D3D11_DEPTH_WRITE_MASK_ALL, D3D11_COMPARISON_LESS};
    ComPtr<ID3D11DepthStencilState> state;
    REQUIRE(device->CreateDepthStencilState(&desc, &state) == S_OK);
    context->OMSetDepthStencilState(state.Get(), 0);
  }

  void set_uav(UINT slot, const ComPtr<ID3D11UnorderedAccessView>& view) const {
    context->OMSetRenderTargetsAndUnorderedAccessViews(D3D11_KEEP_RENDER_TARGETS_AND_DEPTH_STENCIL, nullptr, nullptr,
                                                       slot, 1, view.GetAddressOf(), nullptr);
  }

  ComPtr<ID3D11Device1> device1;
};

TEST_CASE_FIXTURE(Outputs, "a draw to a target needs a viewport") {
  const D3D11_VIEWPORT viewport{0, 0, 4, 4, 0, 1};
  const auto with = drawing([&](UINT count) { context->RSSetViewports(count, &viewport); });
  CHECK_RULE(Id::DEVICE_DRAW_VIEWPORT_NOT_SET, with(0), with(1));
  set_ps({});
  CHECK_SILENT(with(0));
}

TEST_CASE_FIXTURE(Outputs, "a depth-only pass needs no colour output") {
  set_targets({}, depth_target());
  const auto with = with_shader();
  CHECK_RULE(Id::DEVICE_DRAW_RENDERTARGETVIEW_NOT_SET, with(stages::ps40_color), with(stages::ps_nothing));
  CHECK_SILENT(with({}));

  D3D11_BLEND_DESC by_coverage = blending(D3D11_BLEND_ONE);
  by_coverage.AlphaToCoverageEnable = TRUE;
  set_blend(by_coverage);
  CHECK_SILENT(with(stages::ps40_color));
}

TEST_CASE_FIXTURE(Outputs, "each colour output needs a target, unless it is masked off") {
  set_ps(stages::ps_two_targets);
  const auto with = with_targets();
  const Action one_target = with({color_target()});
  CHECK_RULE(Id::DEVICE_DRAW_RENDERTARGETVIEW_NOT_SET, one_target, with({color_target(), color_target()}));
  CHECK(CHECK_RAISES(Id::DEVICE_DRAW_RENDERTARGETVIEW_NOT_SET, one_target).find("SV_Target1") != std::string::npos);

  D3D11_BLEND_DESC masked = blending(D3D11_BLEND_ONE);
  masked.IndependentBlendEnable = TRUE;
  masked.RenderTarget[1].RenderTargetWriteMask = 0;
  set_blend(masked);
  CHECK_SILENT(one_target);
}

TEST_CASE_FIXTURE(Outputs, "an output has its target's type") {
  const auto with = with_targets();
  const Action floats = with({color_target()});
  const Action integers = with({color_target(DXGI_FORMAT_R8G8B8A8_UINT)});
  CHECK_RULE(Id::DEVICE_DRAW_PS_OUTPUT_TYPE_MISMATCH, integers, floats);
  set_ps(stages::ps_integer);
  CHECK_RULE(Id::DEVICE_DRAW_PS_OUTPUT_TYPE_MISMATCH, floats, integers);
}

TEST_CASE_FIXTURE(Outputs, "an integer target that is written is not blended") {
  set_targets({color_target(DXGI_FORMAT_R32_UINT)});
  set_ps(stages::ps_integer);
  CHECK_SILENT(draw());
  set_blend(blending(D3D11_BLEND_SRC_ALPHA));
  CHECK_RULE(Id::DEVICE_DRAW_OM_RENDER_TARGET_DOES_NOT_SUPPORT_BLENDING, draw(), with_shader()(stages::ps_nothing));
  set_ps(stages::ps40_color);
  CHECK_SILENT(with_targets()({color_target(DXGI_FORMAT_R32_FLOAT), color_target(DXGI_FORMAT_R32_UINT)}));
}

TEST_CASE_FIXTURE(Outputs, "dual-source blending has one target") {
  set_ps(stages::ps_two_targets);
  set_blend(blending(D3D11_BLEND_SRC1_COLOR));
  const auto with = with_targets();
  CHECK_RULE(Id::DEVICE_DRAW_OM_DUAL_SOURCE_BLENDING_CAN_ONLY_HAVE_RENDER_TARGET_0,
             with({color_target(), color_target()}), with({color_target()}));
}

TEST_CASE_FIXTURE(Outputs, "a logic operation needs a UINT target") {
  D3D11_BLEND_DESC1 desc{};
  desc.RenderTarget[0] = {.LogicOpEnable = TRUE, .LogicOp = D3D11_LOGIC_OP_XOR, .RenderTargetWriteMask = 0xf};
  ComPtr<ID3D11BlendState1> state;
  SKIP_UNLESS(SUCCEEDED(device1->CreateBlendState1(&desc, &state)), "the runtime has no logic operations");
  context->OMSetBlendState(state.Get(), nullptr, D3D11_DEFAULT_SAMPLE_MASK);
  CHECK_RULE(Id::DEVICE_DRAW_OM_RENDER_TARGET_DOES_NOT_SUPPORT_LOGIC_OPS, draw(), drawing([&] {
               set_ps(stages::ps_integer);
               set_targets({color_target(DXGI_FORMAT_R8G8B8A8_UINT)});
             })());
}

TEST_CASE_FIXTURE(Outputs, "outputs that go nowhere are notes") {
  const auto testing_depth = drawing([&](bool enabled) { set_depth_test(enabled); });
  CHECK_RULE(Id::DEVICE_DRAW_DEPTHSTENCILVIEW_NOT_SET, testing_depth(true), testing_depth(false));
  const auto with_depth = drawing([&] { set_targets({}, depth_target()); })();
  set_ps(stages::ps_depth);
  CHECK_SILENT(draw());
  CHECK_RULE(Id::DEVICE_DRAW_DEPTHSTENCILVIEW_NOT_SET, draw(), with_depth);
  CHECK_RULE(Id::DEVICE_DRAW_PIXEL_SHADER_WITHOUT_RTV_OR_DSV, with_targets()({}), with_depth);
}

TEST_CASE_FIXTURE(Outputs, "UAVs and targets share their slots") {
  constexpr Id id = Id::DEVICE_DRAW_UNORDEREDACCESSVIEW_RENDERTARGETVIEW_OVERLAP;
  const auto image = uav(texture(D3D11_BIND_UNORDERED_ACCESS));
  const auto with = with_shader();
  set_uav(1, image);
  CHECK_RULE(id, with(slots::ps_writes_u0), with(slots::ps_writes_u1));
  set_uav(1, uav(texture(D3D11_BIND_UNORDERED_ACCESS, DXGI_FORMAT_R32_UINT)));
  CHECK_RAISES(Id::DEVICE_UNORDEREDACCESSVIEW_RETURN_TYPE_MISMATCH, draw());

  set_targets({});
  set_uav(0, image);
  CHECK_RULE(id, with(stages::ps40_color), with(slots::ps_writes_u0));
}

TEST_CASE_FIXTURE(Outputs, "a forced sample count rules out depth and shading by sample") {
  constexpr Id id = Id::DEVICE_DRAW_INVALID_USE_OF_FORCED_SAMPLE_COUNT;
  const D3D11_RASTERIZER_DESC1 desc{
      .FillMode = D3D11_FILL_SOLID, .CullMode = D3D11_CULL_NONE, .DepthClipEnable = TRUE, .ForcedSampleCount = 1};
  ComPtr<ID3D11RasterizerState1> state;
  REQUIRE(device1->CreateRasterizerState1(&desc, &state) == S_OK);
  D3D11_RASTERIZER_DESC1 kept;
  state->GetDesc1(&kept);
  SKIP_UNLESS(kept.ForcedSampleCount == 1, "the runtime forgets the forced sample count");
  set_targets({color_target()}, depth_target());
  CHECK_SILENT(draw());
  context->RSSetState(state.Get());
  CHECK_RAISES(id, draw());
  set_targets({color_target()});
  const auto testing_depth = drawing([&](bool enabled) { set_depth_test(enabled); });
  CHECK_RULE(id, testing_depth(true), testing_depth(false));
  const auto with = with_shader();
  CHECK_RULE(id, with(stages::ps_depth), with(stages::ps40_color));
  CHECK_RULE(id, with(stages::ps_per_sample), with(stages::ps40_color));
  CHECK_RULE(id, drawing([&] { set_targets({color_target()}, depth_target()); })(),
             with_targets()({rtv(multisampled(4))}));
}

TEST_CASE_FIXTURE(Outputs, "a flip-model Present takes the back buffer from the outputs") {
  HWND window = CreateWindowA("static", "", WS_POPUP, 0, 0, 4, 4, nullptr, nullptr, nullptr, nullptr);
  ComPtr<IDXGIFactory2> factory;
  REQUIRE(CreateDXGIFactory1(IID_PPV_ARGS(&factory)) == S_OK);
  const DXGI_SWAP_CHAIN_DESC1 desc{4,
                                   4,
                                   DXGI_FORMAT_R8G8B8A8_UNORM,
                                   FALSE,
                                   {1, 0},
                                   DXGI_USAGE_RENDER_TARGET_OUTPUT | DXGI_USAGE_UNORDERED_ACCESS,
                                   2,
                                   DXGI_SCALING_STRETCH,
                                   DXGI_SWAP_EFFECT_FLIP_SEQUENTIAL};
  {
    ComPtr<IDXGISwapChain1> chain;
    ComPtr<ID3D11Texture2D> back_buffer;
    REQUIRE(factory->CreateSwapChainForHwnd(device.Get(), window, &desc, nullptr, nullptr, &chain) == S_OK);
    REQUIRE(chain->GetBuffer(0, IID_PPV_ARGS(&back_buffer)) == S_OK);
    const Action after_present = drawing([&] { chain->Present(0, 0); })();

    const Action as_target = with_targets()({rtv(back_buffer)});
    as_target();
    CHECK_RULE(Id::DEVICE_DRAW_RENDERTARGETVIEW_NOT_SET_DUE_TO_FLIP_PRESENT, after_present, as_target);

    set_targets({});
    set_ps(slots::ps_writes_u0);
    const Action as_uav = drawing([&] { set_uav(0, uav(back_buffer)); })();
    as_uav();
    CHECK_RULE(Id::DEVICE_UNORDEREDACCESSVIEW_NOT_SET_DUE_TO_FLIP_PRESENT, after_present, as_uav);
    context->ClearState();
  }
  DestroyWindow(window);
}

}  // namespace
}  // namespace d3dsan::test
