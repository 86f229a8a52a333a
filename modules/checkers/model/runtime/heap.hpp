// The blocks from `new` and `malloc` that all the threads of a kernel can reach. On a GPU, those
// are the ones that a kernel allocated. On a CPU, the model follows those that host code allocated.
#pragma once

#include <cstddef>

namespace lockstep::model {

bool is_in_reachable_heap(void const* address, std::size_t size);

}  // namespace lockstep::model
