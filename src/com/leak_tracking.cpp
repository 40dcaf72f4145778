#include "com/leak_tracking.h"

namespace d3dsan {
namespace {

struct LeakExemption : Attachment {};

thread_local bool leak_tracking_on = true;
/// Spares each new object the thread_local, which costs MinGW several calls.
std::atomic<bool> any_thread_turned_it_off = false;

}  // namespace

bool thread_tracks_leaks() { return !any_thread_turned_it_off || leak_tracking_on; }

void set_thread_tracks_leaks(bool on) {
  leak_tracking_on = on;
  if (!on) any_thread_turned_it_off = true;
}

void exempt_from_leak_reports(Object& object) { object.attach<LeakExemption>(); }

bool is_exempt_from_leak_reports(const Object& object) { return object.find<LeakExemption>() != nullptr; }

}  // namespace d3dsan
