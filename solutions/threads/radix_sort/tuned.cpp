// radix_sort, tuned. The solution reads the keys twice for each digit, and scatters them one by one
// over all of memory. A GPU and a CPU need different methods, so there are two sorts here.
#include "radix_sort.hpp"
#include "tuned/workspace.hpp"
#include "tuned_cpu.hpp"
#include "tuned_gpu.hpp"

void lab::radix_sort(Kokkos::View<int*> keys) {
  namespace tuned = lockstep::tuned;
  namespace warp = lockstep::warp;
  std::size_t const n = keys.extent(0);
  if (n == 0) return;
  auto const spare = tuned::workspace<detail::Bucket, int>("radix_sort::spare", n);
  if (warp::on_gpu) {
    detail::sort_on_gpu(keys, spare.data());
  } else {
    detail::sort_on_cpu({keys.data(), n}, spare.data());
  }
}
