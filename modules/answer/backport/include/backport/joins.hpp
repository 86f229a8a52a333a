// Kokkos 3 joins partial results through volatile references, and silently adds them when a join
// lacks that qualifier. This makes it call a plain join, or a plain operator+=, as Kokkos 5 does.
#pragma once

namespace Kokkos::Impl {

template <class Functor, class Destination, class Source>
concept JoinsWith = requires(Functor const& functor, Destination destination, Source source) {
  functor.join(destination, source);
};

template <class T>
concept AddsOnlyPlainly = !requires(T volatile & sum, T const volatile& term) {
  sum += term;
};

// Sum declares a volatile join for every type, and for such a type it does not compile.
template <class Functor>
inline constexpr bool is_plain_sum = false;
template <AddsOnlyPlainly T, class Space>
inline constexpr bool is_plain_sum<Sum<T, Space>> = true;
template <AddsOnlyPlainly T, class Space>
struct FunctorValueJoinFunction<Sum<T, Space>, void, false> {};

template <class Functor, class T>
concept OnlyPlainJoin = is_plain_sum<Functor> ||
    (JoinsWith<Functor, T&, T const&> && !JoinsWith<Functor, T volatile&, T const volatile&>);

template <class Functor, class T>
concept OnlyPlainSum = AddsOnlyPlainly<T> && !JoinsWith<Functor, T&, T const&>;

// Orders accesses as volatile did. The lanes of a warp read each other's values with no barrier, so
// no access may move. CUDA's assembler sees no empty statement, and would move a load above a
// store.
KOKKOS_FORCEINLINE_FUNCTION void order_accesses() {
#if defined(__CUDA_ARCH__)
  __threadfence_block();
#else
  asm volatile("" ::: "memory");
#endif
}

template <class Functor, class T>
requires OnlyPlainJoin<Functor, T> || OnlyPlainSum<Functor, T>
struct FunctorValueJoin<Functor, void, T&, void> {
  Functor const& functor;

  KOKKOS_INLINE_FUNCTION FunctorValueJoin(Functor const& owner) : functor(owner) {}

  KOKKOS_INLINE_FUNCTION static void join(Functor const& owner, void volatile* destination,
                                          void const volatile* source) {
    T& to = *static_cast<T*>(const_cast<void*>(destination));
    order_accesses();
    // A copy, because the next lane joins into the source while this one may still be reading it.
    T const from = *static_cast<T const*>(const_cast<void const*>(source));
    order_accesses();
    if constexpr (OnlyPlainJoin<Functor, T>) {
      owner.join(to, from);
    } else {
      to += from;
    }
    order_accesses();
  }

  KOKKOS_INLINE_FUNCTION void operator()(T volatile& destination, T const volatile& source) const {
    join(functor, &destination, &source);
  }
};

template <class Functor, class T>
requires(JoinsWith<Functor, T*, T const*> &&
         !JoinsWith<Functor, T volatile*, T const volatile*>) struct FunctorValueJoin<Functor, void,
                                                                                      T*, void> {
  Functor const& functor;

  KOKKOS_INLINE_FUNCTION FunctorValueJoin(Functor const& owner) : functor(owner) {}

  KOKKOS_INLINE_FUNCTION static void join(Functor const& owner, void volatile* destination,
                                          void const volatile* source) {
    order_accesses();
    owner.join(static_cast<T*>(const_cast<void*>(destination)),
               static_cast<T const*>(const_cast<void const*>(source)));
    order_accesses();
  }

  KOKKOS_INLINE_FUNCTION void operator()(T volatile* destination, T const volatile* source) const {
    join(functor, destination, source);
  }
};

}  // namespace Kokkos::Impl
