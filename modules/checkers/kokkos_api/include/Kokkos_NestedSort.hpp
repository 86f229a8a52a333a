#pragma once

#include "kokkos_api/config.hpp"

#if LOCKSTEP_HAS_KOKKOS_4
#include_next <Kokkos_NestedSort.hpp>
#else
#include "kokkos_api/nested_sort.hpp"
#endif
