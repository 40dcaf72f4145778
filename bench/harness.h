// What the benchmark programs share. Each prints lines of `name<TAB>number`, which tools/bench.py compares.
#pragma once

#include <algorithm>
#include <chrono>
#include <cstdio>
#include <cstdlib>
#include <functional>
#include <map>
#include <string>
#include <vector>

#include "sdk/com_ptr.h"
#include "sdk/d3d11_api.h"

#include <psapi.h>

namespace bench {

using d3dsan::ComPtr;

inline void must(HRESULT result) {
  if (SUCCEEDED(result)) return;
  std::fprintf(stderr, "a call failed with 0x%lx\n", static_cast<unsigned long>(result));
  std::exit(2);
}

inline void print(const std::string& name, double value) {
  std::printf("%s\t%.2f\n", name.c_str(), value);
  std::fflush(stdout);
}

template <class Work>
double nanoseconds(Work&& work) {
  const auto start = std::chrono::steady_clock::now();
  work();
  return std::chrono::duration<double, std::nano>(std::chrono::steady_clock::now() - start).count();
}

/// The lower quartile: the runtime's threads share the cores, which only ever adds time.
inline double typical(std::vector<double> samples) {
  std::sort(samples.begin(), samples.end());
  return samples[samples.size() / 4];
}

inline double resident_bytes() {
  PROCESS_MEMORY_COUNTERS counters{};
  K32GetProcessMemoryInfo(GetCurrentProcess(), &counters, sizeof counters);
  return static_cast<double>(counters.WorkingSetSize);
}

inline ComPtr<ID3D11Device> create_device() {
  ComPtr<ID3D11Device> device;
  must(D3D11CreateDevice(nullptr, D3D_DRIVER_TYPE_HARDWARE, nullptr, 0, nullptr, 0, D3D11_SDK_VERSION, &device, nullptr,
                         nullptr));
  return device;
}

inline void wait_for_gpu(ID3D11Device* device) {
  const D3D11_QUERY_DESC desc{D3D11_QUERY_EVENT};
  ComPtr<ID3D11Query> event;
  ComPtr<ID3D11DeviceContext> context;
  must(device->CreateQuery(&desc, &event));
  device->GetImmediateContext(&context);
  context->End(event.Get());
  while (context->GetData(event.Get(), nullptr, 0, 0) == S_FALSE) SwitchToThread();
}

/// Prints the nanoseconds an operation takes on the calling thread, and until the GPU has finished its frame.
inline void time_frames(const std::string& name, ID3D11Device* device, int operations,
                        const std::function<void()>& frame) {
  constexpr int warm_up_frames = 3;
  constexpr std::size_t least_frames = 12;
  constexpr double least_nanoseconds = 5e8;
  std::vector<double> calling;
  std::vector<double> whole;
  double spent = 0;
  for (int index = -warm_up_frames; calling.size() < least_frames || spent < least_nanoseconds; ++index) {
    const double recording = nanoseconds(frame);
    const double total = recording + nanoseconds([&] { wait_for_gpu(device); });
    if (index < 0) continue;
    calling.push_back(recording / operations);
    whole.push_back(total / operations);
    spent += total;
  }
  print(name + ", calling thread", typical(calling));
  print(name + ", whole frame", typical(whole));
}

/// Runs the workloads that the arguments name, or all.
inline int run(int count, char** arguments,
               const std::vector<std::pair<std::string, std::function<void()>>>& workloads) {
  for (const auto& [name, workload] : workloads)
    if (count == 1 || std::find(arguments + 1, arguments + count, name) != arguments + count) workload();
  return 0;
}

}  // namespace bench
