// Uses a mapping after Unmap and then, if asked, crashes; or times Map and Unmap on a 64 MiB ring.
#include <d3d11.h>

#include <chrono>
#include <cstdio>
#include <cstring>
#include <string_view>

namespace {

constexpr UINT ring_bytes = 64 << 20;
constexpr UINT step_bytes = 256;

ID3D11DeviceContext* context;
ID3D11Buffer* ring;

char* append(UINT index) {
  D3D11_MAPPED_SUBRESOURCE mapped;
  context->Map(ring, 0, index == 0 ? D3D11_MAP_WRITE_DISCARD : D3D11_MAP_WRITE_NO_OVERWRITE, 0, &mapped);
  char* place = static_cast<char*>(mapped.pData) + index * step_bytes;
  std::memset(place, 1, step_bytes);
  context->Unmap(ring, 0);
  return place;
}

void write_late(char* place) {
  *place = 2;  // late write
}

void copy_late(char* place, std::size_t size) {
  static char copy[step_bytes];
  std::memcpy(copy, place, size);  // late copy
}

void time_ring() {
  constexpr UINT count = 5000;
  append(0);
  const auto start = std::chrono::steady_clock::now();
  for (UINT index = 1; index <= count; ++index) append(index);
  const std::chrono::duration<double, std::micro> time = std::chrono::steady_clock::now() - start;
  std::printf("%.2f microseconds a mapping\n", time.count() / count);
}

}  // namespace

int main(int count, char** arguments) {
  ID3D11Device* device = nullptr;
  const D3D11_BUFFER_DESC desc{ring_bytes, D3D11_USAGE_DYNAMIC, D3D11_BIND_VERTEX_BUFFER, D3D11_CPU_ACCESS_WRITE};
  if (FAILED(D3D11CreateDevice(nullptr, D3D_DRIVER_TYPE_HARDWARE, nullptr, 0, nullptr, 0, D3D11_SDK_VERSION, &device,
                               nullptr, &context)) ||
      FAILED(device->CreateBuffer(&desc, nullptr, &ring)))
    return 2;
  for (int index = 1; index < count; ++index) {
    const std::string_view step = arguments[index];
    if (step == "write") write_late(append(0));
    if (step == "copy") copy_late(append(0), step_bytes);
    if (step == "crash") write_late(nullptr);
    if (step == "time") time_ring();
  }
  ring->Release();
  context->Release();
  device->Release();
}
