// The fixture of the Direct3D 11 tests, with short ways to make correct objects.
#pragma once

#include <cstdint>
#include <span>

#include "support/windows/info_queue_source.h"

namespace d3dsan::test {

/// Null if the runtime cannot make one.
ComPtr<ID3D11Device> create_device(D3D_FEATURE_LEVEL level = D3D_FEATURE_LEVEL_11_0, UINT flags = 0);

D3D11_TEXTURE2D_DESC texture_desc(UINT bind_flags, DXGI_FORMAT format = DXGI_FORMAT_R8G8B8A8_UNORM, UINT size = 4);

class Gpu {
 public:
  /// On a device that the test cases share, since making one is slow. Its state is cleared after each.
  Gpu();
  explicit Gpu(const ComPtr<ID3D11Device>& own_device);
  ~Gpu();

  /// Each of these fails the test case if the runtime refuses. What they make holds zeros, where it can take data.
  ComPtr<ID3D11Buffer> buffer(const D3D11_BUFFER_DESC& desc, const void* data = nullptr) const;
  ComPtr<ID3D11Buffer> buffer(UINT bytes, UINT bind_flags, const void* data = nullptr) const;
  ComPtr<ID3D11Texture2D> texture(const D3D11_TEXTURE2D_DESC& desc) const;
  ComPtr<ID3D11Texture2D> texture(UINT bind_flags, DXGI_FORMAT format = DXGI_FORMAT_R8G8B8A8_UNORM,
                                  UINT size = 4) const;
  ComPtr<ID3D11ShaderResourceView> srv(const ComPtr<ID3D11Resource>& resource,
                                       const D3D11_SHADER_RESOURCE_VIEW_DESC* desc = nullptr) const;
  ComPtr<ID3D11RenderTargetView> rtv(const ComPtr<ID3D11Resource>& resource,
                                     const D3D11_RENDER_TARGET_VIEW_DESC* desc = nullptr) const;
  ComPtr<ID3D11DepthStencilView> dsv(const ComPtr<ID3D11Resource>& resource,
                                     const D3D11_DEPTH_STENCIL_VIEW_DESC* desc = nullptr) const;
  ComPtr<ID3D11UnorderedAccessView> uav(const ComPtr<ID3D11Resource>& resource,
                                        const D3D11_UNORDERED_ACCESS_VIEW_DESC* desc = nullptr) const;
  ComPtr<ID3D11SamplerState> sampler() const;
  ComPtr<ID3D11DeviceContext> deferred_context() const;

  using Bytecode = std::span<const std::uint8_t>;
  ComPtr<ID3D11VertexShader> vertex_shader(Bytecode code) const;
  ComPtr<ID3D11HullShader> hull_shader(Bytecode code) const;
  ComPtr<ID3D11DomainShader> domain_shader(Bytecode code) const;
  ComPtr<ID3D11GeometryShader> geometry_shader(Bytecode code) const;
  ComPtr<ID3D11PixelShader> pixel_shader(Bytecode code) const;
  ComPtr<ID3D11ComputeShader> compute_shader(Bytecode code) const;

  /// The texels of one subresource, row after row, for formats of 32 bits.
  std::vector<std::uint32_t> pixels(const ComPtr<ID3D11Texture2D>& texture, UINT subresource = 0) const;

  ComPtr<ID3D11Device> device;
  ComPtr<ID3D11DeviceContext> context;

 private:
  InfoQueueSource messages_;
};

}  // namespace d3dsan::test
