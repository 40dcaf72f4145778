#include "fixture.h"
#include "support/windows/dxgi_source.h"

namespace d3dsan::test {
namespace {

struct Offers : Aids {
  using Resources = std::vector<ComPtr<ID3D11Resource>>;
  DxgiSource dxgi_messages;
  ComPtr<IDXGIDevice4> dxgi = as<IDXGIDevice4>(device);

  static std::vector<IDXGIResource*> pointers(const Resources& resources) {
    std::vector<IDXGIResource*> result;
    for (const auto& resource : resources) result.push_back(as<IDXGIResource>(resource).Get());
    return result;
  }
  HRESULT offer(const Resources& resources, UINT priority = 2) const {
    return dxgi->OfferResources(resources.size(), pointers(resources).data(),
                                static_cast<DXGI_OFFER_RESOURCE_PRIORITY>(priority));
  }
  std::vector<BOOL> reclaim(const Resources& resources) const {
    std::vector<BOOL> discarded(resources.size(), 7);
    dxgi->ReclaimResources(resources.size(), pointers(resources).data(), discarded.data());
    return discarded;
  }
};

TEST_CASE_FIXTURE(Offers, "the mask at the time of the offer decides what is discarded") {
  const auto kept = texture(D3D11_BIND_SHADER_RESOURCE);
  const auto never = texture(D3D11_BIND_SHADER_RESOURCE);
  const auto lost = texture(D3D11_BIND_RENDER_TARGET);
  const auto lost_bytes = buffer(16, D3D11_BIND_CONSTANT_BUFFER);
  CHECK_SILENT([&] {
    CHECK(offer({kept}) == S_OK);
    debug->SetFeatureMask(0x8);
    CHECK(offer({lost, lost_bytes}) == S_OK);
    debug->SetFeatureMask(0x10);
    CHECK(offer({never}) == S_OK);
    CHECK(reclaim({kept, lost, never, lost_bytes}) == std::vector<BOOL>{FALSE, TRUE, FALSE, TRUE});
  });
  CHECK(changed(kept) == none);
  CHECK(changed(never) == none);
  CHECK(changed(lost) == all);
  CHECK(changed(lost_bytes) == "####");
}

TEST_CASE_FIXTURE(Offers, "the newer pair reports results, and does not mix with the older") {
  const Resources resources{texture(D3D11_BIND_SHADER_RESOURCE), texture(D3D11_BIND_SHADER_RESOURCE)};
  debug->SetFeatureMask(0x8);
  REQUIRE(dxgi->OfferResources1(2, pointers(resources).data(), DXGI_OFFER_RESOURCE_PRIORITY_LOW,
                                DXGI_OFFER_RESOURCE_FLAG_ALLOW_DECOMMIT) == S_OK);
  DXGI_RECLAIM_RESOURCE_RESULTS results[2] = {};
  CHECK_RULE(
      Id::D3DSAN_INVALID_RECLAIM, [&] { reclaim(resources); },
      [&] { CHECK(dxgi->ReclaimResources1(2, pointers(resources).data(), results) == S_OK); });
  CHECK(results[1] == DXGI_RECLAIM_RESOURCE_RESULT_DISCARDED);
  CHECK_RAISES(Id::D3DSAN_INVALID_RECLAIM, [&] { CHECK(reclaim(resources) == std::vector<BOOL>{FALSE, FALSE}); });
}

TEST_CASE_FIXTURE(Offers, "a bad offer fails and offers nothing") {
  const auto image = texture(D3D11_BIND_SHADER_RESOURCE);
  const auto fixed = buffer({16, D3D11_USAGE_IMMUTABLE, D3D11_BIND_VERTEX_BUFFER});
  const auto streamed = buffer({16, D3D11_USAGE_DYNAMIC, D3D11_BIND_VERTEX_BUFFER, D3D11_CPU_ACCESS_WRITE});
  CHECK_RAISES(Id::OFFERRESOURCES_INVALIDRESOURCE, [&] { CHECK(offer({image, fixed}) == E_INVALIDARG); });
  CHECK_SILENT([&] { changed(image); });
  CHECK_RULE(
      Id::OFFERRESOURCES_INVALIDPRIORITY, [&] { CHECK(offer({image}, 4) == E_INVALIDARG); },
      [&] { offer({image}, 3); });
  D3D11_MAPPED_SUBRESOURCE mapped;
  REQUIRE(context->Map(streamed.Get(), 0, D3D11_MAP_WRITE_DISCARD, 0, &mapped) == S_OK);
  CHECK_RULE(
      Id::OFFERRESOURCES_INVALIDRESOURCE, [&] { offer({streamed}); },
      [&] {
        context->Unmap(streamed.Get(), 0);
        offer({streamed});
      });
  CHECK_RAISES(Id::OFFERRESOURCES_INACCESSIBLE,
               [&] { CHECK(FAILED(context->Map(streamed.Get(), 0, D3D11_MAP_WRITE_DISCARD, 0, &mapped))); });
}

TEST_CASE_FIXTURE(Offers, "an offer unbinds, and the resource cannot be used until it is reclaimed") {
  const auto image = texture(D3D11_BIND_SHADER_RESOURCE | D3D11_BIND_RENDER_TARGET);
  const auto input = texture(D3D11_BIND_SHADER_RESOURCE);
  const auto other = texture(D3D11_BIND_RENDER_TARGET);
  const std::array targets{rtv(image), rtv(other)};
  const auto view = srv(input);
  context->OMSetRenderTargets(2, targets[0].GetAddressOf(), nullptr);
  context->GSSetShaderResources(5, 1, view.GetAddressOf());
  offer({image, input});
  std::array<ComPtr<ID3D11RenderTargetView>, 2> bound;
  ComPtr<ID3D11ShaderResourceView> bound_view;
  context->OMGetRenderTargets(2, bound[0].GetAddressOf(), nullptr);
  context->GSGetShaderResources(5, 1, &bound_view);
  CHECK((!bound[0] && bound[1] == targets[1] && !bound_view));
  reclaim({image, input});

  const auto recorder = deferred_context();
  ComPtr<ID3D11CommandList> list;
  recorder->CopyResource(other.Get(), input.Get());
  REQUIRE(recorder->FinishCommandList(FALSE, &list) == S_OK);
  const std::vector<Action> uses{
      [&] { context->PSSetShaderResources(0, 1, view.GetAddressOf()); },
      [&] { context->OMSetRenderTargets(1, targets[0].GetAddressOf(), nullptr); },
      [&] { context->ClearRenderTargetView(targets[0].Get(), std::array<float, 4>{}.data()); },
      [&] { context->CopyResource(other.Get(), input.Get()); },
      [&] { context->CopySubresourceRegion(other.Get(), 0, 0, 0, 0, input.Get(), 0, nullptr); },
      [&] { context->UpdateSubresource(input.Get(), 0, nullptr, Texels(16).data(), 16, 0); },
      [&] { context->ExecuteCommandList(list.Get(), FALSE); }};
  for (const Action& use : uses) {
    offer({image, input});
    CHECK_RULE(Id::OFFERRESOURCES_INACCESSIBLE, use, [&] {
      reclaim({image, input});
      use();
    });
  }
}

}  // namespace
}  // namespace d3dsan::test
