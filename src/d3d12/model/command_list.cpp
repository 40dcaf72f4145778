#include "d3d12/model/command_list.h"

namespace d3dsan::d3d12 {

void CommandList::on_destroyed() {
  close(true);
  recording = nullptr;
}

void CommandList::begin(CommandAllocator* allocator, Pipeline* pipeline) {
  if (recording.use_count() == 1) {
    recording->clear();
  } else {
    recording = std::make_shared<Recording>();
  }
  if (allocator) {
    allocator->open_list = this;
    recording->allocator = allocator;
    recording->allocator_resets = allocator->resets;
    recording->use(*allocator);
  }
  open = true;
  close_failed = false;
  open_queries.clear();
  last_located = nullptr;
  clear_state(pipeline);
}

void CommandList::close(bool succeeded) {
  if (!std::exchange(open, false)) return;
  close_failed = !succeeded;
  const Object* self = this;
  if (recording->allocator) recording->allocator->open_list.compare_exchange_strong(self, nullptr);
}

void CommandList::clear_state(Pipeline* pipeline) {
  bound = {.uncertain = is_bundle()};
  set_pipeline(pipeline);
}

void CommandList::set_pipeline(Pipeline* pipeline) {
  if (pipeline == bound.pipeline) return;
  if (pipeline) recording->hold(*pipeline);
  bound.pipeline = pipeline;
  bound.graphics.pipeline_checked = bound.compute.pipeline_checked = false;
  bound.invalidate();
}

void CommandList::set_root_signature(RootArguments& root, const RootSignature* signature) {
  const RootLayout* layout = signature ? signature->layout.get() : nullptr;
  if (layout && root.layout && layout->hash == root.layout->hash) return;
  (&root == &bound.graphics ? graphics_layout_ : compute_layout_) = signature ? signature->layout : nullptr;
  root.has_signature = signature != nullptr;
  root.layout = layout;
  root.set = 0;
  root.dirty = ~std::uint64_t{0};
  root.pipeline_checked = false;
}

}  // namespace d3dsan::d3d12
