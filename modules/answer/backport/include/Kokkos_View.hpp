// Gives the View of Kokkos 3 a `rank` that can be called as well as read.
#pragma once

#include <Kokkos_Macros.hpp>

#if KOKKOS_VERSION < 40000
#include <cstddef>

namespace Kokkos::Impl {
template <std::size_t N>
struct CallableRank {
  static constexpr std::size_t value = N;
  KOKKOS_INLINE_FUNCTION constexpr operator std::size_t() const { return N; }
  KOKKOS_INLINE_FUNCTION constexpr std::size_t operator()() const { return N; }
};
}  // namespace Kokkos::Impl

// The header has this name once, in `using host_mirror_type = ...` inside View. Adding the members
// there needs no patch, which would make every machine build Kokkos again.
#define host_mirror_type                                                    \
  impl_rank_type = Impl::CallableRank<traits::rank>;                        \
  static constexpr impl_rank_type rank{};                                   \
  static constexpr Impl::CallableRank<traits::rank_dynamic> rank_dynamic{}; \
  using host_mirror_type
#include_next <Kokkos_View.hpp>
#undef host_mirror_type
#else
#include_next <Kokkos_View.hpp>
#endif
