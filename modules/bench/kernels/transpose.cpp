// transpose: a square matrix of floats, against the fastest plain copy of it.
#include "transpose.hpp"

#include <algorithm>
#include <cstring>

#include "harness/comparison.hpp"
#include "warp/streaming.hpp"

namespace lockstep::bench::transpose_kernel {
namespace {

using Matrix = Kokkos::View<float**, Kokkos::LayoutRight>;

#ifdef KOKKOS_ENABLE_CUDA

__global__ void copy_by_fours(float* __restrict__ to, float const* __restrict__ from, Index n) {
  Index const first = 4 * (Index{blockIdx.x} * blockDim.x + threadIdx.x);
  if (first + 4 <= n) {
    *reinterpret_cast<float4*>(to + first) = *reinterpret_cast<float4 const*>(from + first);
  } else {
    for (Index i = first; i < n; ++i)
      to[i] = from[i];
  }
}

std::vector<PeerSetting> copies(float* to, float const* from, Index n) {
  auto const blocks = static_cast<unsigned>((n - 1) / (4 * 256) + 1);
  return {{"cudaMemcpyAsync",
           [=] { cudaMemcpyAsync(to, from, n * sizeof(float), cudaMemcpyDeviceToDevice); }},
          {"a kernel of 16-byte loads", [=] { copy_by_fours<<<blocks, 256>>>(to, from, n); }}};
}

#else

std::vector<PeerSetting> copies(float* to, float const* from, Index n) {
  Index const threads = Kokkos::DefaultExecutionSpace().concurrency();
  auto const in_shares = [=] {
#pragma omp parallel for schedule(static)
    for (Index thread = 0; thread < threads; ++thread) {
      Index const first = n * thread / threads;
      std::memcpy(to + first, from + first, (n * (thread + 1) / threads - first) * sizeof(float));
    }
  };
  auto const streaming = [=] {
    constexpr Index line = warp::cache_line_bytes / sizeof(float);
#pragma omp parallel
    {
#pragma omp for schedule(dynamic, 8192) nowait
      for (Index k = 0; k < n / line; ++k)
        warp::stream_line(to + k * line, from + k * line);
      warp::finish_streaming();
    }
    std::copy(from + n / line * line, from + n, to + n / line * line);
  };
  return {{"memcpy", in_shares}, {"streaming stores", streaming}};
}

#endif

void draw_matrix(Kokkos::View<float*> in, Kokkos::View<float*> out, std::uint64_t seed) {
  Kokkos::parallel_for(
      "transpose::draw", Range(0, in.extent(0)), KOKKOS_LAMBDA(Index k) {
        in(k) = static_cast<float>(whole_number(seed, k));
        out(k) = 0.5F;  // No right result has a fraction.
      });
}

// Whether out(i, j) holds element i * down + j * across of the input.
bool holds(Kokkos::View<float*> out, Index side, Index down, Index across, std::uint64_t seed) {
  Index wrong = 0;
  Kokkos::parallel_reduce(
      "transpose::check", Range(0, side * side),
      KOKKOS_LAMBDA(Index k, Index & count) {
        Index const drawn = whole_number(seed, k / side * down + k % side * across);
        count += out(k) == static_cast<float>(drawn) ? 0 : 1;
      },
      wrong);
  return wrong == 0;
}

void compare_transpose(Index size) {
  Index const side = side_of_square(size > 0 ? size : (on_gpu ? 1 : 2) * beyond_the_caches());
  Index const n = side * side;
  double const bytes = 2 * sizeof(float) * static_cast<double>(n);
  require_memory(bytes);
  auto const in = allocate<float>("in", n);
  auto const out = allocate<float>("out", n);
  std::uint64_t drawn = 0;
  compare(
      {.input = "square",
       .size = n,
       .roof = Roof::memory,
       .work = bytes,
       .least_ratio = on_gpu ? 0.88 : 0.6,
       .input_bytes = bytes / 2,
       .prepare = [&](std::uint64_t seed) { draw_matrix(in, out, drawn = seed); },
       .is_right = [&] { return holds(out, side, 1, side, drawn); },
       .ours =
           [&] { lab::transpose(Matrix(in.data(), side, side), Matrix(out.data(), side, side)); },
       .peer = on_gpu ? "device copy" : "copy",
       .peer_settings = copies(out.data(), in.data(), n),
       .peer_is_right = [&] { return holds(out, side, side, 1, drawn); }});
}

Kernel const kernel(compare_transpose);

}  // namespace
}  // namespace lockstep::bench::transpose_kernel
