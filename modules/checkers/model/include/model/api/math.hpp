// Mathematical functions and constants. On the model they are the standard library's.
#pragma once

#include <algorithm>
#include <bit>
#include <cmath>
#include <complex>
#include <cstdlib>
#include <limits>
#include <numbers>

#include "model/api/reducers.hpp"

namespace Kokkos {

using ::sqrtf, ::expf, ::logf, ::powf, ::sinf, ::cosf, ::fabsf, ::fmaf, ::fminf, ::fmaxf, ::floorf,
    ::ceilf, ::roundf;
using std::abs, std::fabs, std::fmod, std::remainder, std::remquo, std::fma, std::fmax, std::fmin,
    std::fdim, std::nan, std::exp, std::exp2, std::expm1, std::log, std::log10, std::log2,
    std::log1p, std::pow, std::sqrt, std::cbrt, std::hypot, std::sin, std::cos, std::tan, std::asin,
    std::acos, std::atan, std::atan2, std::sinh, std::cosh, std::tanh, std::asinh, std::acosh,
    std::atanh, std::erf, std::erfc, std::tgamma, std::lgamma, std::ceil, std::floor, std::trunc,
    std::round, std::lround, std::llround, std::nearbyint, std::rint, std::frexp, std::ldexp,
    std::modf, std::scalbn, std::logb, std::ilogb, std::nextafter, std::copysign, std::isfinite,
    std::isinf, std::isnan, std::signbit;
using std::bit_cast, std::bit_ceil, std::bit_floor, std::bit_width, std::countl_one,
    std::countl_zero, std::countr_one, std::countr_zero, std::has_single_bit, std::popcount,
    std::rotl, std::rotr;
using std::clamp, std::max, std::min, std::minmax;
using std::complex, std::conj, std::imag, std::polar, std::real;

namespace numbers = std::numbers;

template <class T>
auto rsqrt(T value) {
  return 1 / sqrt(value);
}

template <class T>
struct reduction_identity<complex<T>> {
  static constexpr complex<T> sum() { return 0; }
  static constexpr complex<T> prod() { return 1; }
};

#define LOCKSTEP_LIMIT(name, standard)                              \
  template <class T>                                                \
  struct name {                                                     \
    static constexpr auto value = std::numeric_limits<T>::standard; \
  };                                                                \
  template <class T>                                                \
  inline constexpr auto name##_v = name<T>::value;                  \
  namespace Experimental {                                          \
  using Kokkos::name, Kokkos::name##_v;                             \
  }

LOCKSTEP_LIMIT(infinity, infinity())
LOCKSTEP_LIMIT(finite_min, lowest())
LOCKSTEP_LIMIT(finite_max, max())
LOCKSTEP_LIMIT(epsilon, epsilon())
LOCKSTEP_LIMIT(round_error, round_error())
LOCKSTEP_LIMIT(norm_min, min())
LOCKSTEP_LIMIT(denorm_min, denorm_min())
LOCKSTEP_LIMIT(quiet_NaN, quiet_NaN())
LOCKSTEP_LIMIT(signaling_NaN, signaling_NaN())
LOCKSTEP_LIMIT(digits, digits)
LOCKSTEP_LIMIT(digits10, digits10)
LOCKSTEP_LIMIT(max_digits10, max_digits10)
LOCKSTEP_LIMIT(radix, radix)
LOCKSTEP_LIMIT(min_exponent, min_exponent)
LOCKSTEP_LIMIT(min_exponent10, min_exponent10)
LOCKSTEP_LIMIT(max_exponent, max_exponent)
LOCKSTEP_LIMIT(max_exponent10, max_exponent10)
#undef LOCKSTEP_LIMIT

namespace Experimental {

// Where Kokkos 3 keeps them.
using std::fabs, std::fmod, std::fmax, std::fmin, std::exp, std::log, std::pow, std::sqrt,
    std::hypot, std::sin, std::cos, std::ceil, std::floor, std::isfinite, std::isinf, std::isnan;

template <class T>
int popcount_builtin(T bits) {
  return popcount(bits);
}
template <class T>
int countl_zero_builtin(T bits) {
  return countl_zero(bits);
}
template <class T>
int countr_zero_builtin(T bits) {
  return countr_zero(bits);
}

}  // namespace Experimental
}  // namespace Kokkos
