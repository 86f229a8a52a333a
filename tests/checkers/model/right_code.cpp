// Right code in styles that a checker could mistake for wrong. The conformance suite has more.
#include <thread>

#include "harness/catch.hpp"
#include "harness/shorthand.hpp"
#include "model/model.hpp"
#include "observe.hpp"
#include "warp/warp.hpp"

#define RIGHT(name, title)               \
  static bool name();                    \
  TEST_CASE("no finding: " title) {      \
    auto const observed = observe(name); \
    INFO(observed.messages());           \
    CHECK(observed.messages().empty());  \
    CHECK(observed.returned_true);       \
  }                                      \
  static bool name()

namespace {

namespace warp = lockstep::warp;
using Ints = Kokkos::View<int*>;

template <class T>
Kokkos::View<T*> unwritten(int n) {
  return Kokkos::View<T*>(Kokkos::view_alloc(Kokkos::WithoutInitializing, "unwritten"), n);
}

struct Padded {
  char tag;
  double value;
};
Padded padded(int i) { return {'p', 2.0 * i}; }

constexpr int primes[] = {2, 3, 5, 7};

int factorial(int n) { return n < 2 ? 1 : n * factorial(n - 1); }

}  // namespace

RIGHT(structures, "structures with padding, returned and copied whole") {
  auto const a = unwritten<Padded>(40);
  auto const b = unwritten<Padded>(40);
  Kokkos::parallel_for(
      "make", 40, KOKKOS_LAMBDA(int i) {
        if (i % 2 == 0) a(i) = padded(i);
        if (i % 2 == 1) a(i).value = 2.0 * i;
      });
  Kokkos::parallel_for(
      "copy", 40, KOKKOS_LAMBDA(int i) { b(i) = a(39 - i); });
  return on_host(b)(0).value == 78;
}

RIGHT(constants, "constant tables, string literals, recursion and local arrays") {
  Ints const x("x", 4);
  Kokkos::parallel_for(
      "look_up", 4, KOKKOS_LAMBDA(int i) {
        int local[64] = {};
        local[i] = primes[i] + "0123"[i] - '0' + factorial(i);
        x(i) = local[i];
      });
  return values_of(x) == std::vector{3, 5, 9, 16};
}

RIGHT(bytes, "neighbouring bytes of one word, and one word as bytes") {
  auto const words = unwritten<std::uint64_t>(4);
  Kokkos::parallel_for(
      "bytes", 32, KOKKOS_LAMBDA(int i) { reinterpret_cast<char*>(words.data())[i] = 1; });
  return values_of(words) == std::vector<std::uint64_t>(4, 0x0101010101010101);
}

RIGHT(library_copies, "memcpy, memset and std::copy, in kernels and on the host") {
  auto const a = unwritten<int>(64);
  auto const b = unwritten<int>(64);
  auto const host = Kokkos::create_mirror_view(Kokkos::WithoutInitializing, a);
  std::vector const ones(64, 1);
  std::copy(ones.begin(), ones.end(), host.data());
  Kokkos::deep_copy(a, host);
  Kokkos::parallel_for(
      "copy", 8, KOKKOS_LAMBDA(int i) {
        std::memset(&b(8 * i), 0, 8 * sizeof(int));
        std::memcpy(&b(8 * i), &a(8 * i), (i + 1) * sizeof(int));
      });
  return values_of(b)[63] == 1;
}

RIGHT(unseen_writes, "host Views written by the C library and by other threads") {
  Kokkos::View<char*, Kokkos::HostSpace> const text(
      Kokkos::view_alloc(Kokkos::WithoutInitializing, "text"), 8);
  std::snprintf(text.data(), 8, "%d", 42);
  std::thread([&] { text(7) = 'x'; }).join();
  return text(1) == '2' && text(7) == 'x';
}

RIGHT(spin_lock, "a lock made of compare-and-swap and fences") {
  Ints const cells("cells", 2);
  Kokkos::parallel_for(
      "locked", 600, KOKKOS_LAMBDA(int) {
        while (Kokkos::atomic_compare_exchange(&cells(0), 0, 1) != 0) {
        }
        Kokkos::memory_fence();
        cells(1) += 1;
        Kokkos::memory_fence();
        Kokkos::atomic_store(&cells(0), 0);
      });
  return values_of(cells)[1] == 600;
}

RIGHT(peek, "a plain look before an atomic maximum") {
  Ints const best("best", 1);
  Kokkos::parallel_for(
      "peek", 1000, KOKKOS_LAMBDA(int i) {
        if (i > best(0)) Kokkos::atomic_max(&best(0), i);
      });
  return values_of(best)[0] == 999;
}

RIGHT(volatile_flags, "volatile flags with fences") {
  Ints const ready("ready", 20);
  Ints const totals("totals", 20);
  Kokkos::parallel_for(
      "chain", Policy(20, 1), KOKKOS_LAMBDA(Team const& team) {
        int const k = team.league_rank();
        int volatile* const flags = ready.data();
        while (k > 0 && flags[k - 1] == 0) {
        }
        Kokkos::memory_fence();
        totals(k) = k > 0 ? totals(k - 1) + 1 : 0;
        Kokkos::memory_fence();
        flags[k] = 1;
      });
  return values_of(totals)[19] == 19;
}

RIGHT(last_team, "all threads write and fence, and one signals for the team") {
  Ints const parts("parts", 9 * 64);
  Ints const cells("cells", 2);
  Kokkos::parallel_for(
      "last", Policy(9, 64), KOKKOS_LAMBDA(Team const& team) {
        parts(team.league_rank() * 64 + team.team_rank()) = 1;
        Kokkos::memory_fence();
        team.team_barrier();
        int ticket = 0;
        Kokkos::single(
            Kokkos::PerTeam(team), [&](int& mine) { mine = Kokkos::atomic_fetch_inc(&cells(0)); },
            ticket);
        if (ticket < 8) return;
        Kokkos::memory_fence();
        Kokkos::parallel_for(Kokkos::TeamThreadRange(team, parts.size()),
                             [&](int i) { Kokkos::atomic_add(&cells(1), parts(9 * 64 - 1 - i)); });
      });
  return values_of(cells)[1] == 9 * 64;
}

RIGHT(warp_sync, "lanes exchange through scratch after warp::sync") {
  Ints const out("out", 64);
  Kokkos::parallel_for(
      "swap", Policy(1, 64).set_scratch_size(0, Kokkos::PerTeam(256)),
      KOKKOS_LAMBDA(Team const& team) {
        auto* const slots = static_cast<int*>(team.team_shmem().get_shmem(256));
        slots[team.team_rank()] = team.team_rank();
        warp::sync();
        out(team.team_rank()) = slots[team.team_rank() ^ 31];
      });
  return values_of(out)[32] == 63;
}

RIGHT(vector_lanes, "vector lanes share what the range before wrote") {
  Kokkos::View<int**> const a("a", 8, 16);
  Kokkos::parallel_for(
      "rows", Policy(1, 8, 4), KOKKOS_LAMBDA(Team const& team) {
        auto const row = Kokkos::subview(a, team.team_rank(), Kokkos::ALL);
        Kokkos::parallel_for(Kokkos::ThreadVectorRange(team, 16), [&](int k) { row(k) = k; });
        Kokkos::single(Kokkos::PerThread(team), [&] { row(0) = row(15) + row(14); });
      });
  return on_host(a)(7, 0) == 29;
}

RIGHT(temporaries, "temporaries freed while their kernels are unfinished") {
  auto x = counting(8);
  for (int step = 0; step < 300; ++step) {
    auto const next = unwritten<int>(8);
    Kokkos::parallel_for(
        "rotate", 8, KOKKOS_LAMBDA(int i) { next(i) = x((i + 1) % 8); });
    x = next;
  }
  return values_of(x)[0] == 4;
}

RIGHT(partial_copy, "a buffer that is copied whole but used in part") {
  auto const buffer = unwritten<int>(8);
  auto const host = Kokkos::create_mirror_view(buffer);
  int sum = 0;
  for (int const used : {6, 3}) {
    Kokkos::parallel_for(
        "pack", used, KOKKOS_LAMBDA(int i) { buffer(i) = used; });
    Kokkos::deep_copy(host, buffer);
    sum += std::exchange(host(used - 1), 0);
  }
  return sum == 9;
}

RIGHT(constructed, "a fresh mirror of elements that have constructors") {
  Kokkos::View<Kokkos::complex<double>*> const z("z", 4);
  Kokkos::parallel_for(
      "set", 4, KOKKOS_LAMBDA(int i) {
        z(i) = {1, 1};
      });
  auto const host = Kokkos::create_mirror_view(z);
  Kokkos::parallel_for(
      "square", 4, KOKKOS_LAMBDA(int i) { z(i) *= Kokkos::complex<double>(z(i)); });
  Kokkos::deep_copy(host, z);
  return host(3).imag() == 2;
}

RIGHT(host_work, "the host works beside a kernel, on other elements") {
  Kokkos::View<int*, Kokkos::SharedHostPinnedSpace> const x("x", 8);
  Kokkos::parallel_for(
      "low", 4, KOKKOS_LAMBDA(int i) { x(i) = 1; });
  x(4) = 1;
  Kokkos::Timer timer;
  Kokkos::fence();
  timer.reset();
  return x(3) + x(4) == 2 && timer.seconds() >= 0;
}

RIGHT(received, "memory that a library has written") {
  Kokkos::View<int*, Kokkos::HostSpace> const host("host", 8);
  lockstep::model::lend(host.data(), 8 * sizeof(int), "MPI_Irecv");
  lockstep::model::external_write(host.data(), 8 * sizeof(int), "MPI_Wait");
  return host(7) == 0 && !lockstep::model::is_device(host.data());
}

RIGHT(boxes, "a nested range of two dimensions") {
  Kokkos::View<int**> const a("a", 9, 31);
  Kokkos::parallel_for(
      "box", Policy(1, Kokkos::AUTO), KOKKOS_LAMBDA(Team const& team) {
        Kokkos::parallel_for(Kokkos::TeamThreadMDRange(team, 9, 31),
                             [&](int i, int j) { ++a(i, j); });
      });
  return values_of(a) == std::vector(9 * 31, 1);
}

RIGHT(reduce_into_views, "nested reductions straight into a View, which all then read") {
  Ints const sums("sums", 3);
  Kokkos::View<int**> const parts("parts", 3, 8);
  Kokkos::parallel_for(
      "rows", Policy(3, 8, 4), KOKKOS_LAMBDA(Team const& team) {
        int const row = team.league_rank();
        Kokkos::parallel_reduce(
            Kokkos::TeamThreadRange(team, 10), [](int k, int& sum) { sum += k; }, sums(row));
        Kokkos::parallel_reduce(
            Kokkos::ThreadVectorRange(team, 5), [&](int, int& sum) { sum += sums(row); },
            parts(row, team.team_rank()));
      });
  return values_of(parts) == std::vector(3 * 8, 5 * 45);
}

RIGHT(tokens, "a slot for each unique token, reached through AnonymousSpace") {
  Kokkos::Experimental::UniqueToken<> const tokens(3);
  Ints const slots("slots", tokens.size());
  Kokkos::View<int*, Kokkos::AnonymousSpace> const anywhere = slots;
  Kokkos::parallel_for(
      "count", 300, KOKKOS_LAMBDA(int) {
        int const token = tokens.acquire();
        ++anywhere(token);
        tokens.release(token);
      });
  auto const counts = values_of(slots);
  return std::accumulate(counts.begin(), counts.end(), 0) == 300;
}

RIGHT(ends_of_arrays, "pointers to the end of a local array, and Kokkos 5's numeric traits") {
  Ints const x("x", 4);
  Kokkos::parallel_for(
      "largest", 4, KOKKOS_LAMBDA(int i) {
        int const values[3] = {Kokkos::finite_min_v<int>, i, -i};
        x(i) = *std::max_element(&values[0], &values[3]);
      });
  return values_of(x) == std::vector{0, 1, 2, 3};
}
