// Function objects that may be called in a kernel.
#pragma once

#include <Kokkos_Core.hpp>

namespace Kokkos {

// FNV-1a over the bytes of the key.
template <class T>
struct pod_hash {
  LOCKSTEP_UNCOUNTED_FUNCTION std::uint32_t operator()(T const& key) const {
    std::uint32_t hash = 2166136261U;
    for (std::size_t k = 0; k < sizeof(T); ++k) {
      hash = (hash ^ reinterpret_cast<unsigned char const*>(&key)[k]) * 16777619U;
    }
    return hash;
  }
};

template <class T>
struct pod_equal_to {
  KOKKOS_INLINE_FUNCTION bool operator()(T const& a, T const& b) const {
    using Bytes = Array<unsigned char, sizeof(T)>;
    return same(__builtin_bit_cast(Bytes, a), __builtin_bit_cast(Bytes, b));
  }

 private:
  template <class Bytes>
  LOCKSTEP_UNCOUNTED_FUNCTION static bool same(Bytes const& a, Bytes const& b) {
    return __builtin_memcmp(&a, &b, sizeof(T)) == 0;
  }
};

template <class T>
struct pod_not_equal_to {
  KOKKOS_INLINE_FUNCTION bool operator()(T const& a, T const& b) const {
    return !pod_equal_to<T>()(a, b);
  }
};

#define LOCKSTEP_COMPARISON(name, operation)                                                       \
  template <class T>                                                                               \
  struct name {                                                                                    \
    KOKKOS_INLINE_FUNCTION bool operator()(T const& a, T const& b) const { return a operation b; } \
  };
LOCKSTEP_COMPARISON(equal_to, ==)
LOCKSTEP_COMPARISON(not_equal_to, !=)
LOCKSTEP_COMPARISON(less, <)
LOCKSTEP_COMPARISON(less_equal, <=)
LOCKSTEP_COMPARISON(greater, >)
LOCKSTEP_COMPARISON(greater_equal, >=)
#undef LOCKSTEP_COMPARISON

}  // namespace Kokkos
