#include "harness/triad_peer.hpp"

#include <algorithm>

#include "harness/ranks.hpp"

namespace lockstep::bench {
namespace {

#ifdef KOKKOS_ENABLE_CUDA

__global__ void triad_by_ones(double* __restrict__ a, double const* __restrict__ b,
                              double const* __restrict__ c, Index n) {
  Index const i = Index{blockIdx.x} * blockDim.x + threadIdx.x;
  if (i < n) a[i] = b[i] + Triad::scale * c[i];
}

__global__ void triad_by_twos(double* __restrict__ a, double const* __restrict__ b,
                              double const* __restrict__ c, Index n) {
  Index const pair = Index{blockIdx.x} * blockDim.x + threadIdx.x;
  if (2 * pair + 1 < n) {
    double2 const x = reinterpret_cast<double2 const*>(b)[pair];
    double2 const y = reinterpret_cast<double2 const*>(c)[pair];
    reinterpret_cast<double2*>(a)[pair] = {x.x + Triad::scale * y.x, x.y + Triad::scale * y.y};
  } else if (2 * pair < n) {
    a[n - 1] = b[n - 1] + Triad::scale * c[n - 1];
  }
}

std::vector<PeerSetting> triad_peers(double* a, double const* b, double const* c, Index n) {
  std::vector<PeerSetting> settings;
  for (int const width : {1, 2}) {
    for (int const block : {128, 256, 512, 1024}) {
      auto const kernel = width == 1 ? triad_by_ones : triad_by_twos;
      auto const blocks = static_cast<unsigned>((n - 1) / (width * block) + 1);
      settings.push_back(
          {"blocks of " + std::to_string(block) + ", " + std::to_string(8 * width) + "-byte loads",
           [=] { kernel<<<blocks, block>>>(a, b, c, n); }});
    }
  }
  return settings;
}

#else

std::vector<PeerSetting> triad_peers(double* a, double const* b, double const* c, Index n) {
  auto const fixed_shares = [=] {
#pragma omp parallel for simd schedule(simd : static) aligned(a, b, c : 64)
    for (Index i = 0; i < n; ++i)
      a[i] = b[i] + Triad::scale * c[i];
  };
  auto const streaming = [=] {
#pragma omp parallel for simd schedule(simd : static) aligned(a, b, c : 64) nontemporal(a)
    for (Index i = 0; i < n; ++i)
      a[i] = b[i] + Triad::scale * c[i];
  };
  auto const on_demand = [=] {
#pragma omp parallel for simd schedule(simd : dynamic, 65536) aligned(a, b, c : 64)
    for (Index i = 0; i < n; ++i)
      a[i] = b[i] + Triad::scale * c[i];
  };
  return {{"static", fixed_shares}, {"static, nontemporal", streaming}, {"dynamic", on_demand}};
}

#endif

}  // namespace

Triad::Triad(Index n) {
  require_memory(bytes_each * static_cast<double>(n));
  a = allocate<double>("a", n);
  b = allocate<double>("b", n);
  c = allocate<double>("c", n);
}

void Triad::draw(std::uint64_t seed) const {
  auto const arrays = *this;
  Kokkos::parallel_for(
      "triad::draw", Range(0, a.extent(0)), KOKKOS_LAMBDA(Index i) {
        arrays.a(i) = 0.5;  // No right result has a fraction.
        arrays.b(i) = static_cast<double>(whole_number(seed, 2 * i));
        arrays.c(i) = static_cast<double>(whole_number(seed, 2 * i + 1));
      });
}

bool Triad::is_right(std::uint64_t seed) const {
  auto const arrays = *this;
  Index wrong = 0;
  Kokkos::parallel_reduce(
      "triad::check", Range(0, a.extent(0)),
      KOKKOS_LAMBDA(Index i, Index & count) {
        auto const drawn_b = static_cast<double>(whole_number(seed, 2 * i));
        auto const drawn_c = static_cast<double>(whole_number(seed, 2 * i + 1));
        count += arrays.a(i) == drawn_b + scale * drawn_c ? 0 : 1;
      },
      wrong);
  return wrong == 0;
}

std::vector<PeerSetting> Triad::peer_settings() const {
  return triad_peers(a.data(), b.data(), c.data(), static_cast<Index>(a.size()));
}

// It moves as many bytes as ours, so that a small input meets a triad that is in cache too.
double bytes_of_triad_beside(double work) {
  return std::clamp(work, Triad::bytes_each,
                    Triad::bytes_each * static_cast<double>(beyond_the_caches()));
}

void compare_against_triad(Comparison comparison) {
  double const bytes = bytes_of_triad_beside(comparison.work / ranks::count());
  Triad const triad(static_cast<Index>(bytes / Triad::bytes_each));
  std::uint64_t drawn = 0;
  comparison.peer = "triad bandwidth";
  comparison.peer_settings = triad.peer_settings();
  comparison.prepare_peer = [&](std::uint64_t seed) { triad.draw(drawn = seed); };
  comparison.peer_is_right = [&] { return triad.is_right(drawn); };
  comparison.peer_work = ranks::sum(Triad::bytes_each * static_cast<double>(triad.a.size()));
  compare(comparison);
}

}  // namespace lockstep::bench
