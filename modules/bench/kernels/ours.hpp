// Our side of the benchmarks that belong to no lab. Each is right on every backend.
#pragma once

#include <Kokkos_Core.hpp>

namespace lockstep::bench::ours {

// Sets a(i) to b(i) + scale * c(i).
void triad(Kokkos::View<double*> a, Kokkos::View<double const*> b, double scale,
           Kokkos::View<double const*> c);

void sum(Kokkos::View<double const*> x, Kokkos::View<double> total);

// One step of the heat equation on a plate: a cell becomes half of itself and an eighth of each of
// its four neighbours. The cells at the edge are copied.
void stencil(Kokkos::View<double const**, Kokkos::LayoutRight> in,
             Kokkos::View<double**, Kokkos::LayoutRight> out);

}  // namespace lockstep::bench::ours
