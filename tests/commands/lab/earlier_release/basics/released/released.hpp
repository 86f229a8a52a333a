// The contract of the released lab.
#pragma once

#include <Kokkos_Core.hpp>

namespace lab {

// Sets magnitudes(i) to |values(i)|. The Views have the same length, which may be 0.
void take_magnitudes(Kokkos::View<int const*> values, Kokkos::View<int*> magnitudes);

}  // namespace lab
