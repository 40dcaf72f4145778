// The memory of records. Wine's heap takes longer over one than the runtime does over a whole view.
#pragma once

#include <cstddef>

namespace d3dsan {

void* allocate_record(std::size_t bytes);
/// A small record's memory is kept for the next of its size.
void free_record(void* record, std::size_t bytes);

}  // namespace d3dsan
