// Reductions, scans and differences.
#pragma once

#include "kokkos_api/algorithms/patterns.hpp"

namespace Kokkos::Impl::algorithms {

template <class T, class On, class Sequence, class Operation>
KOKKOS_INLINE_FUNCTION T reduce_sequence(On const& on, Offset n, Sequence const& values,
                                         T const& start, Operation const& operation) {
  auto const total = fold<T>(on, n, values, operation);
  return total.present != 0 ? static_cast<T>(operation(total.value, start)) : start;
}

template <class T, class On, class Sequence, class Out, class Operation>
KOKKOS_INLINE_FUNCTION Out scan_sequence(On const& on, Offset n, Sequence const& values, Out output,
                                         Operation const& operation, Optional<T> const& start,
                                         bool inclusive) {
  scan(on, n, Scan<T, Sequence, Out, Operation>{values, output, operation, start, inclusive});
  return output + n;
}

template <class On, AnyIterator It, class T = typename It::value_type, class Operation = Plus>
KOKKOS_INLINE_FUNCTION T reduce(On const& on, It first, It last, T start = {},
                                Operation const& operation = {}) {
  return reduce_sequence(on, last - first, first, start, operation);
}

template <class On, AnyIterator It, class T, class Operation, class Function>
requires(!AnyIterator<T>) KOKKOS_INLINE_FUNCTION T
    transform_reduce(On const& on, It first, It last, T start, Operation const& operation,
                     Function const& function) {
  return reduce_sequence(on, last - first, mapped(function, first), start, operation);
}

template <class On, AnyIterator It, AnyIterator Other, class T, class Operation = Plus,
          class Function = Times>
KOKKOS_INLINE_FUNCTION T transform_reduce(On const& on, It first, It last, Other other, T start,
                                          Operation const& operation = {},
                                          Function const& function = {}) {
  return reduce_sequence(on, last - first, zipped(function, first, other), start, operation);
}

template <class On, AnyIterator It, class Out, class T, class Operation = Plus>
KOKKOS_INLINE_FUNCTION Out exclusive_scan(On const& on, It first, It last, Out output, T start,
                                          Operation const& operation = {}) {
  return scan_sequence<T>(on, last - first, first, output, operation, {start, 1}, false);
}

template <class On, AnyIterator It, class Out, class Operation = Plus>
KOKKOS_INLINE_FUNCTION Out inclusive_scan(On const& on, It first, It last, Out output,
                                          Operation const& operation = {}) {
  return scan_sequence<typename It::value_type>(on, last - first, first, output, operation, {},
                                                true);
}

template <class On, AnyIterator It, class Out, class Operation, class T>
KOKKOS_INLINE_FUNCTION Out inclusive_scan(On const& on, It first, It last, Out output,
                                          Operation const& operation, T start) {
  return scan_sequence<T>(on, last - first, first, output, operation, {start, 1}, true);
}

template <class On, AnyIterator It, class Out, class T, class Operation, class Function>
KOKKOS_INLINE_FUNCTION Out transform_exclusive_scan(On const& on, It first, It last, Out output,
                                                    T start, Operation const& operation,
                                                    Function const& function) {
  return scan_sequence<T>(on, last - first, mapped(function, first), output, operation, {start, 1},
                          false);
}

template <class On, AnyIterator It, class Out, class Operation, class Function>
KOKKOS_INLINE_FUNCTION Out transform_inclusive_scan(On const& on, It first, It last, Out output,
                                                    Operation const& operation,
                                                    Function const& function) {
  return scan_sequence<typename It::value_type>(on, last - first, mapped(function, first), output,
                                                operation, {}, true);
}

template <class On, AnyIterator It, class Out, class Operation, class Function, class T>
KOKKOS_INLINE_FUNCTION Out transform_inclusive_scan(On const& on, It first, It last, Out output,
                                                    Operation const& operation,
                                                    Function const& function, T start) {
  return scan_sequence<T>(on, last - first, mapped(function, first), output, operation, {start, 1},
                          true);
}

template <class On, AnyIterator It, class Out, class Operation = Minus>
KOKKOS_INLINE_FUNCTION Out adjacent_difference(On const& on, It first, It last, Out output,
                                               Operation const& operation = {}) {
  if (first == last) return output;
  return assign(on, last - first - 1, assign(on, 1, output, first),
                zipped(operation, first + 1, first));
}

}  // namespace Kokkos::Impl::algorithms
