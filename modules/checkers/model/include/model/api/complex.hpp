// Kokkos::complex, which unlike std::complex may be used in a kernel.
#pragma once

#include <complex>
#include <ostream>
#include <type_traits>

#include "model/api/builtin_reducers.hpp"

namespace Kokkos {

template <class T>
class alignas(2 * sizeof(T)) complex {
 public:
  using value_type = T;

  complex() = default;
  KOKKOS_INLINE_FUNCTION constexpr complex(T real, T imaginary = 0)
      : real_(real), imaginary_(imaginary) {}
  template <class U>
  KOKKOS_INLINE_FUNCTION constexpr complex(complex<U> const& z)
      : real_(z.real()), imaginary_(z.imag()) {}
  constexpr complex(std::complex<T> const& z) : real_(z.real()), imaginary_(z.imag()) {}
  constexpr operator std::complex<T>() const { return {real_, imaginary_}; }

  KOKKOS_INLINE_FUNCTION constexpr T real() const { return real_; }
  KOKKOS_INLINE_FUNCTION constexpr T imag() const { return imaginary_; }
  KOKKOS_INLINE_FUNCTION constexpr T& real() { return real_; }
  KOKKOS_INLINE_FUNCTION constexpr T& imag() { return imaginary_; }
  KOKKOS_INLINE_FUNCTION constexpr void real(T value) { real_ = value; }
  KOKKOS_INLINE_FUNCTION constexpr void imag(T value) { imaginary_ = value; }

  KOKKOS_INLINE_FUNCTION constexpr complex operator+() const { return *this; }
  KOKKOS_INLINE_FUNCTION constexpr complex operator-() const { return {-real_, -imaginary_}; }
  KOKKOS_INLINE_FUNCTION constexpr complex& operator+=(complex z) {
    return *this = {real_ + z.real_, imaginary_ + z.imaginary_};
  }
  KOKKOS_INLINE_FUNCTION constexpr complex& operator-=(complex z) { return *this += -z; }
  KOKKOS_INLINE_FUNCTION constexpr complex& operator*=(complex z) {
    return *this = {real_ * z.real_ - imaginary_ * z.imaginary_,
                    real_ * z.imaginary_ + imaginary_ * z.real_};
  }
  // Dividing by the modulus twice cannot overflow where its square would.
  KOKKOS_INLINE_FUNCTION complex& operator/=(complex z) {
    T const modulus = Kokkos::hypot(z.real_, z.imaginary_);
    if (modulus != 0) *this *= complex(z.real_ / modulus, -z.imaginary_ / modulus);
    return *this = {real_ / modulus, imaginary_ / modulus};
  }

  friend KOKKOS_INLINE_FUNCTION constexpr bool operator==(complex const& a, complex const& b) {
    return a.real_ == b.real_ && a.imaginary_ == b.imaginary_;
  }
  friend std::ostream& operator<<(std::ostream& out, complex const& z) {
    return out << std::complex<T>(z.real_, z.imaginary_);
  }

 private:
  T real_{};
  T imaginary_{};
};

#define LOCKSTEP_COMPLEX_OPERATOR(operation)                                           \
  template <class T, class U>                                                          \
  KOKKOS_INLINE_FUNCTION constexpr auto operator operation(complex<T> const& a,        \
                                                           complex<U> const& b) {      \
    return complex<std::common_type_t<T, U>>(a) operation## = b;                       \
  }                                                                                    \
  template <class T, Impl::Arithmetic U>                                               \
  KOKKOS_INLINE_FUNCTION constexpr auto operator operation(complex<T> const& a, U b) { \
    return a operation complex<std::common_type_t<T, U>>(b);                           \
  }                                                                                    \
  template <Impl::Arithmetic T, class U>                                               \
  KOKKOS_INLINE_FUNCTION constexpr auto operator operation(T a, complex<U> const& b) { \
    return complex<std::common_type_t<T, U>>(a) operation b;                           \
  }
LOCKSTEP_COMPLEX_OPERATOR(+)
LOCKSTEP_COMPLEX_OPERATOR(-)
LOCKSTEP_COMPLEX_OPERATOR(*)
LOCKSTEP_COMPLEX_OPERATOR(/)
#undef LOCKSTEP_COMPLEX_OPERATOR

template <class T>
KOKKOS_INLINE_FUNCTION complex<T> polar(T const& modulus, T const& angle = T()) {
  return {modulus * Kokkos::cos(angle), modulus * Kokkos::sin(angle)};
}

#define LOCKSTEP_COMPLEX_FUNCTION(name, ...)              \
  template <class T>                                      \
  KOKKOS_INLINE_FUNCTION auto name(complex<T> const& z) { \
    return __VA_ARGS__;                                   \
  }
LOCKSTEP_COMPLEX_FUNCTION(real, z.real())
LOCKSTEP_COMPLEX_FUNCTION(imag, z.imag())
LOCKSTEP_COMPLEX_FUNCTION(conj, complex<T>(z.real(), -z.imag()))
LOCKSTEP_COMPLEX_FUNCTION(abs, Kokkos::hypot(z.real(), z.imag()))
LOCKSTEP_COMPLEX_FUNCTION(exp, Kokkos::polar(Kokkos::exp(z.real()), z.imag()))
LOCKSTEP_COMPLEX_FUNCTION(log, complex<T>(Kokkos::log(Kokkos::abs(z)),
                                          Kokkos::atan2(z.imag(), z.real())))
LOCKSTEP_COMPLEX_FUNCTION(sqrt, Kokkos::polar(Kokkos::sqrt(Kokkos::abs(z)),
                                              Kokkos::atan2(z.imag(), z.real()) / 2))
LOCKSTEP_COMPLEX_FUNCTION(sin, complex<T>(Kokkos::sin(z.real()) * Kokkos::cosh(z.imag()),
                                          Kokkos::cos(z.real()) * Kokkos::sinh(z.imag())))
LOCKSTEP_COMPLEX_FUNCTION(cos, complex<T>(Kokkos::cos(z.real()) * Kokkos::cosh(z.imag()),
                                          -Kokkos::sin(z.real()) * Kokkos::sinh(z.imag())))
#undef LOCKSTEP_COMPLEX_FUNCTION

template <class T, class Exponent>
KOKKOS_INLINE_FUNCTION auto pow(complex<T> const& z, Exponent const& exponent) {
  using Result = decltype(z * exponent);
  return z == complex<T>() ? Result() : Kokkos::exp(Kokkos::log(z) * exponent);
}

template <class T>
struct reduction_identity<complex<T>> {
  KOKKOS_INLINE_FUNCTION static constexpr complex<T> sum() { return 0; }
  KOKKOS_INLINE_FUNCTION static constexpr complex<T> prod() { return 1; }
};

}  // namespace Kokkos
