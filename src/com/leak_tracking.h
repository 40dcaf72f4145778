// Which objects live-object and leak reports leave out.
#pragma once

#include "com/object.h"

namespace d3dsan {

/// IDXGIDebug1's switch for the calling thread. It starts on, and what a thread creates while it is off is exempt.
bool thread_tracks_leaks();
void set_thread_tracks_leaks(bool on);

void exempt_from_leak_reports(Object& object);
bool is_exempt_from_leak_reports(const Object& object);

}  // namespace d3dsan
