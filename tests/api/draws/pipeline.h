// A pipeline that draws without a message, for a test to break in one place.
#pragma once

#include "slots.hlsl.h"
#include "stages.hlsl.h"
#include "support/windows/gpu.h"

namespace d3dsan::test {

namespace slots = shaders::slots;
namespace stages = shaders::stages;
using Code = Gpu::Bytecode;

class Pipeline : public Gpu {
 public:
  Pipeline() { prepare(); }
  explicit Pipeline(const ComPtr<ID3D11Device>& own_device) : Gpu(own_device) { prepare(); }
  /// Waits for the GPU, so that a draw which crashes the runtime does so in its own test.
  ~Pipeline();

  void prepare();

  // Empty bytecode unbinds.
  void set_vs(Bytecode code) const;
  void set_hs(Bytecode code) const;
  void set_ds(Bytecode code) const;
  void set_gs(Bytecode code) const;
  void set_ps(Bytecode code) const;
  void set_cs(Bytecode code) const;
  void set_layout(const std::vector<D3D11_INPUT_ELEMENT_DESC>& elements, Bytecode code) const;
  void set_vertices(const ComPtr<ID3D11Buffer>& buffer, UINT stride, UINT offset = 0, UINT slot = 0) const;
  void set_targets(const std::vector<ComPtr<ID3D11RenderTargetView>>& colors,
                   const ComPtr<ID3D11DepthStencilView>& depth = nullptr) const;
  void set_blend(const D3D11_BLEND_DESC& desc) const;

  ComPtr<ID3D11RenderTargetView> color_target(DXGI_FORMAT format = DXGI_FORMAT_R8G8B8A8_UNORM) const;
  ComPtr<ID3D11DepthStencilView> depth_target() const;
  ComPtr<ID3D11Texture2D> multisampled(UINT samples, UINT quality = 0) const;
  ComPtr<ID3D11Buffer> dynamic_buffer(UINT bytes, UINT bind_flags) const;
  /// Of 64 bytes.
  ComPtr<ID3D11Buffer> shader_buffer(UINT misc_flags, UINT stride = 0) const;

  Action draw() const {
    return [this] { context->Draw(3, 0); };
  }
  Action dispatch() const {
    return [this] { context->Dispatch(1, 1, 1); };
  }

  /// Turns `change(arguments...)` into a function from those arguments to an action that makes the change and draws.
  template <class Change>
  auto drawing(Change change) const {
    return followed_by(std::function(change), draw());
  }
  template <class Change>
  auto dispatching(Change change) const {
    return followed_by(std::function(change), dispatch());
  }

  /// A function from arguments to an action that calls a method of the context with them.
  template <class... Parameters>
  auto calling(void (STDMETHODCALLTYPE ID3D11DeviceContext::*method)(Parameters...)) const {
    return [this, method](Parameters... arguments) -> Action {
      return [=, this] { (context.Get()->*method)(arguments...); };
    };
  }

 private:
  template <class... Parameters>
  static auto followed_by(const std::function<void(Parameters...)>& change, const Action& work) {
    return [=](Parameters... arguments) -> Action {
      return [=] {
        change(arguments...);
        work();
      };
    };
  }
};

inline constexpr D3D11_INPUT_ELEMENT_DESC position_element{"POSITION", 0, DXGI_FORMAT_R32G32B32A32_FLOAT};

/// How many messages with an id an action raises.
std::ptrdiff_t count_raised(Id id, const Action& action);

}  // namespace d3dsan::test
