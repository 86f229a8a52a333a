// The map of Kokkos 3 is replaced, because it cannot combine values as they are inserted.
#pragma once

#include "kokkos_api/config.hpp"

#if LOCKSTEP_HAS_KOKKOS_4
#include_next <Kokkos_UnorderedMap.hpp>
#else
#include "kokkos_api/unordered_map.hpp"
#endif
