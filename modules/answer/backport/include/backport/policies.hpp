// Scans that give their total, and nested ranges of several dimensions.
#pragma once

#include <cstdint>
#include <string>
#include <utility>

namespace Kokkos {

template <class Space, class Begin, class End, class... Rest>
requires is_execution_space<Space>::value RangePolicy(Space const&, Begin, End, Rest...)
->RangePolicy<Space>;

template <class Begin, class End, std::size_t N>
MDRangePolicy(Begin const (&)[N], End const (&)[N]) -> MDRangePolicy<Rank<N>>;
template <class Begin, class End, class Tile, std::size_t N>
MDRangePolicy(Begin const (&)[N], End const (&)[N], Tile const (&)[N]) -> MDRangePolicy<Rank<N>>;

template <class Policy, class Body, class Total, class... Properties>
void parallel_scan(std::string const& label, Policy const& policy, Body const& body,
                   View<Total, Properties...>& total) {
  Total sum{};
  parallel_scan(label, policy, body, sum);
  deep_copy(total, sum);
}

namespace Impl {
// The total is taken first, by passes that are not final, because the scan may overwrite its input.
template <class Index, class Range, class Body, class Total>
KOKKOS_INLINE_FUNCTION void scan_with_total(Range const& range, Body const& body, Total& total) {
  Total sum{};
  Kokkos::parallel_reduce(
      range, [&](Index i, Total& partial) { body(i, partial, false); }, sum);
  Kokkos::parallel_scan(range, body);
  total = sum;
}
}  // namespace Impl

template <class Index, class Member, class Body, class Total>
KOKKOS_INLINE_FUNCTION void parallel_scan(
    Impl::TeamThreadRangeBoundariesStruct<Index, Member> const& range, Body const& body,
    Total& total) {
  Impl::scan_with_total<Index>(range, body, total);
}

template <class Index, class Member, class Body, class Total>
requires(!is_reducer<std::remove_cv_t<Total>>::value) KOKKOS_INLINE_FUNCTION
    void parallel_scan(Impl::ThreadVectorRangeBoundariesStruct<Index, Member> const& range,
                       Body const& body, Total& total) {
  Impl::scan_with_total<Index>(range, body, total);
}

namespace Impl {

// Numbers the points of a multidimensional range so that one nested range can run over them.
template <class Dimensions, class Member>
struct FlattenedRange {
  static constexpr int rank = Dimensions::rank;
  static constexpr bool first_is_fastest =
      Dimensions::outer_direction == Iterate::Left ||
      (Dimensions::outer_direction == Iterate::Default &&
       std::is_same_v<typename Member::execution_space::array_layout, LayoutLeft>);

  template <class... Extents>
  KOKKOS_INLINE_FUNCTION FlattenedRange(Member const& member, Extents... lengths)
      : team(member),
        extents{static_cast<int>(lengths)...},
        points((1 * ... * static_cast<int>(lengths))) {
    static_assert(sizeof...(lengths) == rank, "Give one extent for each dimension");
  }

  template <class Body, std::size_t... Dimension, class... Partial>
  KOKKOS_INLINE_FUNCTION void visit(int point, std::index_sequence<Dimension...> /*dimensions*/,
                                    Body const& body, Partial&... partial) const {
    int index[rank];
    for (int step = 0; step < rank; ++step) {
      int const dimension = first_is_fastest ? step : rank - 1 - step;
      index[dimension] = point % extents[dimension];
      point /= extents[dimension];
    }
    body(index[Dimension]..., partial...);
  }

  Member const& team;
  int extents[rank];
  int points;
};

template <class Result>
struct PartialOf {
  using type = Result;
};
template <class Result>
requires is_reducer<Result>::value struct PartialOf<Result> {
  using type = typename Result::value_type;
};

}  // namespace Impl

#define LOCKSTEP_NESTED_MD_RANGE(Name, FlatRange)                                          \
  template <class Dimensions, class Member>                                                \
  struct Name : Impl::FlattenedRange<Dimensions, Member> {                                 \
    using Impl::FlattenedRange<Dimensions, Member>::FlattenedRange;                        \
  };                                                                                       \
  template <class Member, class... Extents>                                                \
  Name(Member const&, Extents...) -> Name<Rank<sizeof...(Extents)>, Member>;               \
  template <class Dimensions, class Member, class Body>                                    \
  KOKKOS_INLINE_FUNCTION void parallel_for(Name<Dimensions, Member> const& range,          \
                                           Body const& body) {                             \
    parallel_for(FlatRange(range.team, range.points), [&](int point) {                     \
      range.visit(point, std::make_index_sequence<Dimensions::rank>{}, body);              \
    });                                                                                    \
  }                                                                                        \
  template <class Dimensions, class Member, class Body, class Result>                      \
  KOKKOS_INLINE_FUNCTION void parallel_reduce(Name<Dimensions, Member> const& range,       \
                                              Body const& body, Result&& result) {         \
    using Partial = typename Impl::PartialOf<std::remove_cvref_t<Result>>::type;           \
    parallel_reduce(                                                                       \
        FlatRange(range.team, range.points),                                               \
        [&](int point, Partial& partial) {                                                 \
          range.visit(point, std::make_index_sequence<Dimensions::rank>{}, body, partial); \
        },                                                                                 \
        static_cast<Result&&>(result));                                                    \
  }
LOCKSTEP_NESTED_MD_RANGE(TeamThreadMDRange, TeamThreadRange)
LOCKSTEP_NESTED_MD_RANGE(TeamVectorMDRange, TeamVectorRange)
LOCKSTEP_NESTED_MD_RANGE(ThreadVectorMDRange, ThreadVectorRange)
#undef LOCKSTEP_NESTED_MD_RANGE

}  // namespace Kokkos
