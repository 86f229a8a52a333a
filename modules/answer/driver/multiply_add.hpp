// The kernel that measures the ceiling of arithmetic: 2 * chains * steps operations a worker.
#pragma once

#include <Kokkos_Core.hpp>
#include <cstdint>

namespace lockstep::machine {

constexpr bool on_cpu =
    std::is_same_v<Kokkos::DefaultExecutionSpace, Kokkos::DefaultHostExecutionSpace>;

// Independent chains of multiply-adds: enough to fill every vector unit, few enough for registers.
constexpr int chains = on_cpu ? 96 : 16;

template <int Chains>
struct ChainsOfMultiplyAdds {
  Kokkos::View<float*> sink;
  int steps;
  KOKKOS_FUNCTION void operator()(std::int64_t worker) const {
    Kokkos::Array<float, Chains> values{};
    for (int chain = 0; chain < Chains; ++chain) {
      values[chain] = static_cast<float>(worker + chain);
    }
    for (int step = 0; step < steps; ++step) {
      for (int chain = 0; chain < Chains; ++chain) {
        values[chain] = values[chain] * 0.999F + 0.5F;
      }
    }
    for (int chain = 0; chain < Chains; ++chain) {
      sink(worker) += values[chain];
    }
  }
};
using MultiplyAdd = ChainsOfMultiplyAdds<chains>;

}  // namespace lockstep::machine
