// The numeric traits, both in Kokkos and in Kokkos::Experimental, as Kokkos 5.2 has them.
#pragma once

#include <limits>

namespace Kokkos {

#define LOCKSTEP_DEFINE(name, standard)                             \
  template <class T>                                                \
  struct name {                                                     \
    static constexpr auto value = std::numeric_limits<T>::standard; \
  };
#define LOCKSTEP_VARIABLE(name) \
  template <class T>            \
  inline constexpr auto name##_v = name<T>::value;

// What is missing of the traits that Kokkos 3 has, and of those that came later. Kokkos 3 has the
// _v forms only when it was itself built as C++17.
#if defined(LOCKSTEP_MODEL)
#define LOCKSTEP_OLD(name, standard) LOCKSTEP_DEFINE(name, standard) LOCKSTEP_VARIABLE(name)
#elif KOKKOS_VERSION < 40000 && !defined(KOKKOS_ENABLE_CXX17)
#define LOCKSTEP_OLD(name, standard) LOCKSTEP_VARIABLE(name)
#else
#define LOCKSTEP_OLD(name, standard)
#endif
#if defined(LOCKSTEP_MODEL) || KOKKOS_VERSION < 40000
#define LOCKSTEP_NEW(name, standard) LOCKSTEP_DEFINE(name, standard) LOCKSTEP_VARIABLE(name)
#else
#define LOCKSTEP_NEW(name, standard)
#endif

#define LOCKSTEP_TRAIT(age, name, standard) \
  namespace Experimental {                  \
  LOCKSTEP_##age(name, standard)            \
  }                                         \
  using Experimental::name;                 \
  using Experimental::name##_v;

LOCKSTEP_TRAIT(OLD, infinity, infinity())
LOCKSTEP_TRAIT(OLD, finite_min, lowest())
LOCKSTEP_TRAIT(OLD, finite_max, max())
LOCKSTEP_TRAIT(OLD, epsilon, epsilon())
LOCKSTEP_TRAIT(OLD, round_error, round_error())
LOCKSTEP_TRAIT(OLD, norm_min, min())
LOCKSTEP_TRAIT(OLD, digits, digits)
LOCKSTEP_TRAIT(OLD, digits10, digits10)
LOCKSTEP_TRAIT(OLD, max_digits10, max_digits10)
LOCKSTEP_TRAIT(OLD, radix, radix)
LOCKSTEP_TRAIT(OLD, min_exponent, min_exponent)
LOCKSTEP_TRAIT(OLD, min_exponent10, min_exponent10)
LOCKSTEP_TRAIT(OLD, max_exponent, max_exponent)
LOCKSTEP_TRAIT(OLD, max_exponent10, max_exponent10)
LOCKSTEP_TRAIT(NEW, denorm_min, denorm_min())
LOCKSTEP_TRAIT(NEW, quiet_NaN, quiet_NaN())
LOCKSTEP_TRAIT(NEW, signaling_NaN, signaling_NaN())

#undef LOCKSTEP_TRAIT
#undef LOCKSTEP_NEW
#undef LOCKSTEP_OLD
#undef LOCKSTEP_VARIABLE
#undef LOCKSTEP_DEFINE

}  // namespace Kokkos
