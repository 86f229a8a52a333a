// The public forms of each algorithm: on an execution space, with or without a label, or within a
// team, and with iterators or Views.
#pragma once

#include <string>

#include "kokkos_api/algorithms/modifying.hpp"
#include "kokkos_api/algorithms/numeric.hpp"
#include "kokkos_api/algorithms/searching.hpp"
#include "kokkos_api/library_call.hpp"

namespace Kokkos::Impl::algorithms {

template <class T>
concept AnyTeam = requires(T const& team) {
  team.team_barrier();
};

template <class T>
KOKKOS_INLINE_FUNCTION auto start(T const& argument) {
  if constexpr (AnyView<T>) {
    return Kokkos::Experimental::begin(argument);
  } else {
    return argument;
  }
}

}  // namespace Kokkos::Impl::algorithms

#define LOCKSTEP_LIST(...) __VA_ARGS__

// How each kind of algorithm turns its first View, and the arguments after it, into iterators.
#define LOCKSTEP_VIEW_FORM(name, parameters, ...)                                  \
  template <class On, AnyView First, class Second = First, class... Rest>          \
  KOKKOS_INLINE_FUNCTION auto name(On const& on, First const& view,                \
                                   LOCKSTEP_LIST parameters Rest const&... rest) { \
    auto const first = Kokkos::Experimental::begin(view);                          \
    [[maybe_unused]] auto const last = Kokkos::Experimental::end(view);            \
    return algorithms::name(on, __VA_ARGS__, algorithms::start(rest)...);          \
  }
#define LOCKSTEP_RANGE(name) LOCKSTEP_VIEW_FORM(name, (), first, last)
#define LOCKSTEP_COUNTED(name) LOCKSTEP_VIEW_FORM(name, (), first)
#define LOCKSTEP_TWO_RANGES(name)                                \
  LOCKSTEP_VIEW_FORM(name, (Second const& other, ), first, last, \
                     Kokkos::Experimental::begin(other), Kokkos::Experimental::end(other))
#define LOCKSTEP_BACKWARD(name) \
  LOCKSTEP_VIEW_FORM(name, (Second const& output, ), first, last, Kokkos::Experimental::end(output))
#define LOCKSTEP_ROTATION(name) \
  LOCKSTEP_VIEW_FORM(name, (Offset middle, ), first, first + middle, last)

#define LOCKSTEP_ALGORITHM(kind, name)                                                     \
  namespace Kokkos::Impl::algorithms {                                                     \
  LOCKSTEP_##kind(name)                                                                    \
  }                                                                                        \
  namespace Kokkos::Experimental {                                                         \
  template <class Space, class... Arguments>                                               \
  requires is_execution_space_v<Space>                                                     \
  auto name(std::string const& label, Space const& space, Arguments const&... arguments) { \
    namespace algorithms = Kokkos::Impl::algorithms;                                       \
    Kokkos::Impl::require_access<Space, Arguments...>();                                   \
    Kokkos::Impl::note_library_call(#name);                                                \
    return algorithms::name(algorithms::OnSpace<Space>(label, space), arguments...);       \
  }                                                                                        \
  template <class Space, class... Arguments>                                               \
  requires is_execution_space_v<Space>                                                     \
  auto name(Space const& space, Arguments const&... arguments) {                           \
    return Experimental::name(std::string("Kokkos::" #name), space, arguments...);         \
  }                                                                                        \
  template <Kokkos::Impl::algorithms::AnyTeam Team, class... Arguments>                    \
  KOKKOS_INLINE_FUNCTION auto name(Team const& team, Arguments const&... arguments) {      \
    namespace algorithms = Kokkos::Impl::algorithms;                                       \
    return algorithms::name(algorithms::InTeam<Team>(team), arguments...);                 \
  }                                                                                        \
  }

LOCKSTEP_ALGORITHM(RANGE, adjacent_difference)
LOCKSTEP_ALGORITHM(RANGE, adjacent_find)
LOCKSTEP_ALGORITHM(RANGE, all_of)
LOCKSTEP_ALGORITHM(RANGE, any_of)
LOCKSTEP_ALGORITHM(RANGE, copy)
LOCKSTEP_ALGORITHM(RANGE, copy_if)
LOCKSTEP_ALGORITHM(RANGE, count)
LOCKSTEP_ALGORITHM(RANGE, count_if)
LOCKSTEP_ALGORITHM(RANGE, exclusive_scan)
LOCKSTEP_ALGORITHM(RANGE, fill)
LOCKSTEP_ALGORITHM(RANGE, find)
LOCKSTEP_ALGORITHM(RANGE, find_if)
LOCKSTEP_ALGORITHM(RANGE, find_if_not)
LOCKSTEP_ALGORITHM(RANGE, for_each)
LOCKSTEP_ALGORITHM(RANGE, generate)
LOCKSTEP_ALGORITHM(RANGE, inclusive_scan)
LOCKSTEP_ALGORITHM(RANGE, is_partitioned)
LOCKSTEP_ALGORITHM(RANGE, is_sorted)
LOCKSTEP_ALGORITHM(RANGE, is_sorted_until)
LOCKSTEP_ALGORITHM(RANGE, max_element)
LOCKSTEP_ALGORITHM(RANGE, min_element)
LOCKSTEP_ALGORITHM(RANGE, minmax_element)
LOCKSTEP_ALGORITHM(RANGE, move)
LOCKSTEP_ALGORITHM(RANGE, none_of)
LOCKSTEP_ALGORITHM(RANGE, partition_copy)
LOCKSTEP_ALGORITHM(RANGE, partition_point)
LOCKSTEP_ALGORITHM(RANGE, reduce)
LOCKSTEP_ALGORITHM(RANGE, remove)
LOCKSTEP_ALGORITHM(RANGE, remove_copy)
LOCKSTEP_ALGORITHM(RANGE, remove_copy_if)
LOCKSTEP_ALGORITHM(RANGE, remove_if)
LOCKSTEP_ALGORITHM(RANGE, replace)
LOCKSTEP_ALGORITHM(RANGE, replace_copy)
LOCKSTEP_ALGORITHM(RANGE, replace_copy_if)
LOCKSTEP_ALGORITHM(RANGE, replace_if)
LOCKSTEP_ALGORITHM(RANGE, reverse)
LOCKSTEP_ALGORITHM(RANGE, reverse_copy)
LOCKSTEP_ALGORITHM(RANGE, search_n)
LOCKSTEP_ALGORITHM(RANGE, shift_left)
LOCKSTEP_ALGORITHM(RANGE, shift_right)
LOCKSTEP_ALGORITHM(RANGE, swap_ranges)
LOCKSTEP_ALGORITHM(RANGE, transform)
LOCKSTEP_ALGORITHM(RANGE, transform_exclusive_scan)
LOCKSTEP_ALGORITHM(RANGE, transform_inclusive_scan)
LOCKSTEP_ALGORITHM(RANGE, transform_reduce)
LOCKSTEP_ALGORITHM(RANGE, unique)
LOCKSTEP_ALGORITHM(RANGE, unique_copy)
LOCKSTEP_ALGORITHM(COUNTED, copy_n)
LOCKSTEP_ALGORITHM(COUNTED, fill_n)
LOCKSTEP_ALGORITHM(COUNTED, for_each_n)
LOCKSTEP_ALGORITHM(COUNTED, generate_n)
LOCKSTEP_ALGORITHM(TWO_RANGES, equal)
LOCKSTEP_ALGORITHM(TWO_RANGES, find_end)
LOCKSTEP_ALGORITHM(TWO_RANGES, find_first_of)
LOCKSTEP_ALGORITHM(TWO_RANGES, lexicographical_compare)
LOCKSTEP_ALGORITHM(TWO_RANGES, mismatch)
LOCKSTEP_ALGORITHM(TWO_RANGES, search)
LOCKSTEP_ALGORITHM(BACKWARD, copy_backward)
LOCKSTEP_ALGORITHM(BACKWARD, move_backward)
LOCKSTEP_ALGORITHM(ROTATION, rotate)
LOCKSTEP_ALGORITHM(ROTATION, rotate_copy)

#undef LOCKSTEP_ALGORITHM
#undef LOCKSTEP_RANGE
#undef LOCKSTEP_COUNTED
#undef LOCKSTEP_TWO_RANGES
#undef LOCKSTEP_BACKWARD
#undef LOCKSTEP_ROTATION
#undef LOCKSTEP_VIEW_FORM
#undef LOCKSTEP_LIST

namespace Kokkos::Experimental {

template <Kokkos::Impl::AnyIterator First, Kokkos::Impl::AnyIterator Second>
void iter_swap(First a, Second b) {
  Experimental::swap_ranges("Kokkos::iter_swap", typename First::memory_space::execution_space(), a,
                            a + 1, b);
}

}  // namespace Kokkos::Experimental
