// The algorithms that only read.
#pragma once

#include "kokkos_api/algorithms/patterns.hpp"

namespace Kokkos::Impl::algorithms {

template <class On, AnyIterator It, class Test>
KOKKOS_INLINE_FUNCTION It find_if(On const& on, It first, It last, Test const& test) {
  return first + first_passing(on, last - first, mapped(test, first), last - first);
}

template <class On, AnyIterator It, class Test>
KOKKOS_INLINE_FUNCTION It find_if_not(On const& on, It first, It last, Test const& test) {
  return algorithms::find_if(on, first, last, Not<Test>{test});
}

template <class On, AnyIterator It, class T>
KOKKOS_INLINE_FUNCTION It find(On const& on, It first, It last, T const& value) {
  return algorithms::find_if(on, first, last, EqualTo<T>{value});
}

template <class On, AnyIterator It, class Test>
KOKKOS_INLINE_FUNCTION bool any_of(On const& on, It first, It last, Test const& test) {
  return algorithms::find_if(on, first, last, test) != last;
}

template <class On, AnyIterator It, class Test>
KOKKOS_INLINE_FUNCTION bool none_of(On const& on, It first, It last, Test const& test) {
  return algorithms::find_if(on, first, last, test) == last;
}

template <class On, AnyIterator It, class Test>
KOKKOS_INLINE_FUNCTION bool all_of(On const& on, It first, It last, Test const& test) {
  return algorithms::find_if_not(on, first, last, test) == last;
}

template <class On, AnyIterator It, class Test>
KOKKOS_INLINE_FUNCTION Offset count_if(On const& on, It first, It last, Test const& test) {
  return fold<Offset>(on, last - first, OneIf<Mapped<Test, It>>{{test, first}}, Plus{}).value;
}

template <class On, AnyIterator It, class T>
KOKKOS_INLINE_FUNCTION Offset count(On const& on, It first, It last, T const& value) {
  return algorithms::count_if(on, first, last, EqualTo<T>{value});
}

template <class On, AnyIterator It, class Same = Equal>
KOKKOS_INLINE_FUNCTION It adjacent_find(On const& on, It first, It last, Same const& same = {}) {
  return first + first_passing(on, last - first - 1, zipped(same, first, first + 1), last - first);
}

template <class On, AnyIterator It, class Other, class Same = Equal>
KOKKOS_INLINE_FUNCTION pair<It, Other> mismatch(On const& on, It first, It last, Other other,
                                                Other other_last, Same const& same = {}) {
  Offset const n = Kokkos::min(last - first, other_last - other);
  Offset const at = first_passing(on, n, zipped(Not<Same>{same}, first, other), n);
  return {first + at, other + at};
}

template <class On, AnyIterator It, class Other, class Same = Equal>
KOKKOS_INLINE_FUNCTION bool equal(On const& on, It first, It last, Other other, Other other_last,
                                  Same const& same = {}) {
  return last - first == other_last - other &&
         algorithms::mismatch(on, first, last, other, other_last, same).first == last;
}

template <class On, AnyIterator It, class Other, class Same = Equal>
requires(!AnyIterator<Same>) KOKKOS_INLINE_FUNCTION
    bool equal(On const& on, It first, It last, Other other, Same const& same = {}) {
  return algorithms::equal(on, first, last, other, other + (last - first), same);
}

template <class On, AnyIterator It, class Other, class Compare = Less>
KOKKOS_INLINE_FUNCTION bool lexicographical_compare(On const& on, It first, It last, Other other,
                                                    Other other_last, Compare const& less = {}) {
  Offset const n = Kokkos::min(last - first, other_last - other);
  Offset const below = first_passing(on, n, zipped(less, first, other), n);
  Offset const above = first_passing(on, n, zipped(less, other, first), n);
  return below != above ? below < above : last - first < other_last - other;
}

template <class On, AnyIterator It, class Other, class Same = Equal>
KOKKOS_INLINE_FUNCTION It search(On const& on, It first, It last, Other pattern, Other pattern_last,
                                 Same const& same = {}) {
  Matches<It, Other, Same> const matches{first, pattern, pattern_last - pattern, same};
  return first + first_passing(on, last - first - matches.length + 1, matches, last - first);
}

template <class On, AnyIterator It, class T, class Same = Equal>
KOKKOS_INLINE_FUNCTION It search_n(On const& on, It first, It last, Offset length, T const& value,
                                   Same const& same = {}) {
  Matches<It, Constant<T>, Same> const matches{first, {value}, length, same};
  return first + first_passing(on, last - first - length + 1, matches, last - first);
}

template <class On, AnyIterator It, class Other, class Same = Equal>
KOKKOS_INLINE_FUNCTION It find_end(On const& on, It first, It last, Other pattern,
                                   Other pattern_last, Same const& same = {}) {
  Matches<It, Other, Same> const matches{first, pattern, pattern_last - pattern, same};
  Offset const places = last - first - matches.length + 1;
  Offset const from_end =
      first_passing(on, places, Reversed<Matches<It, Other, Same>>{matches, places}, -1);
  return from_end < 0 ? last : first + (places - 1 - from_end);
}

template <class On, AnyIterator It, class Other, class Same = Equal>
KOKKOS_INLINE_FUNCTION It find_first_of(On const& on, It first, It last, Other choices,
                                        Other choices_last, Same const& same = {}) {
  return algorithms::find_if(on, first, last,
                             OneOf<Other, Same>{choices, choices_last - choices, same});
}

template <class On, AnyIterator It, class Compare = Less>
KOKKOS_INLINE_FUNCTION It is_sorted_until(On const& on, It first, It last,
                                          Compare const& less = {}) {
  return first + 1 +
         first_passing(on, last - first - 1, zipped(less, first + 1, first), last - first - 1);
}

template <class On, AnyIterator It, class Compare = Less>
KOKKOS_INLINE_FUNCTION bool is_sorted(On const& on, It first, It last, Compare const& less = {}) {
  return algorithms::is_sorted_until(on, first, last, less) == last;
}

template <class On, AnyIterator It, class Test>
KOKKOS_INLINE_FUNCTION It partition_point(On const& on, It first, It last, Test const& test) {
  return algorithms::find_if_not(on, first, last, test);
}

template <class On, AnyIterator It, class Test>
KOKKOS_INLINE_FUNCTION bool is_partitioned(On const& on, It first, It last, Test const& test) {
  return algorithms::none_of(on, algorithms::find_if_not(on, first, last, test), last, test);
}

template <class On, AnyIterator It, class Compare>
KOKKOS_INLINE_FUNCTION It extreme_element(On const& on, It first, It last,
                                          Extreme<Compare> const& choose) {
  using Value = Located<typename It::value_type>;
  return first + fold<Value>(on, last - first, WithPositions<It>{first}, choose).value.position;
}

template <class On, AnyIterator It, class Compare = Less>
KOKKOS_INLINE_FUNCTION It min_element(On const& on, It first, It last, Compare const& less = {}) {
  return extreme_element(on, first, last, Extreme<Compare>{less, false, false});
}

template <class On, AnyIterator It, class Compare = Less>
KOKKOS_INLINE_FUNCTION It max_element(On const& on, It first, It last, Compare const& less = {}) {
  return extreme_element(on, first, last, Extreme<Compare>{less, true, false});
}

template <class On, AnyIterator It, class Compare = Less>
KOKKOS_INLINE_FUNCTION pair<It, It> minmax_element(On const& on, It first, It last,
                                                   Compare const& less = {}) {
  return {algorithms::min_element(on, first, last, less),
          extreme_element(on, first, last, Extreme<Compare>{less, true, true})};
}

}  // namespace Kokkos::Impl::algorithms
