// compact: keeps the positive half of an array of floats, against std::copy_if on oneTBB or CUB.
#include "compact.hpp"

#include "harness/comparison.hpp"
#include "kernels/cub_peer.hpp"

#ifdef KOKKOS_ENABLE_CUDA
#include <cub/device/device_select.cuh>
#else
#include "kernels/tbb_peer.hpp"
#endif

namespace lockstep::bench::compact_kernel {
namespace {

using Floats = Kokkos::View<float*>;

struct IsPositive {
  KOKKOS_FUNCTION bool operator()(float value) const { return value > 0; }
};

#ifdef KOKKOS_ENABLE_CUDA

// Like ours, it hands the count to the host, and by the same quickest way. It runs on Kokkos's
// stream, which from Kokkos 4 on is not CUDA's default one, so that the fence waits for it.
std::vector<PeerSetting> peers(Floats in, Floats out, Index* kept) {
  Kokkos::View<int, Kokkos::SharedHostPinnedSpace> const count("count");
  auto setting = cub_setting("Select::If", [=](void* workspace, std::size_t& bytes) {
    return cub::DeviceSelect::If(workspace, bytes, in.data(), out.data(), count.data(),
                                 in.extent_int(0), IsPositive{}, Kokkos::Cuda().cuda_stream());
  });
  setting.run = [=, select = setting.run] {
    select();
    Kokkos::DefaultExecutionSpace().fence();
    *kept = count();
  };
  return {setting};
}

#else

std::vector<PeerSetting> peers(Floats in, Floats out, Index* kept) {
  return parallel_policy_settings([=](auto const& policy) {
    *kept = std::copy_if(policy, in.data(), in.data() + in.size(), out.data(), IsPositive{}) -
            out.data();
  });
}

#endif

void draw(Floats in, Floats out, std::uint64_t seed) {
  Kokkos::parallel_for(
      "compact::draw", Range(0, in.extent(0)), KOKKOS_LAMBDA(Index i) {
        in(i) = static_cast<float>(whole_number(seed, i));
        out(i) = -1;
      });
}

// Finds each kept value's place with a plain scan, and looks there.
bool is_compacted(Floats in, Floats out, Index kept) {
  Kokkos::View<int> const wrong("wrong");
  Index expected = 0;
  Kokkos::parallel_scan(
      "compact::check", Range(0, in.extent(0)),
      KOKKOS_LAMBDA(Index i, Index & place, bool is_final) {
        // Arithmetic, because a branch on the data would make this slower than what it checks.
        int const keeps = static_cast<int>(in(i) > 0);
        if (is_final && keeps * static_cast<int>(out(place) != in(i)) != 0) {
          Kokkos::atomic_store(&wrong(), 1);
        }
        place += keeps;
      },
      expected);
  int any_wrong = 0;
  Kokkos::deep_copy(any_wrong, wrong);
  return kept == expected && any_wrong == 0;
}

void compare_compact(Index size) {
  Index const n = size > 0 ? size : 2 * beyond_the_caches();
  double const input_bytes = sizeof(float) * static_cast<double>(n);
  require_memory(2.26 * input_bytes);  // std::copy_if keeps a byte for each element.
  if (on_gpu) require_int_size(n);
  auto const in = allocate<float>("in", n);
  auto const out = allocate<float>("out", n);
  Index kept = 0;
  auto const prepare = [&](std::uint64_t seed) {
    draw(in, out, seed);
    kept = -1;
  };
  compare({.input = "half kept",
           .size = n,
           .roof = Roof::memory,
           .work = 1.5 * input_bytes,
           .least_ratio = on_gpu ? 0.8 : 1.0,
           .flops = 2.0 * static_cast<double>(n),
           .input_bytes = input_bytes,
           .prepare = prepare,
           .is_right = [&] { return is_compacted(in, out, kept); },
           .ours = [&] { kept = lab::keep_positive(in, out); },
           .peer = on_gpu ? "CUB" : "std::copy_if on oneTBB",
           .peer_settings = peers(in, out, &kept)});
}

Kernel const kernel(compare_compact);

}  // namespace
}  // namespace lockstep::bench::compact_kernel
