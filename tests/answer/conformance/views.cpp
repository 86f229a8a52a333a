#include <Kokkos_DualView.hpp>

#include "harness/catch.hpp"
#include "harness/shorthand.hpp"

TEST_CASE("a View starts as zeros, and knows its shape") {
  Kokkos::View<double** [3], Kokkos::LayoutRight> const a("a", 4, 5);
  CHECK(a.label() == "a");
  CHECK(std::vector<std::size_t>{a.extent(0), a.extent(1), a.extent(2), a.size(), a.span()} ==
        std::vector<std::size_t>{4, 5, 3, 60, 60});
  CHECK(std::vector<std::size_t>{a.stride(0), a.stride(1), a.stride(2)} ==
        std::vector<std::size_t>{15, 3, 1});
  CHECK(values_of(a) == std::vector<double>(60));

  Kokkos::View<int**, Kokkos::LayoutLeft> const left("left", 4, 5);
  CHECK(left.stride(1) == 4);
  CHECK(Kokkos::View<int*>("empty", 0).size() == 0);
  CHECK(Kokkos::View<int*>().data() == nullptr);
}

TEST_CASE("copies of a View share its data") {
  auto const a = counting(3);
  {
    Kokkos::View<int const*> const constant = a;
    Kokkos::View<int*, Kokkos::MemoryUnmanaged> const unmanaged = a;
    CHECK(a.use_count() == 2);
    CHECK(constant.data() == unmanaged.data());
  }
  CHECK(a.use_count() == 1);
}

TEST_CASE("subviews select rows, columns and blocks") {
  Kokkos::View<int**, Kokkos::LayoutRight> const a("a", 3, 4);
  auto const row = Kokkos::subview(a, 1, Kokkos::ALL);
  auto const column = Kokkos::subview(a, Kokkos::ALL(), 3);
  auto const block = Kokkos::subview(a, Kokkos::make_pair(1, 3), std::make_pair(0, 2));
  STATIC_REQUIRE(std::is_same_v<decltype(row)::array_layout, Kokkos::LayoutRight>);
  STATIC_REQUIRE(std::is_same_v<decltype(column)::array_layout, Kokkos::LayoutStride>);
  STATIC_REQUIRE(std::is_same_v<decltype(block)::array_layout, Kokkos::LayoutRight>);
  CHECK_FALSE(block.span_is_contiguous());
  Kokkos::deep_copy(row, 1);
  Kokkos::deep_copy(column, counting(3));
  Kokkos::deep_copy(block, 7);
  Kokkos::parallel_for(
      "inside", 1, KOKKOS_LAMBDA(int) { Kokkos::subview(a, 0, Kokkos::ALL)(1) = 9; });
  CHECK(values_of(a) == std::vector{0, 9, 0, 0, 7, 7, 1, 1, 7, 7, 0, 2});

  int corner = 0;
  Kokkos::deep_copy(corner, Kokkos::subview(a, 2, 3));
  CHECK(corner == 2);
}

TEST_CASE("deep_copy changes layout and type within a space") {
  Kokkos::View<int**, Kokkos::LayoutRight> const right("right", 2, 3);
  Kokkos::View<double**, Kokkos::LayoutLeft> const left("left", 2, 3);
  std::vector values{0, 1, 2, 3, 4, 5};
  Kokkos::deep_copy(right, Kokkos::View<int**, Kokkos::HostSpace>(values.data(), 2, 3));
  Kokkos::deep_copy(left, right);
  CHECK(values_of(left) == std::vector<double>{0, 3, 1, 4, 2, 5});
}

TEST_CASE("mirrors carry values both ways") {
  Kokkos::View<int*> const a(Kokkos::view_alloc(Kokkos::WithoutInitializing, "a"), 3);
  auto const mirror = Kokkos::create_mirror_view(a);
  auto const snapshot = Kokkos::create_mirror(a);
  for (int i = 0; i < 3; ++i) {
    mirror(i) = i + 1;
  }
  Kokkos::deep_copy(a, mirror);
  Kokkos::deep_copy(snapshot, a);
  Kokkos::parallel_for(
      "double", 3, KOKKOS_LAMBDA(int i) { a(i) *= 2; });
  Kokkos::deep_copy(mirror, a);
  CHECK(mirror(2) == 6);
  CHECK(snapshot(2) == 3);
}

TEST_CASE("resize keeps values and realloc does not") {
  auto a = counting(3);
  Kokkos::resize(a, 5);
  CHECK(values_of(a) == std::vector{0, 1, 2, 0, 0});
  Kokkos::realloc(a, 2);
  CHECK(values_of(a) == std::vector{0, 0});
}

TEST_CASE("a DualView copies when it is told of a change") {
  Kokkos::DualView<int*> dual("dual", 2);
  dual.view_host()(1) = 4;
  dual.modify_host();
  dual.sync_device();
  auto const device = dual.view_device();
  Kokkos::parallel_for(
      "add", 2, KOKKOS_LAMBDA(int i) { device(i) += 1; });
  dual.modify_device();
  dual.sync_host();
  CHECK(dual.view_host()(1) == 5);
}

TEST_CASE("instances work on separate chunks of pinned memory") {
  auto const spaces =
      Kokkos::Experimental::partition_space(Kokkos::DefaultExecutionSpace(), std::vector{1, 1});
  Kokkos::View<int*, Kokkos::SharedHostPinnedSpace> const host("host", 100);
  Kokkos::View<int*> const device("device", 100);
  for (int k = 0; k < 2; ++k) {
    auto const chunk = Kokkos::make_pair(50 * k, 50 * k + 50);
    std::fill_n(&host(chunk.first), 50, k);
    Kokkos::deep_copy(spaces[k], Kokkos::subview(device, chunk), Kokkos::subview(host, chunk));
    Kokkos::parallel_for(
        "add", Kokkos::RangePolicy<>(spaces[k], chunk.first, chunk.second),
        KOKKOS_LAMBDA(int i) { device(i) += i; });
    Kokkos::deep_copy(spaces[k], Kokkos::subview(host, chunk), Kokkos::subview(device, chunk));
  }
  spaces[0].fence();
  CHECK(host(49) == 49);
  spaces[1].fence();
  CHECK(host(99) == 100);
}

TEST_CASE("raw allocations serve kernels") {
  auto* const raw = static_cast<int*>(Kokkos::kokkos_malloc("raw", 4 * sizeof(int)));
  Kokkos::View<int*> const reversed("reversed", 4);
  Kokkos::parallel_for(
      "write", 4, KOKKOS_LAMBDA(int i) { raw[i] = i; });
  Kokkos::parallel_for(
      "reverse", 4, KOKKOS_LAMBDA(int i) { reversed(i) = raw[3 - i]; });
  Kokkos::fence();
  Kokkos::kokkos_free(raw);
  CHECK(values_of(reversed) == std::vector{3, 2, 1, 0});
}

TEST_CASE("the host and kernels take turns with shared memory", "[managed]") {
  Kokkos::View<int*, Kokkos::SharedSpace> const shared("shared", 4);
  shared(3) = 4;
  Kokkos::parallel_for(
      "add", 4, KOKKOS_LAMBDA(int i) { shared(i) += i; });
  Kokkos::fence();
  CHECK(shared(3) == 7);
}
