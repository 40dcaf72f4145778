// What the benchmark programs share. Each prints lines of `name<TAB>number`. tools/bench.py runs one bare and one under
// the layer, lets them take turns, and compares the lines.
#pragma once

#include <algorithm>
#include <chrono>
#include <cstdio>
#include <cstdlib>
#include <functional>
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

/// Goes straight on where there is no input, so that a program can also be run by hand.
inline void await_turn() {
  std::puts("turn");
  std::fflush(stdout);
  for (int letter = 0; letter != '\n' && letter != EOF;) letter = std::getchar();
}

/// `once` returns one figure for each name. Each turn prints their medians, but for the first turns, which warm up.
inline void sample(const std::vector<std::string>& names, const std::function<std::vector<double>()>& once) {
  constexpr int warm_up_turns = 2;
  constexpr int turns = 7;
  constexpr std::size_t least_samples = 3;
  constexpr double least_nanoseconds = 2e7;
  for (int turn = -warm_up_turns; turn < turns; ++turn) {
    await_turn();
    std::vector<std::vector<double>> samples;
    for (double spent = 0; samples.size() < least_samples || spent < least_nanoseconds;)
      spent += nanoseconds([&] { samples.push_back(once()); });
    for (std::size_t index = 0; turn >= 0 && index < names.size(); ++index) {
      std::ranges::sort(samples, {}, [&](const std::vector<double>& figures) { return figures[index]; });
      print(names[index], samples[samples.size() / 2][index]);
    }
  }
}

inline void sample(const std::string& name, const std::function<double()>& once) {
  sample(std::vector{name}, [&] { return std::vector{once()}; });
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

/// It sleeps, since polling would take a core from a software rasterizer.
inline void wait_for_gpu(ID3D11Device* device) {
  static HANDLE finished = CreateEventW(nullptr, FALSE, FALSE, nullptr);
  ComPtr<ID3D11DeviceContext> immediate;
  ComPtr<ID3D11DeviceContext3> context;
  device->GetImmediateContext(&immediate);
  must(immediate.As(&context));
  context->Flush1(D3D11_CONTEXT_TYPE_ALL, finished);
  WaitForSingleObject(finished, INFINITE);
}

/// Prints the nanoseconds an operation takes on the calling thread, and until the GPU has finished its frame.
inline void time_frames(const std::string& name, ID3D11Device* device, std::size_t operations,
                        const std::function<void()>& frame) {
  sample({name + ", calling thread", name + ", whole frame"}, [&] {
    const double recording = nanoseconds(frame);
    const double whole = recording + nanoseconds([&] { wait_for_gpu(device); });
    return std::vector{recording / operations, whole / operations};
  });
}

/// Runs the workloads that the arguments name, or all.
inline int run(int count, char** arguments,
               const std::vector<std::pair<std::string, std::function<void()>>>& workloads) {
  for (const auto& [name, workload] : workloads)
    if (count == 1 || std::find(arguments + 1, arguments + count, name) != arguments + count) workload();
  return 0;
}

}  // namespace bench
