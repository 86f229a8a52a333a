// The algorithms that write elements.
#pragma once

#include "kokkos_api/algorithms/patterns.hpp"

namespace Kokkos::Impl::algorithms {

template <class On, AnyIterator It, class Function>
KOKKOS_INLINE_FUNCTION void for_each(On const& on, It first, It last, Function const& function) {
  evaluate(on, last - first, mapped(function, first));
}

template <class On, AnyIterator It, class Function>
KOKKOS_INLINE_FUNCTION It for_each_n(On const& on, It first, Offset n, Function const& function) {
  algorithms::for_each(on, first, first + n, function);
  return first + n;
}

template <class On, AnyIterator It, class T>
KOKKOS_INLINE_FUNCTION It fill_n(On const& on, It first, Offset n, T const& value) {
  return assign(on, n, first, Constant<T>{value});
}

template <class On, AnyIterator It, class T>
KOKKOS_INLINE_FUNCTION void fill(On const& on, It first, It last, T const& value) {
  algorithms::fill_n(on, first, last - first, value);
}

template <class On, AnyIterator It, class Generator>
KOKKOS_INLINE_FUNCTION It generate_n(On const& on, It first, Offset n, Generator const& next) {
  return assign(on, n, first, Generated<Generator>{next});
}

template <class On, AnyIterator It, class Generator>
KOKKOS_INLINE_FUNCTION void generate(On const& on, It first, It last, Generator const& next) {
  algorithms::generate_n(on, first, last - first, next);
}

template <class On, AnyIterator It, class Out>
KOKKOS_INLINE_FUNCTION Out copy_n(On const& on, It first, Offset n, Out output) {
  return assign(on, n, output, first);
}

template <class On, AnyIterator It, class Out>
KOKKOS_INLINE_FUNCTION Out copy(On const& on, It first, It last, Out output) {
  return assign(on, last - first, output, first);
}

template <class On, AnyIterator It, class Out>
KOKKOS_INLINE_FUNCTION Out move(On const& on, It first, It last, Out output) {
  return assign(on, last - first, output, mapped(Move{}, first));
}

template <class On, AnyIterator It, class Out>
KOKKOS_INLINE_FUNCTION Out copy_backward(On const& on, It first, It last, Out output_last) {
  algorithms::copy(on, first, last, output_last - (last - first));
  return output_last - (last - first);
}

template <class On, AnyIterator It, class Out>
KOKKOS_INLINE_FUNCTION Out move_backward(On const& on, It first, It last, Out output_last) {
  algorithms::move(on, first, last, output_last - (last - first));
  return output_last - (last - first);
}

template <class On, AnyIterator It, class Out, class Function>
KOKKOS_INLINE_FUNCTION Out transform(On const& on, It first, It last, Out output,
                                     Function const& function) {
  return assign(on, last - first, output, mapped(function, first));
}

template <class On, AnyIterator It, class Other, class Out, class Function>
KOKKOS_INLINE_FUNCTION Out transform(On const& on, It first, It last, Other other, Out output,
                                     Function const& function) {
  return assign(on, last - first, output, zipped(function, first, other));
}

template <class On, AnyIterator It, class Test, class T>
KOKKOS_INLINE_FUNCTION void replace_if(On const& on, It first, It last, Test const& test,
                                       T const& value) {
  algorithms::for_each(on, first, last, ReplacingInPlace<Test, T>{test, value});
}

template <class On, AnyIterator It, class T>
KOKKOS_INLINE_FUNCTION void replace(On const& on, It first, It last, T const& old, T const& value) {
  algorithms::replace_if(on, first, last, EqualTo<T>{old}, value);
}

template <class On, AnyIterator It, class Out, class Test, class T>
KOKKOS_INLINE_FUNCTION Out replace_copy_if(On const& on, It first, It last, Out output,
                                           Test const& test, T const& value) {
  return algorithms::transform(on, first, last, output, Replacing<Test, T>{test, value});
}

template <class On, AnyIterator It, class Out, class T>
KOKKOS_INLINE_FUNCTION Out replace_copy(On const& on, It first, It last, Out output, T const& old,
                                        T const& value) {
  return algorithms::replace_copy_if(on, first, last, output, EqualTo<T>{old}, value);
}

template <class On, AnyIterator It, class Other>
KOKKOS_INLINE_FUNCTION Other swap_ranges(On const& on, It first, It last, Other other) {
  evaluate(on, last - first, zipped(Swap{}, first, other));
  return other + (last - first);
}

template <class On, AnyIterator It>
KOKKOS_INLINE_FUNCTION void reverse(On const& on, It first, It last) {
  evaluate(on, (last - first) / 2, zipped(Swap{}, first, Reversed<It>{first, last - first}));
}

template <class On, AnyIterator It, class Out>
KOKKOS_INLINE_FUNCTION Out reverse_copy(On const& on, It first, It last, Out output) {
  return assign(on, last - first, output, Reversed<It>{first, last - first});
}

template <class On, AnyIterator It>
KOKKOS_INLINE_FUNCTION It rotate(On const& on, It first, It middle, It last) {
  algorithms::reverse(on, first, middle);
  algorithms::reverse(on, middle, last);
  algorithms::reverse(on, first, last);
  return first + (last - middle);
}

template <class On, AnyIterator It, class Out>
KOKKOS_INLINE_FUNCTION Out rotate_copy(On const& on, It first, It middle, It last, Out output) {
  return algorithms::copy(on, first, middle, algorithms::copy(on, middle, last, output));
}

template <class On, AnyIterator It>
KOKKOS_INLINE_FUNCTION It shift_left(On const& on, It first, It last, Offset n) {
  if (n >= last - first) return first;
  return first +
         compact_overlapping(on, last - first - n, first + n, Constant<bool>{true}, first, false);
}

template <class On, AnyIterator It>
KOKKOS_INLINE_FUNCTION It shift_right(On const& on, It first, It last, Offset n) {
  if (n >= last - first) return last;
  return last -
         compact_overlapping(on, last - first - n, first, Constant<bool>{true}, first + n, true);
}

template <class On, AnyIterator It, class Out, class Test>
KOKKOS_INLINE_FUNCTION Out copy_if(On const& on, It first, It last, Out output, Test const& test) {
  return output + compact(on, last - first, first, mapped(test, first), output);
}

template <class On, AnyIterator It, class Out, class Test>
KOKKOS_INLINE_FUNCTION Out remove_copy_if(On const& on, It first, It last, Out output,
                                          Test const& test) {
  return algorithms::copy_if(on, first, last, output, Not<Test>{test});
}

template <class On, AnyIterator It, class Out, class T>
KOKKOS_INLINE_FUNCTION Out remove_copy(On const& on, It first, It last, Out output,
                                       T const& value) {
  return algorithms::remove_copy_if(on, first, last, output, EqualTo<T>{value});
}

template <class On, AnyIterator It, class Test>
KOKKOS_INLINE_FUNCTION It remove_if(On const& on, It first, It last, Test const& test) {
  return first +
         compact_overlapping(on, last - first, first, mapped(Not<Test>{test}, first), first, false);
}

template <class On, AnyIterator It, class T>
KOKKOS_INLINE_FUNCTION It remove(On const& on, It first, It last, T const& value) {
  return algorithms::remove_if(on, first, last, EqualTo<T>{value});
}

template <class On, AnyIterator It, class Out, class Same = Equal>
KOKKOS_INLINE_FUNCTION Out unique_copy(On const& on, It first, It last, Out output,
                                       Same const& same = {}) {
  return output + compact(on, last - first, first, StartsRun<It, Same>{first, same}, output);
}

template <class On, AnyIterator It, class Same = Equal>
KOKKOS_INLINE_FUNCTION It unique(On const& on, It first, It last, Same const& same = {}) {
  return first + compact_overlapping(on, last - first, first, StartsRun<It, Same>{first, same},
                                     first, false);
}

template <class On, AnyIterator It, class Passed, class Failed, class Test>
KOKKOS_INLINE_FUNCTION pair<Passed, Failed> partition_copy(On const& on, It first, It last,
                                                           Passed passed, Failed failed,
                                                           Test const& test) {
  return {algorithms::copy_if(on, first, last, passed, test),
          algorithms::remove_copy_if(on, first, last, failed, test)};
}

}  // namespace Kokkos::Impl::algorithms
