#pragma once

#include "sdk/missing_dxgi.h"
#include "support/windows/info_queue_source.h"

namespace d3dsan::test {

/// DXGIGetDebugInterface1, which MinGW's import library lacks.
HRESULT get_dxgi_debug_interface(REFIID iid, void** result, UINT flags = 0);

/// IDXGIInfoQueue, IDXGIDebug or IDXGIDebug1.
template <class Wanted>
ComPtr<Wanted> dxgi_debug_interface() {
  ComPtr<Wanted> result;
  REQUIRE(get_dxgi_debug_interface(__uuidof(Wanted), reinterpret_cast<void**>(result.GetAddressOf())) == S_OK);
  return result;
}

struct ProducedMessage {
  GUID producer;
  Tag tag;
  std::string text;
};

/// Leaves them stored.
std::vector<ProducedMessage> read_messages(const ComPtr<IDXGIInfoQueue>& queue, const GUID& producer);

/// Lets the rule checks read one producer's messages, INFO included.
class DxgiSource : public MessageSource {
 public:
  explicit DxgiSource(const GUID& producer = producers::dxgi, Api api = Api::Dxgi);
  ~DxgiSource() override;

  std::vector<Seen> take() override;
  /// Until the source goes.
  void deny(Id id);

  const ComPtr<IDXGIInfoQueue> queue;

 private:
  GUID producer_;
  Api api_;
};

/// A hidden window without a frame.
class Window {
 public:
  explicit Window(int size = 16, HWND parent = nullptr);
  ~Window();
  Window(const Window&) = delete;
  Window& operator=(const Window&) = delete;

  HWND handle;
};

}  // namespace d3dsan::test
