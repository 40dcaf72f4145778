#include "api/draws/pipeline.h"

namespace d3dsan::test {
namespace {

TEST_CASE("feature level 9 lacks some draws that level 10 has, and level 10 some dispatches") {
  using Context = ID3D11DeviceContext;
  const auto device9 = create_device(D3D_FEATURE_LEVEL_9_3);
  const auto device10 = create_device(D3D_FEATURE_LEVEL_10_0);
  REQUIRE((device9 && device10));
  const Pipeline level9(device9), level10(device10), level11;
  for (const Pipeline* each : {&level9, &level10}) {
    each->context->IASetIndexBuffer(each->buffer(6, D3D11_BIND_INDEX_BUFFER).Get(), DXGI_FORMAT_R16_UINT, 0);
    each->context->IASetPrimitiveTopology(D3D11_PRIMITIVE_TOPOLOGY_POINTLIST);
  }
  const auto check_only_level_10_has = [&](Id id, auto method, auto... arguments) {
    CHECK_RULE(id, level9.calling(method)(arguments...), level10.calling(method)(arguments...));
  };
  check_only_level_10_has(Id::DRAWINSTANCED_NOT_SUPPORTED, &Context::DrawInstanced, 3, 2, 0, 0);
  check_only_level_10_has(Id::DRAWINDEXED_POINTLIST_UNSUPPORTED, &Context::DrawIndexed, 3, 0, 0);
  check_only_level_10_has(Id::DRAWINDEXED_STARTINDEXLOCATION_MUST_BE_POSITIVE, &Context::DrawIndexed, 0, 0x80000000, 0);

  CHECK_RULE(Id::DEVICE_DISPATCH_UNSUPPORTED, level9.dispatch(), level11.dispatch());
  const auto arguments = level11.buffer({12, D3D11_USAGE_DEFAULT, 0, 0, D3D11_RESOURCE_MISC_DRAWINDIRECT_ARGS});
  CHECK_RULE(Id::DEVICE_DISPATCHINDIRECT_UNSUPPORTED, level10.calling(&Context::DispatchIndirect)(nullptr, 0),
             level11.calling(&Context::DispatchIndirect)(arguments.Get(), 0));
}

}  // namespace
}  // namespace d3dsan::test
