// Memory from `new` in a kernel, which CUDA and HIP take from a heap on the device.
#pragma once

#include <cstddef>

namespace lockstep::model {

bool is_in_kernel_heap(void const* address, std::size_t size);

}  // namespace lockstep::model
