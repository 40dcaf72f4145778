#pragma once

#include <windows.h>

namespace bench {

/// What the layer and the Windows side of the runtime hold. The driver's memory is not in these heaps.
inline long long heap_bytes() {
  HANDLE heaps[64];
  long long total = 0;
  for (DWORD index = 0, count = GetProcessHeaps(64, heaps); index < count; ++index) {
    HeapLock(heaps[index]);
    for (PROCESS_HEAP_ENTRY entry{}; HeapWalk(heaps[index], &entry);)
      total += (entry.wFlags & PROCESS_HEAP_ENTRY_BUSY) ? entry.cbData : 0;
    HeapUnlock(heaps[index]);
  }
  return total;
}

}  // namespace bench
