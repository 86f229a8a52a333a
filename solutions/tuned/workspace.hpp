// Temporary memory for a function that is called again and again.
#pragma once

#include <Kokkos_Core.hpp>
#include <cstddef>
#include <string>

#include "warp/warp.hpp"

namespace lockstep::tuned {

// A View of `length` elements that hold garbage. `Use` is any type that names what they are for.
//
// Allocating on a GPU takes longer than a small kernel, and freeing waits for the device. So there
// each `Use` keeps the longest View asked for until Kokkos is finalised, and hands out its start.
// Call this from one host thread, for kernels of the default instance. A CPU simply allocates.
template <class Use, class T, class Space = Kokkos::DefaultExecutionSpace::memory_space>
Kokkos::View<T*, Space> workspace(char const* label, std::size_t length) {
  using View = Kokkos::View<T*, Space>;
  auto const allocate = [&] {
    return View(Kokkos::view_alloc(Kokkos::WithoutInitializing, std::string(label)), length);
  };
  if (!warp::on_gpu || length == 0) return allocate();

  static View kept;
  if (kept.extent(0) < length) {
    if (kept.extent(0) == 0) Kokkos::push_finalize_hook([] { kept = View(); });
    Kokkos::fence();  // An earlier kernel may still be using it.
    kept = View();    // Freed first, so that the two need not fit together.
    kept = allocate();
  }
  return Kokkos::subview(kept, Kokkos::pair<std::size_t, std::size_t>(0, length));
}

}  // namespace lockstep::tuned
