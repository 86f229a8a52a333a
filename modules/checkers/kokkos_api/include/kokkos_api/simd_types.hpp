// basic_simd and basic_simd_mask.
#pragma once

#include <concepts>
#include <type_traits>
#include <utility>

#include "kokkos_api/simd_registers.hpp"

namespace Kokkos::Experimental {

namespace simd_abi {

template <int N>
struct fixed_size {
  static constexpr int lanes = N;
};
using scalar = fixed_size<1>;

namespace Impl {
// As in Kokkos 5, there is one lane, whatever was asked for, where the code may run on a GPU.
template <class T, int N>
using native_abi = fixed_size<LOCKSTEP_SIMD_BYTES == 0 ? 1
                              : N == 0                 ? int{LOCKSTEP_SIMD_BYTES / sizeof(T)}
                                                       : N>;
}  // namespace Impl
}  // namespace simd_abi

class simd_alignment_vector_aligned {};
template <class... Flags>
struct simd_flags {};
using element_aligned_tag = simd_flags<>;
using vector_aligned_tag = simd_flags<simd_alignment_vector_aligned>;
inline constexpr element_aligned_tag simd_flag_default{};
inline constexpr vector_aligned_tag simd_flag_aligned{};

namespace Impl {

struct FromRegister {};

template <class Generator, class T>
concept GeneratorOf = std::is_invocable_r_v<T, Generator, std::integral_constant<simd_size_t, 0>>;

// Unlike std::integral_constant, callable in a kernel.
template <simd_size_t N>
struct Constant {
  static constexpr simd_size_t value = N;
  KOKKOS_INLINE_FUNCTION constexpr simd_size_t operator()() const { return N; }
  KOKKOS_INLINE_FUNCTION constexpr operator simd_size_t() const { return N; }
};

template <class Vector, class T, class Generator, simd_size_t... Lane>
LOCKSTEP_SIMD_INLINE Vector generate(Generator& generator,
                                     std::integer_sequence<simd_size_t, Lane...> /*lanes*/) {
  if constexpr (sizeof...(Lane) == 1) {
    return static_cast<T>(generator(0));
  } else {
    return Vector{static_cast<T>(generator(Constant<Lane>{}))...};
  }
}

template <class Vector>
LOCKSTEP_SIMD_INLINE auto lane_of(Vector const& vector, [[maybe_unused]] simd_size_t lane) {
  if constexpr (std::is_arithmetic_v<Vector>) {
    return vector;
  } else {
    return vector[lane];
  }
}

template <class Simd>
LOCKSTEP_SIMD_INLINE auto nearest_integers(Simd const& x) {
  if constexpr (requires { native::round(x.impl_lanes); }) {
    return native::round(x.impl_lanes);
  } else {
    return Simd([&](int lane) { return Kokkos::nearbyint(x[lane]); }).impl_lanes;
  }
}

}  // namespace Impl

#define LOCKSTEP_OPERATOR(Result, Operand, name, operation)                              \
  friend LOCKSTEP_SIMD_INLINE Result operator name(Operand const& a, Operand const& b) { \
    return {Impl::FromRegister{},                                                        \
            static_cast<typename Result::Vector>(a.impl_lanes operation b.impl_lanes)};  \
  }
#define LOCKSTEP_OPERATOR_AND_ASSIGNMENT(Type, operation)                           \
  LOCKSTEP_OPERATOR(Type, Type, operation, operation)                               \
  friend LOCKSTEP_SIMD_INLINE Type& operator operation##=(Type& a, Type const& b) { \
    return a = a operation b;                                                       \
  }

template <class T, class Abi>
class basic_simd_mask {
 public:
  using value_type = bool;
  using abi_type = Abi;
  using Vector = typename Impl::Register<T, Abi::lanes>::Mask;
  static constexpr Impl::Constant<Abi::lanes> size{};

  basic_simd_mask() = default;
  LOCKSTEP_SIMD_INLINE basic_simd_mask(Impl::FromRegister /*tag*/, Vector lanes)
      : impl_lanes(lanes) {}
  LOCKSTEP_SIMD_INLINE explicit basic_simd_mask(bool value)
      : impl_lanes(value ? Vector{} == Vector{} : Vector{}) {}

  template <Impl::GeneratorOf<bool> Generator>
  LOCKSTEP_SIMD_INLINE explicit basic_simd_mask(Generator&& generator) {
    using Lane = decltype(Impl::lane_of(impl_lanes, 0));
    auto truth = [&](auto lane) { return static_cast<bool>(generator(lane)); };
    impl_lanes =
        Impl::generate<Vector, Lane>(truth, std::make_integer_sequence<int, Abi::lanes>{}) != 0;
  }

  template <class U>
  LOCKSTEP_SIMD_INLINE explicit basic_simd_mask(basic_simd_mask<U, Abi> const& other) {
    if constexpr (Abi::lanes == 1) {
      impl_lanes = other.impl_lanes;
    } else {
      impl_lanes = LOCKSTEP_CONVERT_LANES(other.impl_lanes, Vector);
    }
  }

  LOCKSTEP_SIMD_INLINE bool operator[](Impl::simd_size_t lane) const {
    return Impl::lane_of(impl_lanes, lane) != 0;
  }
  LOCKSTEP_SIMD_INLINE basic_simd_mask operator!() const { return *this ^ basic_simd_mask(true); }
  LOCKSTEP_SIMD_INLINE basic_simd_mask operator~() const { return !*this; }

  LOCKSTEP_OPERATOR(basic_simd_mask, basic_simd_mask, &&, &)
  LOCKSTEP_OPERATOR(basic_simd_mask, basic_simd_mask, ||, |)
  LOCKSTEP_OPERATOR(basic_simd_mask, basic_simd_mask, ==, ==)
  LOCKSTEP_OPERATOR(basic_simd_mask, basic_simd_mask, !=, !=)
  LOCKSTEP_OPERATOR_AND_ASSIGNMENT(basic_simd_mask, &)
  LOCKSTEP_OPERATOR_AND_ASSIGNMENT(basic_simd_mask, |)
  LOCKSTEP_OPERATOR_AND_ASSIGNMENT(basic_simd_mask, ^)

  Vector impl_lanes;
};

template <class T, class Abi>
class basic_simd {
 public:
  using value_type = T;
  using abi_type = Abi;
  using mask_type = basic_simd_mask<T, Abi>;
  using Vector = typename Impl::Register<T, Abi::lanes>::Values;
  static constexpr Impl::Constant<Abi::lanes> size{};

  basic_simd() = default;
  LOCKSTEP_SIMD_INLINE basic_simd(Impl::FromRegister /*tag*/, Vector lanes) : impl_lanes(lanes) {}

  // Subtracting zero fills every lane, and unlike adding it keeps the sign of -0.0.
  template <std::convertible_to<T> U>
  LOCKSTEP_SIMD_INLINE basic_simd(U&& value) : impl_lanes(static_cast<T>(value) - Vector{}) {}

  template <Impl::GeneratorOf<T> Generator>
  LOCKSTEP_SIMD_INLINE explicit basic_simd(Generator&& generator)
      : impl_lanes(
            Impl::generate<Vector, T>(generator, std::make_integer_sequence<int, Abi::lanes>{})) {}

  template <class U>
  LOCKSTEP_SIMD_INLINE explicit(std::is_integral_v<T> != std::is_integral_v<U> ||
                                sizeof(T) < sizeof(U)) basic_simd(basic_simd<U, Abi> const& other) {
    if constexpr (Abi::lanes == 1) {
      impl_lanes = static_cast<T>(other.impl_lanes);
    } else if constexpr (Impl::conversion_rounds<U, T>) {
      impl_lanes = LOCKSTEP_CONVERT_LANES(Impl::nearest_integers(other), Vector);
    } else {
      impl_lanes = LOCKSTEP_CONVERT_LANES(other.impl_lanes, Vector);
    }
  }

  // A template, so that basic_simd(0) is a value and not a null pointer.
  template <std::same_as<T> U>
  LOCKSTEP_SIMD_INLINE explicit basic_simd(U const* from, element_aligned_tag /*flag*/ = {}) {
    impl_lanes = *reinterpret_cast<typename Impl::Register<T, Abi::lanes>::Unaligned const*>(from);
  }

  // Volatile keeps the aligned instruction, so a false promise fails on every run and not only
  // where the compiler happens not to fold the load into the arithmetic.
  LOCKSTEP_SIMD_INLINE explicit basic_simd(T const* from, vector_aligned_tag /*flag*/) {
    using Aligned = std::conditional_t<Abi::lanes == 1, Vector, Vector volatile>;
    impl_lanes = *reinterpret_cast<Aligned const*>(from);
  }

  template <class... Flags>
  LOCKSTEP_SIMD_INLINE explicit basic_simd(T const* from, mask_type const& mask,
                                           simd_flags<Flags...> /*flag*/ = {}) {
    if constexpr (requires { Impl::native::load(from, mask.impl_lanes); }) {
      impl_lanes = (Vector)Impl::native::load(from, mask.impl_lanes);
    } else {
      *this = basic_simd([&](Impl::simd_size_t lane) { return mask[lane] ? from[lane] : T{}; });
    }
  }

  LOCKSTEP_SIMD_INLINE T operator[](Impl::simd_size_t lane) const {
    return Impl::lane_of(impl_lanes, lane);
  }
  LOCKSTEP_SIMD_INLINE basic_simd operator-() const {
    return {Impl::FromRegister{}, static_cast<Vector>(-impl_lanes)};
  }
  LOCKSTEP_SIMD_INLINE basic_simd operator~() const {
    return {Impl::FromRegister{}, static_cast<Vector>(~impl_lanes)};
  }

  LOCKSTEP_OPERATOR_AND_ASSIGNMENT(basic_simd, +)
  LOCKSTEP_OPERATOR_AND_ASSIGNMENT(basic_simd, -)
  LOCKSTEP_OPERATOR_AND_ASSIGNMENT(basic_simd, *)
  LOCKSTEP_OPERATOR_AND_ASSIGNMENT(basic_simd, /)
  LOCKSTEP_OPERATOR_AND_ASSIGNMENT(basic_simd, &)
  LOCKSTEP_OPERATOR_AND_ASSIGNMENT(basic_simd, |)
  LOCKSTEP_OPERATOR_AND_ASSIGNMENT(basic_simd, ^)
  LOCKSTEP_OPERATOR_AND_ASSIGNMENT(basic_simd, <<)
  LOCKSTEP_OPERATOR_AND_ASSIGNMENT(basic_simd, >>)
  LOCKSTEP_OPERATOR(mask_type, basic_simd, ==, ==)
  LOCKSTEP_OPERATOR(mask_type, basic_simd, !=, !=)
  LOCKSTEP_OPERATOR(mask_type, basic_simd, <, <)
  LOCKSTEP_OPERATOR(mask_type, basic_simd, <=, <=)
  LOCKSTEP_OPERATOR(mask_type, basic_simd, >, >)
  LOCKSTEP_OPERATOR(mask_type, basic_simd, >=, >=)

  Vector impl_lanes;
};

#undef LOCKSTEP_OPERATOR_AND_ASSIGNMENT
#undef LOCKSTEP_OPERATOR

template <class T, Impl::simd_size_t N = 0>
using simd = basic_simd<T, simd_abi::Impl::native_abi<T, N>>;
template <class T, Impl::simd_size_t N = 0>
using simd_mask = basic_simd_mask<T, simd_abi::Impl::native_abi<T, N>>;

}  // namespace Kokkos::Experimental
