#include <set>

#include "fixture.h"
#include "support/windows/dxgi_source.h"
#include "support/windows/spy.h"

namespace d3dsan::test {
namespace {

constexpr UINT colour_binds = D3D11_BIND_RENDER_TARGET | D3D11_BIND_SHADER_RESOURCE | D3D11_BIND_UNORDERED_ACCESS;
constexpr D3D11_RECT two_rectangles[] = {{-5, 0, 2, 1}, {3, 2, 99, 4}};
constexpr const char* two_rectangles_marks = "##.........#...#";

TEST_CASE_FIXTURE(Aids, "a discard fills each kind of view with one colour, unless the mask has 0x40") {
  using MakeView = std::function<ComPtr<ID3D11View>(const ComPtr<ID3D11Texture2D>&)>;
  std::set<std::uint32_t> colours;
  for (const MakeView& view_of :
       std::vector<MakeView>{[&](auto& image) { return rtv(image); }, [&](auto& image) { return srv(image); },
                             [&](auto& image) { return uav(image); }}) {
    for (const DXGI_FORMAT format : {DXGI_FORMAT_R8G8B8A8_UNORM, DXGI_FORMAT_R32_UINT, DXGI_FORMAT_R16G16_FLOAT}) {
      const auto image = texture(colour_binds, format);
      debug->SetFeatureMask(0x40);
      context1->DiscardView1(view_of(image).Get(), two_rectangles, 2);
      debug->SetFeatureMask(0);
      CHECK(changed(image) == none);
      CHECK_SILENT([&] { context1->DiscardView1(view_of(image).Get(), two_rectangles, 2); });
      CHECK(changed(image) == two_rectangles_marks);
      context1->DiscardView(view_of(image).Get());
      const Texels texels = pixels(image);
      CHECK(texels == Texels(16, texels[0]));
      CHECK(colours.insert(texels[0]).second);
    }
  }
}

TEST_CASE_FIXTURE(Aids, "a discard keeps to the view's subresources") {
  D3D11_TEXTURE2D_DESC desc = texture_desc(D3D11_BIND_SHADER_RESOURCE, DXGI_FORMAT_R8G8B8A8_TYPELESS, 8);
  desc.MipLevels = desc.ArraySize = 2;
  const auto image = texture(desc);
  D3D11_SHADER_RESOURCE_VIEW_DESC view{DXGI_FORMAT_R8G8B8A8_UNORM, D3D11_SRV_DIMENSION_TEXTURE2DARRAY};
  view.Texture2DArray = {1, 1, 1, 1};
  context1->DiscardView(srv(image, &view).Get());
  CHECK(changed(image, 3) == all);
  CHECK(changed(image, 1) == none);
  CHECK(changed(image, 2) == std::string(64, '.'));
  context1->DiscardResource(image.Get());
  CHECK(changed(image, 0) == std::string(64, '#'));
  CHECK(changed(image, 1) == all);
}

TEST_CASE_FIXTURE(Aids, "a compressed texture is filled down to its smallest mip") {
  D3D11_TEXTURE2D_DESC desc = texture_desc(D3D11_BIND_SHADER_RESOURCE, DXGI_FORMAT_BC1_UNORM, 8);
  desc.MipLevels = 4;
  const auto image = texture(desc);
  context1->DiscardView(srv(image).Get());
  desc = {8, 8, 4, 1, desc.Format, {1, 0}, D3D11_USAGE_STAGING, 0, D3D11_CPU_ACCESS_READ};
  const auto staging = texture(desc);
  context->CopyResource(staging.Get(), image.Get());
  for (UINT mip = 0; mip < 4; ++mip) {
    D3D11_MAPPED_SUBRESOURCE mapped;
    REQUIRE(context->Map(staging.Get(), mip, D3D11_MAP_READ, 0, &mapped) == S_OK);
    CHECK(marks(Texels(static_cast<std::uint32_t*>(mapped.pData), static_cast<std::uint32_t*>(mapped.pData) + 2)) ==
          "#.");
    context->Unmap(staging.Get(), mip);
  }
}

TEST_CASE_FIXTURE(Aids, "a discard keeps to a buffer view's elements, and spares what is written after it") {
  D3D11_SHADER_RESOURCE_VIEW_DESC view{DXGI_FORMAT_R32G32_FLOAT, D3D11_SRV_DIMENSION_BUFFER};
  view.Buffer.FirstElement = 1;
  view.Buffer.NumElements = 2;
  for (const auto& bytes : {buffer(32, D3D11_BIND_SHADER_RESOURCE),
                            buffer({32, D3D11_USAGE_DYNAMIC, D3D11_BIND_SHADER_RESOURCE, D3D11_CPU_ACCESS_WRITE})}) {
    context1->DiscardView(srv(bytes, &view).Get());
    CHECK(changed(bytes) == "..####..");
  }

  const auto vertices = buffer({32, D3D11_USAGE_DYNAMIC, D3D11_BIND_VERTEX_BUFFER, D3D11_CPU_ACCESS_WRITE});
  context1->DiscardResource(vertices.Get());
  D3D11_MAPPED_SUBRESOURCE mapped;
  REQUIRE(context->Map(vertices.Get(), 0, D3D11_MAP_WRITE_NO_OVERWRITE, 0, &mapped) == S_OK);
  std::fill_n(static_cast<char*>(mapped.pData), 8, 0);
  context->Unmap(vertices.Get(), 0);
  CHECK(changed(vertices) == "..######");
}

TEST_CASE_FIXTURE(Aids, "depth and multisampled rectangles are drawn without a trace") {
  const auto depth = texture(D3D11_BIND_DEPTH_STENCIL, DXGI_FORMAT_D32_FLOAT);
  const auto depth_view = dsv(depth);
  context->ClearDepthStencilView(depth_view.Get(), D3D11_CLEAR_DEPTH, 0, 0);
  const auto bound = rtv(texture(D3D11_BIND_RENDER_TARGET));
  context->OMSetRenderTargets(1, bound.GetAddressOf(), nullptr);
  const D3D11_QUERY_DESC occlusion{D3D11_QUERY_OCCLUSION};
  ComPtr<ID3D11Query> query;
  REQUIRE(device->CreateQuery(&occlusion, &query) == S_OK);
  const auto references = [&] { return device->AddRef(), device->Release(); };
  const ULONG references_before = references();

  context->Begin(query.Get());
  CHECK(messages_of([&] { context1->DiscardView1(depth_view.Get(), two_rectangles, 2); }).empty());
  context->End(query.Get());
  UINT64 samples = 1;
  while (context->GetData(query.Get(), &samples, sizeof samples, 0) == S_FALSE) Sleep(1);
  CHECK(samples == 0);
  CHECK(references() == references_before);
  ComPtr<ID3D11RenderTargetView> still_bound;
  context->OMGetRenderTargets(1, &still_bound, nullptr);
  CHECK(still_bound == bound);
  CHECK(changed(depth) == two_rectangles_marks);
  context1->DiscardResource(depth.Get());
  CHECK(changed(depth) == all);

  D3D11_TEXTURE2D_DESC desc = texture_desc(D3D11_BIND_RENDER_TARGET);
  desc.SampleDesc.Count = 4;
  const auto sampled = texture(desc);
  const auto resolved = texture(D3D11_BIND_RENDER_TARGET);
  context->ClearRenderTargetView(rtv(sampled).Get(), std::array<float, 4>{}.data());
  context1->DiscardView1(rtv(sampled).Get(), two_rectangles, 2);
  context->ResolveSubresource(resolved.Get(), 0, sampled.Get(), 0, desc.Format);
  CHECK(changed(resolved) == two_rectangles_marks);
}

TEST_CASE_FIXTURE(Aids, "a deferred discard fills when its list runs") {
  const auto image = texture(D3D11_BIND_SHADER_RESOURCE);
  const auto recorder = as<ID3D11DeviceContext1>(deferred_context());
  recorder->DiscardResource(image.Get());
  ComPtr<ID3D11CommandList> list;
  REQUIRE(recorder->FinishCommandList(FALSE, &list) == S_OK);
  CHECK(changed(image) == none);
  context->ExecuteCommandList(list.Get(), FALSE);
  CHECK(changed(image) == all);
}

TEST_CASE_FIXTURE(Aids, "an immutable resource cannot be discarded") {
  D3D11_TEXTURE2D_DESC desc = texture_desc(D3D11_BIND_SHADER_RESOURCE);
  const auto plain = texture(desc);
  desc.Usage = D3D11_USAGE_IMMUTABLE;
  const auto fixed = texture(desc);
  CHECK_RULE(
      Id::DEVICE_DISCARDVIEW_INVALIDVIEW, [&] { context1->DiscardView(srv(fixed).Get()); },
      [&] { context1->DiscardView(srv(plain).Get()); });
  CHECK_RAISES(Id::DEVICE_DISCARDVIEW_INVALIDVIEW, [&] { context1->DiscardResource(fixed.Get()); });
  CHECK(changed(fixed) == none);
}

TEST_CASE_FIXTURE(Aids, "Present1 reaches the runtime without its rectangles, unless the mask has 0x40") {
  const Window window;
  const auto chain = as<IDXGISwapChain1>(swap_chain(window.handle, DXGI_SWAP_EFFECT_FLIP_SEQUENTIAL));
  REQUIRE(SUCCEEDED(chain->Present(0, 0)));
  std::vector<UINT> counts;
  constexpr unsigned present1_slot = 22;
  const Spy<HRESULT(UINT, UINT, const DXGI_PRESENT_PARAMETERS*)> spy(
      chain.Get(), present1_slot, [&](const auto& original, UINT interval, UINT flags, const auto* parameters) {
        counts.push_back(parameters->DirtyRectsCount);
        return original(interval, flags, parameters);
      });
  RECT dirty{0, 0, 4, 4};
  const DXGI_PRESENT_PARAMETERS parameters{1, &dirty};
  for (const UINT mask : {0, 0x40}) {
    debug->SetFeatureMask(mask);
    CHECK(SUCCEEDED(chain->Present1(0, 0, &parameters)));
  }
  CHECK(counts == std::vector<UINT>{0, 1});
}

}  // namespace
}  // namespace d3dsan::test
