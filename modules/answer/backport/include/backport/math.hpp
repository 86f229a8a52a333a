// <cmath> and <numbers>, callable from kernels.
#pragma once

#include <cmath>
#include <numbers>
#include <type_traits>

namespace Kokkos {

namespace numbers {
using namespace std::numbers;
}

namespace Impl {
// As in <cmath>, an integer counts as a double and the widest argument decides.
template <class... T>
using MathType = std::common_type_t<std::conditional_t<std::is_integral_v<T>, double, T>...>;
}  // namespace Impl

#define LOCKSTEP_MATH(name)                                                           \
  template <class... T>                                                               \
  requires(std::is_arithmetic_v<T> && ...) KOKKOS_INLINE_FUNCTION auto name(T... x) { \
    using std::name;                                                                  \
    return name(static_cast<Impl::MathType<T...>>(x)...);                             \
  }
LOCKSTEP_MATH(fabs)
LOCKSTEP_MATH(fmod)
LOCKSTEP_MATH(remainder)
LOCKSTEP_MATH(fma)
LOCKSTEP_MATH(fmax)
LOCKSTEP_MATH(fmin)
LOCKSTEP_MATH(fdim)
LOCKSTEP_MATH(exp)
LOCKSTEP_MATH(exp2)
LOCKSTEP_MATH(expm1)
LOCKSTEP_MATH(log)
LOCKSTEP_MATH(log10)
LOCKSTEP_MATH(log2)
LOCKSTEP_MATH(log1p)
LOCKSTEP_MATH(pow)
LOCKSTEP_MATH(sqrt)
LOCKSTEP_MATH(cbrt)
LOCKSTEP_MATH(hypot)
LOCKSTEP_MATH(sin)
LOCKSTEP_MATH(cos)
LOCKSTEP_MATH(tan)
LOCKSTEP_MATH(asin)
LOCKSTEP_MATH(acos)
LOCKSTEP_MATH(atan)
LOCKSTEP_MATH(atan2)
LOCKSTEP_MATH(sinh)
LOCKSTEP_MATH(cosh)
LOCKSTEP_MATH(tanh)
LOCKSTEP_MATH(asinh)
LOCKSTEP_MATH(acosh)
LOCKSTEP_MATH(atanh)
LOCKSTEP_MATH(erf)
LOCKSTEP_MATH(erfc)
LOCKSTEP_MATH(tgamma)
LOCKSTEP_MATH(lgamma)
LOCKSTEP_MATH(ceil)
LOCKSTEP_MATH(floor)
LOCKSTEP_MATH(trunc)
LOCKSTEP_MATH(round)
LOCKSTEP_MATH(lround)
LOCKSTEP_MATH(llround)
LOCKSTEP_MATH(rint)
LOCKSTEP_MATH(nearbyint)
LOCKSTEP_MATH(logb)
LOCKSTEP_MATH(nextafter)
LOCKSTEP_MATH(copysign)
LOCKSTEP_MATH(isfinite)
LOCKSTEP_MATH(isinf)
LOCKSTEP_MATH(isnan)
LOCKSTEP_MATH(signbit)
#undef LOCKSTEP_MATH

#define LOCKSTEP_FLOAT_MATH(name)                  \
  template <class... T>                            \
  KOKKOS_INLINE_FUNCTION float name##f(T... x) {   \
    return Kokkos::name(static_cast<float>(x)...); \
  }
LOCKSTEP_FLOAT_MATH(fabs)
LOCKSTEP_FLOAT_MATH(fma)
LOCKSTEP_FLOAT_MATH(fmax)
LOCKSTEP_FLOAT_MATH(fmin)
LOCKSTEP_FLOAT_MATH(exp)
LOCKSTEP_FLOAT_MATH(log)
LOCKSTEP_FLOAT_MATH(pow)
LOCKSTEP_FLOAT_MATH(sqrt)
LOCKSTEP_FLOAT_MATH(sin)
LOCKSTEP_FLOAT_MATH(cos)
LOCKSTEP_FLOAT_MATH(ceil)
LOCKSTEP_FLOAT_MATH(floor)
LOCKSTEP_FLOAT_MATH(round)
#undef LOCKSTEP_FLOAT_MATH

template <class T>
requires std::is_signed_v<decltype(+T{})> && std::is_arithmetic_v<T> KOKKOS_INLINE_FUNCTION auto
abs(T x) {
  if constexpr (std::is_floating_point_v<T>) {
    return Kokkos::fabs(x);
  } else {
    return x < 0 ? -x : +x;
  }
}

template <class T>
requires std::is_arithmetic_v<T> KOKKOS_INLINE_FUNCTION auto rsqrt(T x) {
  return 1 / Kokkos::sqrt(x);
}

}  // namespace Kokkos
