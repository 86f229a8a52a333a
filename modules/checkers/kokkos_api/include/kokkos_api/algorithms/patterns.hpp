// The few parallel patterns from which every algorithm is made. Each runs either on an execution
// space or within a team, and has finished when it returns.
#pragma once

#include <string>

#include "kokkos_api/algorithms/sequences.hpp"

// An algorithm is written once for the host and for teams. nvcc must not take its launches, which
// only the host reaches, for calls from a kernel.
#if defined(__NVCC__)
#define LOCKSTEP_LAUNCHES _Pragma("nv_exec_check_disable")
#else
#define LOCKSTEP_LAUNCHES
#endif

namespace Kokkos::Impl::algorithms {

// A reduction's value. The operation may have no identity, so a value may be absent.
template <class T>
struct Optional {
  T value{};
  int present = 0;
};

template <class T, class Operation>
KOKKOS_INLINE_FUNCTION void accumulate(Optional<T>& into, T const& value,
                                       Operation const& operation) {
  into.value = into.present != 0 ? static_cast<T>(operation(into.value, value)) : value;
  into.present = 1;
}

template <class T, class Operation, class Memory>
struct Folding : Reducer<Folding<T, Operation, Memory>, Optional<T>, Memory> {
  KOKKOS_INLINE_FUNCTION Folding(Optional<T>& result, Operation const& how)
      : Reducer<Folding, Optional<T>, Memory>(result), operation(how) {}
  KOKKOS_INLINE_FUNCTION void init(Optional<T>& value) const { value = {}; }
  KOKKOS_INLINE_FUNCTION void join(Optional<T>& into, Optional<T> const& from) const {
    if (from.present != 0) algorithms::accumulate(into, from.value, operation);
  }
  Operation operation;
};

template <class Sequence>
struct Evaluate {
  Sequence values;
  KOKKOS_INLINE_FUNCTION void operator()(Offset i) const { static_cast<void>(values[i]); }
};

template <class T, class Sequence, class Operation>
struct Fold {
  Sequence values;
  Operation operation;
  KOKKOS_INLINE_FUNCTION void operator()(Offset i, Optional<T>& partial) const {
    algorithms::accumulate<T>(partial, values[i], operation);
  }
};

// Reads each element before it writes that position, so that the output may be the input.
template <class T, class Sequence, class Output, class Operation>
struct Scan {
  using value_type = Optional<T>;

  KOKKOS_INLINE_FUNCTION void init(value_type& value) const { value = {}; }
  KOKKOS_INLINE_FUNCTION void join(value_type& into, value_type const& from) const {
    if (from.present != 0) algorithms::accumulate(into, from.value, operation);
  }
  KOKKOS_INLINE_FUNCTION void operator()(Offset i, value_type& partial, bool final) const {
    value_type const before = partial;
    algorithms::accumulate<T>(partial, values[i], operation);
    if (!final) return;
    value_type result = start;
    join(result, inclusive ? partial : before);
    output[i] = result.value;
  }

  Sequence values;
  Output output;
  Operation operation;
  value_type start;
  bool inclusive;
};

template <class Input, class Tests, class Output>
struct Compact {
  using value_type = Offset;

  KOKKOS_INLINE_FUNCTION void operator()(Offset i, Offset& kept, bool final) const {
    if (!keeps[i]) return;
    if (final) output[kept] = input[i];
    ++kept;
  }

  Input input;
  Tests keeps;
  Output output;
};

template <class Space>
class OnSpace {
 public:
  OnSpace(std::string const& label, Space const& space) : label_(label), space_(space) {}

  template <class Sequence>
  void evaluate(Offset n, Sequence const& values) const {
    parallel_for(label_, range(n), Evaluate<Sequence>{values});
    space_.fence();
  }

  template <class T, class Sequence, class Operation>
  Optional<T> fold(Offset n, Sequence const& values, Operation const& operation) const {
    Optional<T> result;
    parallel_reduce(label_, range(n), Fold<T, Sequence, Operation>{values, operation},
                    Folding<T, Operation, HostSpace>(result, operation));
    return result;
  }

  template <class... Parts>
  void scan(Offset n, Scan<Parts...> const& body) const {
    parallel_scan(label_, range(n), body);
    space_.fence();
  }

  template <class Input, class Tests, class Output>
  Offset compact(Offset n, Input input, Tests const& keeps, Output output) const {
    Offset kept = 0;
    if (n > 0)
      parallel_scan(label_, range(n), Compact<Input, Tests, Output>{input, keeps, output}, kept);
    space_.fence();
    return kept;
  }

  // The output may overlap the input. `backward` says that it lies after it.
  template <class Iterator, class Tests>
  Offset compact_overlapping(Offset n, Iterator input, Tests const& keeps, Iterator output,
                             bool /*backward*/) const {
    View<typename Iterator::value_type*, Space> const buffer(
        view_alloc(WithoutInitializing, label_ + " buffer"), n);
    auto const kept = compact(n, input, keeps, Kokkos::Experimental::begin(buffer));
    evaluate(kept, algorithms::zipped(Assign{}, output, Kokkos::Experimental::begin(buffer)));
    return kept;
  }

 private:
  auto range(Offset n) const { return RangePolicy<Space, IndexType<Offset>>(space_, 0, n); }

  std::string const& label_;
  Space const& space_;
};

template <class Team>
class InTeam {
 public:
  KOKKOS_INLINE_FUNCTION explicit InTeam(Team const& team) : team_(team) {}

  template <class Sequence>
  KOKKOS_INLINE_FUNCTION void evaluate(Offset n, Sequence const& values) const {
    parallel_for(TeamVectorRange(team_, n), Evaluate<Sequence>{values});
    team_.team_barrier();
  }

  template <class T, class Sequence, class Operation>
  KOKKOS_INLINE_FUNCTION Optional<T> fold(Offset n, Sequence const& values,
                                          Operation const& operation) const {
    Optional<T> result;
    parallel_reduce(TeamThreadRange(team_, n), Fold<T, Sequence, Operation>{values, operation},
                    Folding<T, Operation, AnonymousSpace>(result, operation));
    team_.team_barrier();
    return result;
  }

  // As in Kokkos, only a sum of numbers is shared among the threads.
  template <class T, class Sequence, class Output, class Operation>
  KOKKOS_INLINE_FUNCTION void scan(Offset n,
                                   Scan<T, Sequence, Output, Operation> const& body) const {
    if constexpr (std::is_same_v<Operation, Plus> && std::is_arithmetic_v<T>) {
      parallel_scan(TeamThreadRange(team_, n), [&](Offset i, T& sum, bool final) {
        T const value = body.values[i];
        if (final) {
          single(PerThread(team_),
                 [&] { body.output[i] = body.start.value + sum + (body.inclusive ? value : T{}); });
        }
        sum += value;
      });
    } else {
      single(PerTeam(team_), [&] {
        Optional<T> partial;
        for (Offset i = 0; i < n; ++i) {
          body(i, partial, true);
        }
      });
    }
    team_.team_barrier();
  }

  template <class Input, class Tests, class Output>
  KOKKOS_INLINE_FUNCTION Offset compact(Offset n, Input input, Tests const& keeps,
                                        Output output) const {
    Offset total = 0;
    parallel_scan(
        TeamThreadRange(team_, n),
        [&](Offset i, Offset& kept, bool final) {
          if (!keeps[i]) return;
          if (final) single(PerThread(team_), [&] { output[kept] = input[i]; });
          ++kept;
        },
        total);
    team_.team_barrier();
    return total;
  }

  // A team has no buffer, so one thread does this.
  template <class Iterator, class Tests>
  KOKKOS_INLINE_FUNCTION Offset compact_overlapping(Offset n, Iterator input, Tests const& keeps,
                                                    Iterator output, bool backward) const {
    Offset total = 0;
    single(
        PerTeam(team_),
        [&](Offset& kept) {
          for (Offset i = 0; i < n; ++i) {
            if (!keeps[i]) continue;
            output[backward ? n - 1 - kept : kept] = input[backward ? n - 1 - i : i];
            ++kept;
          }
        },
        total);
    team_.team_barrier();
    return total;
  }

 private:
  Team const& team_;
};

// The algorithms reach the patterns through these, where `on` is an OnSpace or an InTeam.
#define LOCKSTEP_PATTERN(Result, name)                                                        \
  LOCKSTEP_LAUNCHES                                                                           \
  template <class On, class... Arguments>                                                     \
  KOKKOS_INLINE_FUNCTION Result name(On const& on, Offset n, Arguments const&... arguments) { \
    return on.name(n, arguments...);                                                          \
  }
LOCKSTEP_PATTERN(void, evaluate)
LOCKSTEP_PATTERN(void, scan)
LOCKSTEP_PATTERN(Offset, compact)
LOCKSTEP_PATTERN(Offset, compact_overlapping)
#undef LOCKSTEP_PATTERN

LOCKSTEP_LAUNCHES
template <class T, class On, class Sequence, class Operation>
KOKKOS_INLINE_FUNCTION Optional<T> fold(On const& on, Offset n, Sequence const& values,
                                        Operation const& operation) {
  return on.template fold<T>(n, values, operation);
}

template <class On, class Output, class Sequence>
KOKKOS_INLINE_FUNCTION Output assign(On const& on, Offset n, Output output,
                                     Sequence const& values) {
  if (n <= 0) return output;
  evaluate(on, n, zipped(Assign{}, output, values));
  return output + n;
}

// The first position below n that passes the test, or `none`.
template <class On, class Tests>
KOKKOS_INLINE_FUNCTION Offset first_passing(On const& on, Offset n, Tests const& passes,
                                            Offset none) {
  if (n <= 0) return none;
  Offset const found = fold<Offset>(on, n, PositionIf<Tests>{passes, n}, Smaller{}).value;
  return found < n ? found : none;
}

}  // namespace Kokkos::Impl::algorithms

#undef LOCKSTEP_LAUNCHES
