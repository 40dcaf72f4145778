// The parts of the layer that any thread may enter, under ThreadSanitizer.
#include <doctest/doctest.h>

#include <thread>

#include "com/lifetime.h"
#include "com/registry.h"
#include "report/queue.h"

namespace d3dsan {
namespace {

constexpr ObjectType device_type{"Device", "ID3D11Device", Api::D3D11, {}, true};
constexpr ObjectType buffer_type{"Buffer", "ID3D11Buffer", Api::D3D11,
                                 LifetimeIds{Id::CREATE_BUFFER, Id::LIVE_BUFFER, Id::DESTROY_BUFFER}};
constexpr int thread_count = 4;
constexpr int objects_per_thread = 6000;  // together, more than the quarantine holds

struct Note : Attachment {};

void create_use_and_release(Object& device) {
  static constexpr CallName name{"ID3D11Device::Test", Api::D3D11};
  for (int index = 0; index < objects_per_thread; ++index) {
    int runtime_object = 0;
    const FacetPlan plan{&runtime_object, Interface{}, nullptr};
    const Ref<Object> buffer = make_record<Object>(buffer_type, &device);
    buffer->program_references = 1;
    registry().add(buffer, plan, plan);
    announce_creation(*buffer);
    buffer->set_name("shared " + device.name());
    device.set_name(index % 2 ? "odd" : "even");
    device.attach<Note>();
    Reporter report(name, &device, nullptr);
    report(Id::CREATEBUFFER_NULLDESC, "{} of {}", *buffer, device);
    registry().retire(*registry().find(&runtime_object)->object);
  }
}

TEST_CASE("objects are made, named and released while another thread works the queue") {
  const Ref<Object> device = make_record<Object>(device_type, nullptr);
  Queue& queue = device->messages();
  {
    const std::jthread reader([&](const std::stop_token& stop) {
      while (!stop.stop_requested()) {
        queue.change_settings([](QueueSettings& settings) { settings.retrieval.push({}); });
        queue.retrieve(queue.retrievable_count() / 2);
        for (const Ref<Object>& object : registry().live_objects()) object->describe();
        queue.change_settings([](QueueSettings& settings) { settings.retrieval.pop(); });
        queue.clear();
        std::this_thread::sleep_for(std::chrono::milliseconds(1));
      }
    });
    std::vector<std::jthread> creators(thread_count);
    for (std::jthread& creator : creators) creator = std::jthread(create_use_and_release, std::ref(*device));
  }
  CHECK(queue.counts().allowed == thread_count * objects_per_thread);
  CHECK(registry().live_objects().empty());
}

}  // namespace
}  // namespace d3dsan
