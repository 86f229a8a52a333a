// Kokkos's own Kokkos_Core.hpp, then whatever it lacks of Kokkos 5.
#pragma once

#include_next <Kokkos_Core.hpp>

#if KOKKOS_VERSION < 40000
#include "backport/atomics.hpp"
#include "backport/bits.hpp"
#include "backport/joins.hpp"
#include "backport/math.hpp"
#include "backport/numeric_traits.hpp"
#include "backport/policies.hpp"
#include "backport/reducers.hpp"
#include "backport/runtime.hpp"
#include "backport/spaces.hpp"
#include "backport/utilities.hpp"
#include "backport/views.hpp"
#elif KOKKOS_VERSION < 50000
#include "backport/numeric_traits.hpp"
#endif
