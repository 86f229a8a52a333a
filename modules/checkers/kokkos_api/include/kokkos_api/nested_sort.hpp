// Sorts within a team, or within one thread's vector lanes.
#pragma once

#include <Kokkos_Core.hpp>

#include "kokkos_api/library_call.hpp"

namespace Kokkos {
namespace Impl {

// A bitonic network in which every comparison moves the smaller key down. Positions past the end
// act as larger than any key, so they are skipped and the length need not be a power of two.
template <bool WholeTeam, class Team, class Compare, class Keys, class... Values>
KOKKOS_INLINE_FUNCTION void bitonic_sort(Team const& team, Compare const& less, Keys const& keys,
                                         Values const&... values) {
  note_library_call("sort");
  unsigned const n = keys.extent(0);
  unsigned const pairs = Kokkos::bit_ceil(n) / 2;
  for (unsigned run = 1; run < n; run *= 2) {
    for (unsigned gap = run; gap > 0; gap /= 2) {
      auto const compare = [&](unsigned pair) {
        unsigned const low = pair / gap * 2 * gap + pair % gap;
        unsigned const high = gap == run ? low ^ (2 * gap - 1) : low + gap;
        if (high >= n || !less(keys(high), keys(low))) return;
        kokkos_swap(keys(low), keys(high));
        (kokkos_swap(values(low), values(high)), ...);
      };
      if constexpr (WholeTeam) {
        parallel_for(TeamVectorRange(team, pairs), compare);
        team.team_barrier();
      } else {
        parallel_for(ThreadVectorRange(team, pairs), compare);
      }
    }
  }
}

}  // namespace Impl

namespace Experimental {

#define LOCKSTEP_NESTED_SORT(level, whole_team)                                             \
  template <class Team, class Keys, class Compare = Kokkos::Impl::Less>                     \
  KOKKOS_INLINE_FUNCTION void sort_##level(Team const& team, Keys const& keys,              \
                                           Compare const& less = {}) {                      \
    Kokkos::Impl::bitonic_sort<whole_team>(team, less, keys);                               \
  }                                                                                         \
  template <class Team, class Keys, class Values, class Compare = Kokkos::Impl::Less>       \
  KOKKOS_INLINE_FUNCTION void sort_by_key_##level(                                          \
      Team const& team, Keys const& keys, Values const& values, Compare const& less = {}) { \
    Kokkos::Impl::bitonic_sort<whole_team>(team, less, keys, values);                       \
  }
LOCKSTEP_NESTED_SORT(team, true)
LOCKSTEP_NESTED_SORT(thread, false)
#undef LOCKSTEP_NESTED_SORT

}  // namespace Experimental
}  // namespace Kokkos
