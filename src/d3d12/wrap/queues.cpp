// Submission, fences and swap chains.
#include "d3d12/rules/submission.h"
#include "d3d12/wrap/in_flight.h"
#include "d3d12/wrap/records.h"
#include "dxgi/model/swap_chain.h"

namespace d3dsan::d3d12 {
namespace {

/// The presents after which one without a waitable object has waited for a frame: its own, and DXGI's latency of 3.
constexpr std::size_t default_frame_latency = 4;

struct ChainOnQueue : Attachment {
  explicit ChainOnQueue(CommandQueue& queue)
      : queue(&queue), presenter(std::make_shared<Presenter>(Presenter{queue.progress})) {}

  Ref<CommandQueue> queue;
  std::shared_ptr<Presenter> presenter;

  /// The records of its buffers outlive it.
  void before_last_release(Object& /*chain*/) override {
    std::scoped_lock lock(timeline().mutex);
    forget_writes();
  }
  void forget_writes() {
    std::erase_if(queue->written_chains,
                  [&](const std::weak_ptr<Presenter>& each) { return each.lock() == presenter; });
  }
};

Timeline::Run batch_runner(Call& call) {
  return [&call](CommandQueue& queue, const Batch& batch) { run_batch(queue, batch, call); };
}

void enqueue_fence_step(Call& call, In& fence, UINT64 value, bool waits) {
  if (!fence.required(call)) return;
  std::scoped_lock lock(timeline().mutex);
  timeline().enqueue(call.object<CommandQueue>(), {.fence = fence.get<Fence>(), .value = value, .waits = waits},
                     batch_runner(call));
}

void join_chain_to_queue(const In& device, const Out& chain) {
  if (auto* queue = dynamic_cast<CommandQueue*>(device.get()); queue && chain.get())
    chain.get()->attach<ChainOnQueue>(*queue);
}

void read_current_buffer(const Call& call, ChainOnQueue& chain) {
  if (const auto real = query<IDXGISwapChain3>(call.real<IUnknown>()))
    chain.presenter->current_buffer = real->GetCurrentBackBufferIndex();
}

}  // namespace

D3DSAN_BEFORE("ID3D12CommandQueue::ExecuteCommandLists")
void submit_lists(Call& call, UINT /*count*/, InArray& lists) {
  auto& queue = call.object<CommandQueue>();
  std::scoped_lock lock(timeline().mutex);
  release_finished_objects();
  Batch batch;
  for (UINT index = 0; index < lists.size(); ++index) {
    auto& list = *lists.get<CommandList>(index);
    if (!check_submission(queue, list, call)) return call.drop();
    if (list.open) return;  // the runtime runs none of them, and removes the device
    batch.lists.emplace_back(&list);
    batch.recordings.push_back(list.recording);
  }
  ++queue.progress->submitted;
  for (const std::shared_ptr<Recording>& recording : batch.recordings) note_submission(queue, *recording);
  timeline().enqueue(queue, {std::move(batch)}, batch_runner(call));
}

// Before the runtime's, so that no thread can see the value before the timeline knows of the signal.
D3DSAN_BEFORE("ID3D12CommandQueue::Signal")
void record_queue_signal(Call& call, In& fence, UINT64 value) { enqueue_fence_step(call, fence, value, false); }

D3DSAN_BEFORE("ID3D12CommandQueue::Wait")
void record_queue_wait(Call& call, In& fence, UINT64 value) { enqueue_fence_step(call, fence, value, true); }

D3DSAN_BEFORE("ID3D12Fence::Signal")
void record_cpu_signal(Call& call, UINT64 value) {
  std::scoped_lock lock(timeline().mutex);
  timeline().signal_from_cpu(call.object<Fence>(), value, batch_runner(call));
}

D3DSAN_BEFORE("ID3D12Fence::SetEventOnCompletion")
void record_fence_event(Call& call) { call.object<Fence>().has_had_event = true; }

D3DSAN_BEFORE("ID3D12Device1::SetEventOnMultipleFenceCompletion")
void record_event_on_fences(Call& /*call*/, InArray& fences) {
  for (UINT index = 0; index < fences.size(); ++index) fences.get<Fence>(index)->has_had_event = true;
}

D3DSAN_AFTER("IDXGIFactory::CreateSwapChain")
void record_chain(Call& /*call*/, In& device, const void* /*desc*/, Out& chain) { join_chain_to_queue(device, chain); }

D3DSAN_AFTER("IDXGIFactory2::CreateSwapChainForHwnd")
void record_window_chain(Call& /*call*/, In& device, HWND /*window*/, const void* /*desc*/, const void* /*fullscreen*/,
                         In& /*output*/, Out& chain) {
  join_chain_to_queue(device, chain);
}

D3DSAN_AFTER("IDXGIFactory2::CreateSwapChainForCoreWindow")
void record_core_window_chain(Call& /*call*/, In& device, const void* /*window*/, const void* /*desc*/, In& /*output*/,
                              Out& chain) {
  join_chain_to_queue(device, chain);
}

D3DSAN_AFTER("IDXGIFactory2::CreateSwapChainForComposition")
void record_composition_chain(Call& /*call*/, In& device, const void* /*desc*/, In& /*output*/, Out& chain) {
  join_chain_to_queue(device, chain);
}

D3DSAN_AFTER("IDXGISwapChain::GetBuffer")
void record_back_buffer(Call& call, UINT index, REFIID /*iid*/, Out& result) {
  const auto* chain = call.object().find<ChainOnQueue>();
  auto* buffer = dynamic_cast<Resource*>(result.get());
  if (!chain || !buffer) return;
  std::scoped_lock lock(timeline().mutex);
  if (!std::exchange(buffer->presenter, chain->presenter)) buffer->tracked = true;
  buffer->buffer_index = index;
}

D3DSAN_BEFORE("IDXGISwapChain::Present", "IDXGISwapChain1::Present1")
void check_present(Call& call, UINT /*sync_interval*/, UINT flags) {
  const auto* chain = call.object().find<ChainOnQueue>();
  if (!chain || (flags & DXGI_PRESENT_TEST) != 0) return;
  std::scoped_lock lock(timeline().mutex);
  if (!chain->presenter->queue || !chain->queue->held_back.empty()) return;
  for (const Ref<Object>& each : call.object<dxgi::SwapChain>().buffers())
    if (auto* buffer = dynamic_cast<Resource*>(each.get());
        buffer && buffer->buffer_index == chain->presenter->current_buffer)
      check_presented_state(*buffer, call);
}

D3DSAN_AFTER("IDXGISwapChain::Present", "IDXGISwapChain1::Present1")
void record_present(Call& call, UINT /*sync_interval*/, UINT flags) {
  auto* chain = call.object().find<ChainOnQueue>();
  if (!chain || !call.succeeded() || (flags & DXGI_PRESENT_TEST) != 0) return;
  std::scoped_lock lock(timeline().mutex);
  read_current_buffer(call, *chain);
  chain->forget_writes();
  const bool waitable = call.object<dxgi::SwapChain>().has_flag(DXGI_SWAP_CHAIN_FLAG_FRAME_LATENCY_WAITABLE_OBJECT);
  Timeline::present(*chain->queue, waitable ? 1 : default_frame_latency);
}

D3DSAN_BEFORE("IDXGISwapChain::ResizeBuffers", "IDXGISwapChain3::ResizeBuffers1")
void check_resize_in_flight(Call& call) {
  if (!call.object().find<ChainOnQueue>()) return;
  std::scoped_lock lock(timeline().mutex);
  for (const Ref<Object>& each : call.object<dxgi::SwapChain>().buffers())
    if (auto* buffer = dynamic_cast<Resource*>(each.get()); buffer && timeline().unfinished(buffer->last_use))
      return call(Id::D3D12_OBJECT_DELETED_WHILE_STILL_IN_USE,
                  "The resize destroys {}, but no fence shows that the GPU has finished the work that uses it.",
                  *buffer);
}

D3DSAN_AFTER("IDXGISwapChain::ResizeBuffers", "IDXGISwapChain3::ResizeBuffers1")
void record_resized_chain(Call& call) {
  auto* chain = call.object().find<ChainOnQueue>();
  if (!chain || !call.succeeded()) return;
  std::scoped_lock lock(timeline().mutex);
  read_current_buffer(call, *chain);
  if (std::string_view(call.name().text).ends_with('1')) chain->presenter->queue = nullptr;
}

D3DSAN_INSTEAD("ID3D12DebugCommandQueue::AssertResourceState")
BOOL assert_queue_state(Call& call, In& given, UINT subresource, UINT states) {
  auto* resource = given.required<Resource>(call);
  if (!resource) return FALSE;
  if (subresource != all_subresources && subresource >= resource->whole.count())
    return refuse(call, Id::D3D12_RESOURCE_BARRIER_INVALID_SUBRESOURCE, "Subresource is {}, but {} has {}.",
                  subresource, *resource, resource->whole.count());
  std::scoped_lock lock(timeline().mutex);
  if (!call.object<CommandQueue>().held_back.empty()) return TRUE;
  return is_in_state(*resource, subresource == all_subresources ? resource->whole : resource->whole.one(subresource),
                     states) ||
         refuse(call, Id::D3D12_INVALID_SUBRESOURCE_STATE, "The program asserts that {}{} is in {}, and it is not.",
                SubresourceOf{subresource}, *resource, StateName{states});
}

}  // namespace d3dsan::d3d12
