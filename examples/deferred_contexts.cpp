// Three threads each record one stripe of a flag into a command list, and the main thread plays them.
#include "deferred_contexts.hlsl.h"
#include "example.h"

using namespace example;

namespace {

struct alignas(16) Stripe {
  float color[4];
  float left, right;
};

struct Job {
  const Gpu& gpu;
  const Canvas& canvas;
  Stripe stripe;
  ComPtr<ID3D11CommandList> commands;
};

/// The device is free-threaded, so each job makes its own objects. The command list keeps them alive.
DWORD WINAPI record(void* argument) {
  Job& job = *static_cast<Job*>(argument);
  const auto context = job.gpu.create<ID3D11DeviceContext>(&ID3D11Device::CreateDeferredContext, 0);
  const auto constants = job.gpu.dynamic_constants(sizeof(Stripe));
  const auto vertex_shader = job.gpu.vertex_shader(shaders::deferred_contexts::vs_stripe);
  const auto pixel_shader = job.gpu.pixel_shader(shaders::deferred_contexts::ps_stripe);

  // A deferred context inherits nothing from the immediate one.
  draw_to(context, Canvas::size, job.canvas.target.Get());
  upload(context, constants.Get(), job.stripe);
  context->IASetPrimitiveTopology(D3D11_PRIMITIVE_TOPOLOGY_TRIANGLESTRIP);
  context->VSSetShader(vertex_shader.Get(), nullptr, 0);
  context->VSSetConstantBuffers(0, 1, constants.GetAddressOf());
  context->PSSetShader(pixel_shader.Get(), nullptr, 0);
  context->PSSetConstantBuffers(0, 1, constants.GetAddressOf());
  context->Draw(4, 0);
  check(context->FinishCommandList(FALSE, &job.commands));
  return 0;
}

}  // namespace

int main() {
  const Gpu gpu;
  const Canvas canvas(gpu);
  Job jobs[] = {{gpu, canvas, {{0, 1, 0, 1}, -1, -0.25F}},
                {gpu, canvas, {{1, 1, 1, 1}, -0.25F, 0.25F}},
                {gpu, canvas, {{1, 0, 0, 1}, 0.25F, 1}}};

  std::vector<HANDLE> threads;
  for (Job& job : jobs) threads.push_back(CreateThread(nullptr, 0, record, &job, 0, nullptr));
  WaitForMultipleObjects(threads.size(), threads.data(), TRUE, INFINITE);
  for (HANDLE thread : threads) CloseHandle(thread);
  for (const Job& job : jobs) gpu.context->ExecuteCommandList(job.commands.Get(), FALSE);

  expect("left stripe", gpu.pixel(canvas.texture, 4, 16), green);
  expect("middle stripe", gpu.pixel(canvas.texture, 16, 16), white);
  expect("right stripe", gpu.pixel(canvas.texture, 28, 16), red);
}
