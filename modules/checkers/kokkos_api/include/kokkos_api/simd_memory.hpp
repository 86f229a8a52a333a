// Loads, stores, gathers and scatters of the SIMD types.
#pragma once

#include <span>
#include <type_traits>

#include "kokkos_api/simd_types.hpp"

namespace Kokkos::Experimental {

namespace Impl {

template <class Requested, class Default>
using SimdOr = std::conditional_t<std::is_void_v<Requested>, Default, Requested>;

template <class T, class Abi, class Flag>
LOCKSTEP_SIMD_INLINE void store(basic_simd<T, Abi> const& x, T* to, Flag /*flag*/) {
  if constexpr (std::is_same_v<Flag, vector_aligned_tag>) {
    *reinterpret_cast<typename Register<T, Abi::lanes>::Values*>(to) = x.impl_lanes;
  } else {
    *reinterpret_cast<typename Register<T, Abi::lanes>::Unaligned*>(to) = x.impl_lanes;
  }
}

template <class T, class Abi, class Flag>
LOCKSTEP_SIMD_INLINE void store(basic_simd<T, Abi> const& x, T* to,
                                basic_simd_mask<T, Abi> const& mask, Flag /*flag*/) {
  if constexpr (requires { native::store(to, mask.impl_lanes, x.impl_lanes); }) {
    native::store(to, mask.impl_lanes, x.impl_lanes);
  } else {
    for (int lane = 0; lane < Abi::lanes; ++lane) {
      if (mask[lane]) to[lane] = x[lane];
    }
  }
}

template <class Simd, class Indices>
LOCKSTEP_SIMD_INLINE Simd gather(typename Simd::value_type const* from,
                                 typename Simd::mask_type const& mask, Indices const& indices) {
  if constexpr (requires { native::gather(from, mask.impl_lanes, indices.impl_lanes); }) {
    return {FromRegister{},
            (typename Simd::Vector)native::gather(from, mask.impl_lanes, indices.impl_lanes)};
  } else {
    using T = typename Simd::value_type;
    return Simd([&](int lane) { return mask[lane] ? from[indices[lane]] : T{}; });
  }
}

}  // namespace Impl

template <class Simd = void, class T, class... Flags>
LOCKSTEP_SIMD_INLINE auto simd_unchecked_load(T const* from, simd_flags<Flags...> flag = {}) {
  return Impl::SimdOr<Simd, simd<T>>(from, flag);
}

template <class T, class Abi, class... Flags>
LOCKSTEP_SIMD_INLINE void simd_unchecked_store(basic_simd<T, Abi> const& x, T* to,
                                               simd_flags<Flags...> flag = {}) {
  Impl::store(x, to, flag);
}

// In Kokkos 5 the unchecked and the partial forms of these do the same.
#define LOCKSTEP_SIMD_ACCESSES(form)                                                               \
  template <class Simd = void, class T, class Abi, class... Flags>                                 \
  LOCKSTEP_SIMD_INLINE auto simd_##form##_load(T const* from, basic_simd_mask<T, Abi> const& mask, \
                                               simd_flags<Flags...> flag = {}) {                   \
    return Impl::SimdOr<Simd, basic_simd<T, Abi>>(from, mask, flag);                               \
  }                                                                                                \
  template <class T, class Abi, class... Flags>                                                    \
  LOCKSTEP_SIMD_INLINE void simd_##form##_store(basic_simd<T, Abi> const& x, T* to,                \
                                                basic_simd_mask<T, Abi> const& mask,               \
                                                simd_flags<Flags...> flag = {}) {                  \
    Impl::store(x, to, mask, flag);                                                                \
  }                                                                                                \
  template <class Simd = void, std::ranges::contiguous_range Range, class I, class Abi,            \
            class... Flags>                                                                        \
  LOCKSTEP_SIMD_INLINE auto form##_gather_from(Range&& from, basic_simd_mask<I, Abi> const& mask,  \
                                               basic_simd<I, Abi> const& indices,                  \
                                               simd_flags<Flags...> /*flag*/ = {}) {               \
    using Result = Impl::SimdOr<Simd, basic_simd<std::ranges::range_value_t<Range>, Abi>>;         \
    return Impl::gather<Result>(std::data(from), typename Result::mask_type(mask), indices);       \
  }                                                                                                \
  template <class Simd = void, std::ranges::contiguous_range Range, class I, class Abi,            \
            class... Flags>                                                                        \
  LOCKSTEP_SIMD_INLINE auto form##_gather_from(Range&& from, basic_simd<I, Abi> const& indices,    \
                                               simd_flags<Flags...> /*flag*/ = {}) {               \
    return form##_gather_from<Simd>(from, basic_simd_mask<I, Abi>(true), indices);                 \
  }                                                                                                \
  template <class Simd, std::ranges::contiguous_range Range, class I, class Abi, class... Flags>   \
  LOCKSTEP_SIMD_INLINE void form##_scatter_to(                                                     \
      Simd const& x, Range&& to, basic_simd_mask<I, Abi> const& mask,                              \
      basic_simd<I, Abi> const& indices, simd_flags<Flags...> /*flag*/ = {}) {                     \
    for (int lane = 0; lane < static_cast<int>(Simd::size()); ++lane) {                            \
      if (mask[lane]) to[indices[lane]] = x[lane];                                                 \
    }                                                                                              \
  }                                                                                                \
  template <class Simd, std::ranges::contiguous_range Range, class I, class Abi, class... Flags>   \
  LOCKSTEP_SIMD_INLINE void form##_scatter_to(Simd const& x, Range&& to,                           \
                                              basic_simd<I, Abi> const& indices,                   \
                                              simd_flags<Flags...> /*flag*/ = {}) {                \
    form##_scatter_to(x, to, basic_simd_mask<I, Abi>(true), indices);                              \
  }
LOCKSTEP_SIMD_ACCESSES(unchecked)
LOCKSTEP_SIMD_ACCESSES(partial)
#undef LOCKSTEP_SIMD_ACCESSES

}  // namespace Kokkos::Experimental
