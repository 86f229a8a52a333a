// Selection, reductions and mathematics on the SIMD types.
#pragma once

#include <functional>

#include "kokkos_api/simd_types.hpp"

namespace Kokkos {
namespace Experimental {

template <class T, class Abi>
LOCKSTEP_SIMD_INLINE basic_simd<T, Abi> condition(
    std::type_identity_t<basic_simd_mask<T, Abi>> const& mask, basic_simd<T, Abi> const& if_true,
    basic_simd<T, Abi> const& if_false) {
  // A true lane is all ones. Testing its sign lets the compiler use one blend instruction.
  if constexpr (Abi::lanes == 1) {
    return mask.impl_lanes ? if_true : if_false;
  } else {
    return {Impl::FromRegister{}, mask.impl_lanes < 0 ? if_true.impl_lanes : if_false.impl_lanes};
  }
}

// Kokkos 5 also takes a scalar for either choice, where it has vector instructions.
template <class T, class Abi, class IfTrue, class IfFalse>
requires std::is_arithmetic_v<IfTrue> || std::is_arithmetic_v<IfFalse>
    LOCKSTEP_SIMD_INLINE basic_simd<T, Abi> condition(basic_simd_mask<T, Abi> const& mask,
                                                      IfTrue const& if_true,
                                                      IfFalse const& if_false) {
  return condition(mask, basic_simd<T, Abi>(if_true), basic_simd<T, Abi>(if_false));
}

template <class T, class Abi>
LOCKSTEP_SIMD_INLINE bool any_of(basic_simd_mask<T, Abi> const& mask) {
  if constexpr (requires { Impl::native::any(mask.impl_lanes); }) {
    return Impl::native::any(mask.impl_lanes);
  } else {
    bool any = false;
    for (int lane = 0; lane < Abi::lanes; ++lane) {
      any |= mask[lane];
    }
    return any;
  }
}
template <class T, class Abi>
LOCKSTEP_SIMD_INLINE bool none_of(basic_simd_mask<T, Abi> const& mask) {
  return !any_of(mask);
}
template <class T, class Abi>
LOCKSTEP_SIMD_INLINE bool all_of(basic_simd_mask<T, Abi> const& mask) {
  return none_of(!mask);
}
LOCKSTEP_SIMD_INLINE bool any_of(bool value) { return value; }
LOCKSTEP_SIMD_INLINE bool none_of(bool value) { return !value; }
LOCKSTEP_SIMD_INLINE bool all_of(bool value) { return value; }

template <class T, class Abi, std::invocable<T, T> Operation = std::plus<>>
LOCKSTEP_SIMD_INLINE T reduce(basic_simd<T, Abi> const& x,
                              [[maybe_unused]] Operation operation = {}) {
  T result = x[0];
  if constexpr (Abi::lanes > 1) {
    for (int lane = 1; lane < Abi::lanes; ++lane) {
      // A kernel may not call the standard library's function objects.
      if constexpr (std::is_same_v<Operation, std::plus<>>) {
        result += x[lane];
      } else {
        result = operation(result, x[lane]);
      }
    }
  }
  return result;
}

template <class T, class Abi, class Operation = std::plus<>>
LOCKSTEP_SIMD_INLINE T
reduce(basic_simd<T, Abi> const& x, basic_simd_mask<T, Abi> const& mask, Operation operation = {},
       std::type_identity_t<T> identity = std::is_same_v<Operation, std::multiplies<>> ? 1
                                          : std::is_same_v<Operation, std::bit_and<>>  ? -1
                                                                                       : 0) {
  return reduce(condition(mask, x, identity), operation);
}

template <class T, class Abi>
LOCKSTEP_SIMD_INLINE T reduce_min(basic_simd<T, Abi> const& x) {
  return reduce(x, [](T a, T b) { return b < a ? b : a; });
}
template <class T, class Abi>
LOCKSTEP_SIMD_INLINE T reduce_max(basic_simd<T, Abi> const& x) {
  return reduce(x, [](T a, T b) { return a < b ? b : a; });
}
template <class T, class Abi>
LOCKSTEP_SIMD_INLINE T reduce_min(basic_simd<T, Abi> const& x,
                                  basic_simd_mask<T, Abi> const& mask) {
  return reduce_min(condition(mask, x, reduction_identity<T>::min()));
}
template <class T, class Abi>
LOCKSTEP_SIMD_INLINE T reduce_max(basic_simd<T, Abi> const& x,
                                  basic_simd_mask<T, Abi> const& mask) {
  return reduce_max(condition(mask, x, reduction_identity<T>::max()));
}

}  // namespace Experimental

#define LOCKSTEP_SIMD Experimental::basic_simd<T, Abi>

template <class T, class Abi>
LOCKSTEP_SIMD_INLINE LOCKSTEP_SIMD min(LOCKSTEP_SIMD const& a, LOCKSTEP_SIMD const& b) {
  return {Experimental::Impl::FromRegister{},
          b.impl_lanes < a.impl_lanes ? b.impl_lanes : a.impl_lanes};
}
template <class T, class Abi>
LOCKSTEP_SIMD_INLINE LOCKSTEP_SIMD max(LOCKSTEP_SIMD const& a, LOCKSTEP_SIMD const& b) {
  return {Experimental::Impl::FromRegister{},
          a.impl_lanes < b.impl_lanes ? b.impl_lanes : a.impl_lanes};
}

template <class T, class Abi>
LOCKSTEP_SIMD_INLINE LOCKSTEP_SIMD abs(LOCKSTEP_SIMD const& x) {
  if constexpr (std::is_floating_point_v<T> && Abi::lanes > 1) {
    using Bits = typename LOCKSTEP_SIMD::mask_type::Vector;
    Bits const sign = (Bits)LOCKSTEP_SIMD(-0.0).impl_lanes;
    return {Experimental::Impl::FromRegister{},
            (typename LOCKSTEP_SIMD::Vector)((Bits)x.impl_lanes & ~sign)};
  } else {
    return condition(x <= 0, 0 - x, x);
  }
}

#define LOCKSTEP_EACH_LANE(name, scalar_name)                                                  \
  template <class T, class Abi, std::convertible_to<LOCKSTEP_SIMD>... Rest>                    \
  LOCKSTEP_SIMD_INLINE LOCKSTEP_SIMD name(LOCKSTEP_SIMD const& x, Rest const&... rest) {       \
    return LOCKSTEP_SIMD(                                                                      \
        [&](int lane) { return Kokkos::scalar_name(x[lane], LOCKSTEP_SIMD(rest)[lane]...); }); \
  }
#define LOCKSTEP_NATIVE(name, scalar_name)                                                        \
  namespace Experimental::Impl {                                                                  \
  LOCKSTEP_EACH_LANE(each_lane_##name, scalar_name)                                               \
  }                                                                                               \
  template <class T, class Abi, std::convertible_to<LOCKSTEP_SIMD>... Rest>                       \
  LOCKSTEP_SIMD_INLINE LOCKSTEP_SIMD name(LOCKSTEP_SIMD const& x, Rest const&... rest) {          \
    if constexpr (std::is_floating_point_v<T> && requires {                                       \
                    Experimental::Impl::native::name(x.impl_lanes,                                \
                                                     LOCKSTEP_SIMD(rest).impl_lanes...);          \
                  }) {                                                                            \
      return {Experimental::Impl::FromRegister{},                                                 \
              Experimental::Impl::native::name(x.impl_lanes, LOCKSTEP_SIMD(rest).impl_lanes...)}; \
    } else {                                                                                      \
      return Experimental::Impl::each_lane_##name(x, rest...);                                    \
    }                                                                                             \
  }
#define LOCKSTEP_LANEWISE(name) LOCKSTEP_EACH_LANE(name, name)

LOCKSTEP_NATIVE(sqrt, sqrt)
LOCKSTEP_NATIVE(fma, fma)
LOCKSTEP_NATIVE(floor, floor)
LOCKSTEP_NATIVE(ceil, ceil)
LOCKSTEP_NATIVE(trunc, trunc)
LOCKSTEP_NATIVE(round, nearbyint)  // On lanes, Kokkos rounds halves to even.
LOCKSTEP_LANEWISE(exp)
LOCKSTEP_LANEWISE(exp2)
LOCKSTEP_LANEWISE(log)
LOCKSTEP_LANEWISE(log10)
LOCKSTEP_LANEWISE(log2)
LOCKSTEP_LANEWISE(cbrt)
LOCKSTEP_LANEWISE(sin)
LOCKSTEP_LANEWISE(cos)
LOCKSTEP_LANEWISE(tan)
LOCKSTEP_LANEWISE(asin)
LOCKSTEP_LANEWISE(acos)
LOCKSTEP_LANEWISE(atan)
LOCKSTEP_LANEWISE(sinh)
LOCKSTEP_LANEWISE(cosh)
LOCKSTEP_LANEWISE(tanh)
LOCKSTEP_LANEWISE(asinh)
LOCKSTEP_LANEWISE(acosh)
LOCKSTEP_LANEWISE(atanh)
LOCKSTEP_LANEWISE(erf)
LOCKSTEP_LANEWISE(erfc)
LOCKSTEP_LANEWISE(tgamma)
LOCKSTEP_LANEWISE(lgamma)
LOCKSTEP_LANEWISE(pow)
LOCKSTEP_LANEWISE(hypot)
LOCKSTEP_LANEWISE(atan2)
LOCKSTEP_LANEWISE(copysign)

#undef LOCKSTEP_LANEWISE
#undef LOCKSTEP_NATIVE
#undef LOCKSTEP_EACH_LANE
#undef LOCKSTEP_SIMD

}  // namespace Kokkos
