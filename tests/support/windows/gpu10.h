// The fixture of the Direct3D 10 tests, with short ways to make correct objects.
#pragma once

#include <cstdint>
#include <span>

#include "support/windows/info_queue_source.h"

namespace d3dsan::test {

/// Null if the runtime cannot make one.
ComPtr<ID3D10Device> create_device10(UINT flags = 0);

D3D10_TEXTURE2D_DESC texture_desc10(UINT bind_flags, DXGI_FORMAT format = DXGI_FORMAT_R8G8B8A8_UNORM, UINT size = 4);

class Gpu10 {
 public:
  /// On a device that the test cases share, since making one is slow. Its state is cleared after each.
  Gpu10();
  explicit Gpu10(const ComPtr<ID3D10Device>& own_device);
  ~Gpu10();

  /// Calls one of the device's Create methods, and fails the test case if the runtime refuses:
  ///
  ///     make<ID3D10Query>(&ID3D10Device::CreateQuery, &desc)
  template <class Made, class Create, class... Args>
  ComPtr<Made> make(Create create, Args... args) const {
    ComPtr<Made> made;
    REQUIRE((device.Get()->*create)(args..., made.GetAddressOf()) == S_OK);
    return made;
  }

  /// What these make holds zeros, where it can take data and is given none.
  ComPtr<ID3D10Buffer> buffer(const D3D10_BUFFER_DESC& desc, const void* data = nullptr) const;
  ComPtr<ID3D10Buffer> buffer(UINT bytes, UINT bind_flags, const void* data = nullptr) const;
  ComPtr<ID3D10Texture2D> texture(const D3D10_TEXTURE2D_DESC& desc) const;
  ComPtr<ID3D10Texture2D> texture(UINT bind_flags, DXGI_FORMAT format = DXGI_FORMAT_R8G8B8A8_UNORM,
                                  UINT size = 4) const;
  ComPtr<ID3D10ShaderResourceView> srv(const ComPtr<ID3D10Resource>& resource,
                                       const D3D10_SHADER_RESOURCE_VIEW_DESC* desc = nullptr) const;
  ComPtr<ID3D10RenderTargetView> rtv(const ComPtr<ID3D10Resource>& resource,
                                     const D3D10_RENDER_TARGET_VIEW_DESC* desc = nullptr) const;
  ComPtr<ID3D10DepthStencilView> dsv(const ComPtr<ID3D10Resource>& resource,
                                     const D3D10_DEPTH_STENCIL_VIEW_DESC* desc = nullptr) const;

  using Bytecode = std::span<const std::uint8_t>;
  ComPtr<ID3D10VertexShader> vertex_shader(Bytecode code) const;
  ComPtr<ID3D10GeometryShader> geometry_shader(Bytecode code) const;
  ComPtr<ID3D10PixelShader> pixel_shader(Bytecode code) const;

  ComPtr<ID3D10Device> device;

 private:
  InfoQueueSource messages_;
};

}  // namespace d3dsan::test
