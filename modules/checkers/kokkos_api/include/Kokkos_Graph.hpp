// The graph of Kokkos 3 is replaced, because it has no root_node, then or then_host.
#pragma once

#include "kokkos_api/config.hpp"

#if LOCKSTEP_HAS_KOKKOS_4
#include_next <Kokkos_Graph.hpp>
#else
#include "kokkos_api/graph.hpp"
#endif
