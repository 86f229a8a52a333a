// The numeric traits, both in Kokkos and in Kokkos::Experimental, as Kokkos 5.2 has them.
#pragma once

#include <limits>

namespace Kokkos {

#if KOKKOS_VERSION < 40000
#define LOCKSTEP_NEW_TRAIT(name)                               \
  namespace Experimental {                                     \
  template <class T>                                           \
  struct name {                                                \
    static constexpr T value = std::numeric_limits<T>::name(); \
  };                                                           \
  template <class T>                                           \
  inline constexpr T name##_v = name<T>::value;                \
  }
LOCKSTEP_NEW_TRAIT(denorm_min)
LOCKSTEP_NEW_TRAIT(quiet_NaN)
LOCKSTEP_NEW_TRAIT(signaling_NaN)
#undef LOCKSTEP_NEW_TRAIT
#endif

// Kokkos 3 has the _v forms only when it was itself built as C++17.
#if KOKKOS_VERSION < 40000 && !defined(KOKKOS_ENABLE_CXX17)
#define LOCKSTEP_VARIABLE(name)                    \
  namespace Experimental {                         \
  template <class T>                               \
  inline constexpr auto name##_v = name<T>::value; \
  }
#else
#define LOCKSTEP_VARIABLE(name)
#endif
#define LOCKSTEP_PROMOTE(name) \
  using Experimental::name;    \
  using Experimental::name##_v;
#define LOCKSTEP_TRAIT(name) LOCKSTEP_VARIABLE(name) LOCKSTEP_PROMOTE(name)

LOCKSTEP_TRAIT(infinity)
LOCKSTEP_TRAIT(finite_min)
LOCKSTEP_TRAIT(finite_max)
LOCKSTEP_TRAIT(epsilon)
LOCKSTEP_TRAIT(round_error)
LOCKSTEP_TRAIT(norm_min)
LOCKSTEP_TRAIT(digits)
LOCKSTEP_TRAIT(digits10)
LOCKSTEP_TRAIT(max_digits10)
LOCKSTEP_TRAIT(radix)
LOCKSTEP_TRAIT(min_exponent)
LOCKSTEP_TRAIT(min_exponent10)
LOCKSTEP_TRAIT(max_exponent)
LOCKSTEP_TRAIT(max_exponent10)
LOCKSTEP_PROMOTE(denorm_min)
LOCKSTEP_PROMOTE(quiet_NaN)
LOCKSTEP_PROMOTE(signaling_NaN)

#undef LOCKSTEP_TRAIT
#undef LOCKSTEP_PROMOTE
#undef LOCKSTEP_VARIABLE

}  // namespace Kokkos
