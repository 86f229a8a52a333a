// The atomics that Kokkos 3 lacks, and operands that convert to the type of their target.
#pragma once

#include <type_traits>

namespace Kokkos {

// In Kokkos 3, atomic_add(&a_long, 1) is an error, because 1 is an int.
#define LOCKSTEP_CONVERTING_ATOMIC(name)                                                          \
  template <class T, class U>                                                                     \
  requires(!std::is_same_v<std::remove_cv_t<T>, U>) KOKKOS_INLINE_FUNCTION auto name(T* target,   \
                                                                                     U operand) { \
    return Kokkos::name(target, static_cast<std::remove_cv_t<T>>(operand));                       \
  }
#define LOCKSTEP_CONVERTING_ATOMICS(operation)           \
  LOCKSTEP_CONVERTING_ATOMIC(atomic_fetch_##operation)   \
  LOCKSTEP_CONVERTING_ATOMIC(atomic_##operation##_fetch) \
  LOCKSTEP_CONVERTING_ATOMIC(atomic_##operation)

template <class T>
KOKKOS_INLINE_FUNCTION void atomic_min(T* target, T operand) {
  atomic_fetch_min(target, operand);
}
template <class T>
KOKKOS_INLINE_FUNCTION void atomic_max(T* target, T operand) {
  atomic_fetch_max(target, operand);
}
template <class T>
KOKKOS_INLINE_FUNCTION void atomic_xor(T* target, T operand) {
  atomic_fetch_xor(target, operand);
}

LOCKSTEP_CONVERTING_ATOMICS(add)
LOCKSTEP_CONVERTING_ATOMICS(sub)
LOCKSTEP_CONVERTING_ATOMICS(mul)
LOCKSTEP_CONVERTING_ATOMICS(div)
LOCKSTEP_CONVERTING_ATOMICS(min)
LOCKSTEP_CONVERTING_ATOMICS(max)
LOCKSTEP_CONVERTING_ATOMICS(and)
LOCKSTEP_CONVERTING_ATOMICS(or)
LOCKSTEP_CONVERTING_ATOMICS(xor)
LOCKSTEP_CONVERTING_ATOMIC(atomic_exchange)

#undef LOCKSTEP_CONVERTING_ATOMICS
#undef LOCKSTEP_CONVERTING_ATOMIC

template <class T, class U, class V>
requires(!std::is_same_v<std::remove_cv_t<T>, U> || !std::is_same_v<U, V>) KOKKOS_INLINE_FUNCTION
    auto atomic_compare_exchange(T* target, U expected, V desired) {
  using Value = std::remove_cv_t<T>;
  return Kokkos::atomic_compare_exchange(target, static_cast<Value>(expected),
                                         static_cast<Value>(desired));
}

template <class T>
KOKKOS_INLINE_FUNCTION T atomic_fetch_inc(T* target) {
  return atomic_fetch_add(target, T{1});
}
template <class T>
KOKKOS_INLINE_FUNCTION T atomic_fetch_dec(T* target) {
  return atomic_fetch_sub(target, T{1});
}
template <class T>
KOKKOS_INLINE_FUNCTION T atomic_inc_fetch(T* target) {
  return atomic_fetch_inc(target) + T{1};
}
template <class T>
KOKKOS_INLINE_FUNCTION T atomic_dec_fetch(T* target) {
  return atomic_fetch_dec(target) - T{1};
}
template <class T>
KOKKOS_INLINE_FUNCTION void atomic_inc(T* target) {
  atomic_fetch_inc(target);
}
template <class T>
KOKKOS_INLINE_FUNCTION void atomic_dec(T* target) {
  atomic_fetch_dec(target);
}

// Relaxed, as in Kokkos 5. On a GPU that is what a volatile access of one word is.
template <class T>
KOKKOS_INLINE_FUNCTION std::remove_cv_t<T> atomic_load(T* source) {
  static_assert(sizeof(T) <= 8, "On Kokkos 3, atomic_load takes values of up to 8 bytes");
  std::remove_cv_t<T> value;
#if defined(__CUDA_ARCH__)
  value = *static_cast<T volatile*>(source);
#else
  __atomic_load(source, &value, __ATOMIC_RELAXED);
#endif
  return value;
}

template <class T>
KOKKOS_INLINE_FUNCTION void atomic_store(T* target, std::remove_cv_t<T> value) {
  static_assert(sizeof(T) <= 8, "On Kokkos 3, atomic_store takes values of up to 8 bytes");
#if defined(__CUDA_ARCH__)
  *static_cast<T volatile*>(target) = value;
#else
  __atomic_store(target, &value, __ATOMIC_RELAXED);
#endif
}

}  // namespace Kokkos
