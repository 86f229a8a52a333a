#include <thread>

#include "harness/catch.hpp"
#include "mistakes.hpp"
#include "model/model.hpp"
#include "observe.hpp"
#include "warp/grid.hpp"
#include "warp/matrix.hpp"

namespace {

namespace model = lockstep::model;
using Ints = Kokkos::View<int*>;

int global_counter = 0;

}  // namespace

TEST_CASE("each mistake is caught for its reason, at its line") {
  for (auto const& [name, mistake] : mistakes()) {
    DYNAMIC_SECTION(name) { expect(mistake.kind, mistake.evidence, mistake.run); }
  }
}

TEST_CASE("a race names both lines, and hides the unwritten read that it causes") {
  auto const observed = observe(mistakes().at("no_barrier_after_filling").run);
  REQUIRE(observed.findings.size() == 1);
  auto const& places = observed.findings[0].places;
  auto const lines = source_at(places.at(0)) + source_at(places.at(1));
  CHECK_THAT(lines, ContainsSubstring("tile(i) = i") && ContainsSubstring("tile(1023 - i)"));
}

TEST_CASE("captures by reference and globals are host memory") {
  expect("device_reads_host", "reads host memory", [] {
    int const factor = static_cast<int>(counting(2).size());
    Kokkos::parallel_for("scale", 8, [&factor, x = counting(8)](int i) {
      x(i) *= factor;  // here
    });
  });
  expect("device_reads_host", "writes host memory", [] {
    Kokkos::parallel_for(
        "set", 1, KOKKOS_LAMBDA(int) {
          global_counter = 1;  // here
        });
  });
}

TEST_CASE("what would not compile for a GPU is a finding") {
  expect("compile_error", "Begin it with KOKKOS_LAMBDA", [] {
    auto const x = counting(8);
    Kokkos::parallel_for("plain", 8, [=](int i) { x(i) = 0; });  // here
  });
  expect("compile_error", "calls rand(), which only the host has", [] {
    auto const x = counting(8);
    Kokkos::parallel_for(
        "draw", 8, KOKKOS_LAMBDA(int i) {
          x(i) = std::rand();  // here
        });
  });
  expect("bad_launch", "Allocating a View is for host code", [] {
    Kokkos::parallel_for(
        "allocate", 1, KOKKOS_LAMBDA(int) {
          Ints const temporary("temporary", 4);  // here
        });
  });
}

TEST_CASE("a functor's mutable member is shared") {
  struct Doubler {
    void operator()(int i) const {
      held = x(i);  // here
      x(i) += held;
    }
    Ints x;
    mutable int held = 0;
  };
  expect("race", "writes a member of the functor",
         [] { Kokkos::parallel_for("double", 8, Doubler{counting(8)}); });
}

TEST_CASE("a local array has bounds too") {
  for (int const shift : {-1, 1}) {
    expect("out_of_bounds", shift < 0 ? "element -1 of an array" : "element 4 of an array", [=] {
      auto const x = counting(4);
      Kokkos::parallel_for(
          "tally", 4, KOKKOS_LAMBDA(int i) {
            int seen[4] = {};
            seen[x(i) + shift] += 1;  // here
            x(i) = seen[0];
          });
    });
  }
}

TEST_CASE("the counts so far survive a finding that stops the program") {
  auto const observed = observe(mistakes().at("barrier_in_nested_range").run);
  CHECK(observed.kernels.at("fill").at("store_requests") > 0);
}

TEST_CASE("neighbouring bytes of one word race only if they overlap") {
  expect("race", "counting(0)", [] {
    Kokkos::parallel_for("bytes", 4, [x = counting(1)](int i) {
      reinterpret_cast<char*>(x.data())[i == 3 ? 2 : i] = 1;  // here
    });
  });
}

TEST_CASE("a structure's copy is seen") {
  struct Triple {
    double x, y, z;
  };
  expect("race", "triples(0)", [] {
    Kokkos::parallel_for("copy", 2, [triples = Kokkos::View<Triple*>("triples", 3)](int i) {
      triples(0) = triples(i + 1);  // here
    });
  });
}

TEST_CASE("waiting for teams that cannot start is a deadlock") {
  expect("deadlock", "cannot start until one ends", [] {
    Kokkos::parallel_for(
        "wait", Policy(100, 1024), [arrived = Ints("arrived", 1)](Team const& team) {
          if (team.team_rank() > 0) return;
          Kokkos::atomic_inc(&arrived(0));
          auto const count = [&] { return Kokkos::atomic_load(&arrived(0)); };  // here
          while (count() < 100) {
          }
        });
  });
}

TEST_CASE("a matrix tile must be aligned") {
  expect("crash", "multiple of 16 bytes", [] {
    Kokkos::parallel_for("load", Policy(1, 32), [c = Kokkos::View<float*>("c", 300)](Team const&) {
      lockstep::warp::TileC tile;
      lockstep::warp::load(tile, c.data(), 17);  // here
    });
  });
}

TEST_CASE("an output is unwritten until it is written, even through copies") {
  expect("uninitialised", "reads counting_mirror(1)", [] {
    auto const out = counting(2);
    Kokkos::fence();
    model::mark_unwritten(out.data(), 2 * sizeof(int));
    Kokkos::parallel_for(
        "first", 1, KOKKOS_LAMBDA(int i) { out(i) = 0; });
    auto const host = on_host(out);
    global_counter = host(0);
    global_counter = host(1);  // here
  });
}

TEST_CASE("a library's reads and writes are checked") {
  expect("missing_fence", "MPI_Send reads counting(0)", [] {
    auto const x = counting(8);
    model::external_read(x.data(), 8 * sizeof(int), "MPI_Send");  // here
  });
  expect("out_of_bounds", "MPI_Recv writes element 8 of counting", [] {
    auto const x = counting(8);
    model::external_write(x.data(), 9 * sizeof(int), "MPI_Recv");  // here
  });
  expect("mpi_buffer", "while MPI_Irecv", [] {
    std::vector buffer(4, 0);
    model::lend(buffer.data(), 2 * sizeof(int), "MPI_Irecv");
    buffer[2] = 1;
    global_counter = buffer[1];  // here
  });
}

TEST_CASE("an asynchronous copy holds plain host memory too") {
  expect("missing_fence", "reads host memory while the deep_copy", [] {
    auto const x = counting(8);
    int last = 0;
    Kokkos::deep_copy(Kokkos::DefaultExecutionSpace(), last, Kokkos::subview(x, 7));
    global_counter = last;  // here
  });
}

TEST_CASE("a timer must start on an idle device") {
  expect("missing_fence", "started while earlier work", [] {
    auto const x = counting(8);
    Kokkos::Timer const timer;
    Kokkos::fence();
    timer.seconds();  // here
  });
}

TEST_CASE("what the model lacks is not a finding") {
  auto const observed = observe([] {
    std::thread([] { counting(1); }).join();
    return true;
  });
  CHECK(observed.findings.empty());
  CHECK_THAT(observed.unsupported, ContainsSubstring("does not offer launches from a thread"));
}
