// Reducers that break ties, and reducers whose type follows from their argument.
#pragma once

namespace Kokkos {

template <class T>
inline constexpr bool is_reducer_v = is_reducer<T>::value;

#define LOCKSTEP_FIRST_LOCATION(Name, Base, beats)                                       \
  template <class Scalar, class Index, class Space = HostSpace>                          \
  struct Name : Base<Scalar, Index, Space> {                                             \
    using reducer = Name;                                                                \
    using typename Base<Scalar, Index, Space>::value_type;                               \
    using Base<Scalar, Index, Space>::Base;                                              \
    KOKKOS_INLINE_FUNCTION void join(value_type& best, value_type const& other) const {  \
      if (other.val beats best.val || (other.val == best.val && other.loc < best.loc)) { \
        best = other;                                                                    \
      }                                                                                  \
    }                                                                                    \
  };
LOCKSTEP_FIRST_LOCATION(MaxFirstLoc, MaxLoc, >)
LOCKSTEP_FIRST_LOCATION(MinFirstLoc, MinLoc, <)
#undef LOCKSTEP_FIRST_LOCATION

#define LOCKSTEP_DEDUCE(Name)                     \
  template <class Scalar>                         \
  requires(!is_view<Scalar>::value) Name(Scalar&) \
  ->Name<Scalar, HostSpace>;                      \
  template <class Scalar, class... Properties>    \
  Name(View<Scalar, Properties...> const&)        \
      -> Name<Scalar, typename View<Scalar, Properties...>::memory_space>;
LOCKSTEP_DEDUCE(Sum)
LOCKSTEP_DEDUCE(Prod)
LOCKSTEP_DEDUCE(Min)
LOCKSTEP_DEDUCE(Max)
LOCKSTEP_DEDUCE(LAnd)
LOCKSTEP_DEDUCE(LOr)
LOCKSTEP_DEDUCE(BAnd)
LOCKSTEP_DEDUCE(BOr)
#undef LOCKSTEP_DEDUCE

}  // namespace Kokkos
