// The kernel that measures the peak rate of single-precision arithmetic.
#pragma once

#include <Kokkos_Core.hpp>
#include <cstdint>

namespace lockstep::machine {

// A multiply-add takes several cycles, so a worker needs many independent chains of them to keep
// every unit busy, yet few enough to stay in registers. On a CPU a chain is as wide as the widest
// vector. That is stated here, because compilers prefer 256 bits even where there are 512.
#if defined(__CUDACC__) || defined(__HIP__) || defined(LOCKSTEP_MODEL)
using Vector = float;
constexpr int chains = 16;
#elif defined(__AVX512F__)
using Vector [[gnu::vector_size(64)]] = float;
constexpr int chains = 16;
#elif defined(__AVX__)
using Vector [[gnu::vector_size(32)]] = float;
constexpr int chains = 12;  // There are only 16 registers, and the constants take two.
#else
using Vector [[gnu::vector_size(16)]] = float;
constexpr int chains = 12;
#endif

constexpr int lanes = sizeof(Vector) / sizeof(float);

// A template argument would lose the attribute of a bare Vector.
struct Result {
  Vector value;
};

class MultiplyAdds {
 public:
  // The workers together do at least `flops` operations.
  MultiplyAdds(std::int64_t workers, double flops)
      : results_("results", workers), steps_(static_cast<int>(flops / flops_per_step()) + 1) {}

  double flops() const { return flops_per_step() * steps_; }

  void launch() const { Kokkos::parallel_for("machine::flops", results_.extent(0), *this); }

  KOKKOS_FUNCTION void operator()(std::int64_t worker) const {
    // The compiler cannot know these values, so it must compute every lane of every chain.
    Vector values[chains];
    for (int chain = 0; chain < chains; ++chain) {
      values[chain] = results_(worker).value + static_cast<float>(chain);
    }
    for (int step = 0; step < steps_; ++step) {
      for (auto& value : values) {
        value = value * 0.999F + 0.5F;
      }
    }
    Vector total{};
    for (auto const& value : values) {
      total += value;
    }
    results_(worker).value = total;
  }

 private:
  double flops_per_step() const {
    return 2.0 * lanes * chains * static_cast<double>(results_.extent(0));
  }

  Kokkos::View<Result*> results_;
  int steps_;
};

}  // namespace lockstep::machine
