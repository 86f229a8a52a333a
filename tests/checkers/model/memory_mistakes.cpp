// Mistakes with memory spaces, copies, bounds and fences.
#include <Kokkos_DualView.hpp>
#include <chrono>

#include "mistakes.hpp"

using Ints = Kokkos::View<int*>;
using Pinned = Kokkos::View<int*, Kokkos::SharedHostPinnedSpace>;

namespace {

int sum_of(Kokkos::View<int const*> const& x) {
  int sum = 0;
  Kokkos::parallel_reduce(
      "sum", x.size(),
      KOKKOS_LAMBDA(int i, int& partial) {
        partial += x(i);  // here
      },
      sum);
  return sum;
}

// Sets every element to 1, slowly enough for the host of a real GPU to get ahead.
template <class View>
void set_slowly(Kokkos::DefaultExecutionSpace const& space, View const& x) {
  Kokkos::parallel_for(
      "slow", Kokkos::RangePolicy<>(space, 0, x.size()), KOKKOS_LAMBDA(int i) {
        double value = i + 2;
        for (int k = 0; k < 20'000; ++k) {
          value = Kokkos::sqrt(value);
        }
        x(i) = static_cast<int>(value);
      });
}

auto two_instances() {
  return Kokkos::Experimental::partition_space(Kokkos::DefaultExecutionSpace(), std::vector{1, 1});
}

}  // namespace

MISTAKE(host_reads_view, host_reads_device, "reads counting(3)") {
  auto const x = counting(8);
  Kokkos::fence();
  return x(3) == 3;  // here
}

MISTAKE(host_fills_view, host_reads_device, "writes x(0)") {
  Ints const x("x", 8);
  std::fill_n(x.data(), 8, 2);  // here
  return sum_of(x) == 16;
}

MISTAKE(host_memcpy_from_view, host_reads_device, "reads counting(0)") {
  auto const x = counting(100);
  Kokkos::fence();
  std::vector<int> copy(100);
  std::memcpy(copy.data(), x.data(), copy.size() * sizeof(int));  // here
  return copy[99] == 99;
}

MISTAKE(kernel_reads_mirror, device_reads_host, "x_mirror(0), which is in host memory") {
  Ints const x("x", 8);
  auto const mirror = Kokkos::create_mirror(x);
  Kokkos::parallel_for(
      "copy", 8, KOKKOS_LAMBDA(int i) {
        x(i) = mirror(i) + 1;  // here
      });
  return sum_of(x) == 8;
}

MISTAKE(kernel_reads_vector, device_reads_host, "reads host memory") {
  std::vector const values(8, 1);
  Ints const x("x", 8);
  auto const* const data = values.data();
  Kokkos::parallel_for(
      "copy", 8, KOKKOS_LAMBDA(int i) {
        x(i) = data[i];  // here
      });
  return sum_of(x) == 8;
}

MISTAKE(device_view_of_vector, device_reads_host, "reads host memory") {
  std::vector values(8, 1);
  return sum_of(Ints(values.data(), 8)) == 8;
}

struct Scaler {
  void scale() const {
    auto const* const self = this;  // What KOKKOS_LAMBDA does unasked, with a warning.
    Kokkos::parallel_for(
        "scale", 8, KOKKOS_LAMBDA(int i) {
          self->x(i) *= 2;  // here
        });
  }
  Ints x;
};

MISTAKE(captures_this, device_reads_host, "uses the View counting through a pointer") {
  Scaler const scaler{counting(8)};
  scaler.scale();
  return sum_of(scaler.x) == 56;
}

MISTAKE(no_copy_to_device, stale_copy, "to is your View labelled \"x\"") {
  Ints const x("x", 8);
  auto const mirror = Kokkos::create_mirror_view(x);
  Kokkos::deep_copy(mirror, 1);
  return sum_of(x) == 8;
}

MISTAKE(no_copy_to_host, stale_copy, "reads counting_mirror(5)") {
  auto const x = counting(8);
  auto const mirror = Kokkos::create_mirror_view(x);
  Kokkos::fence();
  return mirror(5) == 5;  // here
}

MISTAKE(copy_back_too_early, stale_copy, "the newer value is in counting") {
  auto const x = counting(8);
  auto const mirror = on_host(x);
  Kokkos::deep_copy(x, 1);
  return mirror(5) == 1;  // here
}

MISTAKE(copy_arguments_swapped, stale_copy, "The destination comes first") {
  auto const x = counting(8);
  auto const mirror = Kokkos::create_mirror_view(x);
  Kokkos::deep_copy(x, mirror);  // here
  return mirror(5) == 5;
}

MISTAKE(dual_view_not_marked, stale_copy, "reads dual(2)") {
  Kokkos::DualView<int*> dual("dual", 8);
  dual.view_host()(2) = 4;
  dual.sync_device();
  return sum_of(dual.view_device()) == 4;
}

MISTAKE(copy_between_layouts, bad_copy, "the layouts differ") {
  Kokkos::View<int**> const a("a", 3, 4);
  Kokkos::View<int**, Kokkos::HostSpace> const host("host", 3, 4);
  Kokkos::deep_copy(host, a);  // here
  return host(2, 3) == 0;
}

MISTAKE(copy_of_strided_row, bad_copy, "from a subview of a to row") {
  Kokkos::View<int**> const a("a", 3, 4);
  Kokkos::View<int*, Kokkos::HostSpace> const row("row", 4);
  Kokkos::deep_copy(row, Kokkos::subview(a, 1, Kokkos::ALL));  // here
  return row(3) == 0;
}

MISTAKE(row_in_dense_type, crash, "A strided subview") {
  Kokkos::View<int**> const a("a", 3, 4);
  Ints const row = Kokkos::subview(a, 1, Kokkos::ALL);  // here
  return sum_of(row) == 0;
}

MISTAKE(mirror_never_filled, uninitialised, "the label that Kokkos gave your mirror") {
  int values[8] = {1, 1, 1, 1, 1, 1, 1, 1};
  Kokkos::View<int*, Kokkos::HostSpace> const host(values, 8);
  return sum_of(Kokkos::create_mirror_view(Kokkos::DefaultExecutionSpace(), host)) == 8;
}

MISTAKE(sums_uninitialised, uninitialised, "reads fresh(7)") {
  Ints const fresh(Kokkos::view_alloc(Kokkos::WithoutInitializing, "fresh"), 8);
  Kokkos::deep_copy(Kokkos::subview(fresh, std::pair(0, 7)), 0);
  Kokkos::parallel_for(
      "clear", 8, KOKKOS_LAMBDA(int i) {
        fresh(i) *= i / 8;  // here
      });
  return sum_of(fresh) == 0;
}

MISTAKE(reads_past_the_end, out_of_bounds, "uses counting(8), but counting has extent 8") {
  auto const x = counting(8);
  Ints const y("y", 8);
  Kokkos::parallel_for(
      "shift", 8, KOKKOS_LAMBDA(int i) {
        int const next = x(i + 1);  // here
        y(i) = i < 7 ? next : 0;
      });
  return sum_of(y) == 28;
}

MISTAKE(runs_into_the_next_row, out_of_bounds, "uses a(0, 4), but a has extent 3 x 4") {
  Kokkos::View<int**> const a("a", 3, 4);
  Kokkos::parallel_for(
      "flat", 12, KOKKOS_LAMBDA(int i) {
        a(0, i) = 1;  // here
      });
  return values_of(a) == std::vector(12, 1);
}

MISTAKE(pointer_past_the_end, out_of_bounds, "writes element 7 of x") {
  Ints const x("x", 7);
  Kokkos::parallel_for(
      "pairs", 4, KOKKOS_LAMBDA(int i) {
        x.data()[2 * i] = x.data()[2 * i + 1] = 1;  // here
      });
  return sum_of(x) == 7;
}

MISTAKE(pointer_outlives_view, use_after_free, "counting after it was freed") {
  Ints const x("x", 100);
  int const* const data = counting(100).data();
  Kokkos::parallel_for(
      "copy", 100, KOKKOS_LAMBDA(int i) {
        x(i) = data[i];  // here
      });
  return values_of(x)[99] == 99;
}

MISTAKE(reads_pinned_too_soon, missing_fence, "reads x(0) while kernel \"slow\"") {
  Pinned const x("x", 4);
  set_slowly({}, x);
  return x(0) == 1;  // here
}

MISTAKE(reads_async_copy_too_soon, missing_fence, "while the deep_copy") {
  Kokkos::DefaultExecutionSpace const space;
  Ints const x("x", 4);
  Pinned const host("host", 4);
  set_slowly(space, x);
  Kokkos::deep_copy(space, host, x);
  return host(3) == 1;  // here
}

MISTAKE(refills_buffer_too_soon, missing_fence, "may still be reading it") {
  Kokkos::DefaultExecutionSpace const space;
  Ints const x("x", 4);
  Pinned const host("host", 4);
  set_slowly(space, x);
  Kokkos::deep_copy(space, x, host);
  host(0) = 9;  // here
  return sum_of(x) == 0;
}

MISTAKE(reads_reduction_too_soon, missing_fence, "reads total()") {
  Ints const x("x", 4);
  Kokkos::View<int, Kokkos::SharedHostPinnedSpace> const total("total");
  set_slowly({}, x);
  Kokkos::parallel_reduce(
      "total", 4, KOKKOS_LAMBDA(int i, int& partial) { partial += x(i); }, total);
  return total() == 4;  // here
}

MISTAKE(instances_not_ordered, missing_fence, "on another instance") {
  auto const spaces = two_instances();
  Ints const x("x", 4);
  set_slowly(spaces[0], x);
  Kokkos::parallel_for(
      "add", Kokkos::RangePolicy<>(spaces[1], 0, 4), KOKKOS_LAMBDA(int i) {
        x(i) += 1;  // here
      });
  Kokkos::fence();
  return sum_of(x) == 8;
}

MISTAKE(fences_the_wrong_instance, missing_fence, "reads x(0)") {
  auto const spaces = two_instances();
  Pinned const x("x", 4);
  set_slowly(spaces[0], x);
  spaces[1].fence();
  return x(0) == 1;  // here
}

MISTAKE(timer_without_fence, missing_fence, "times the launch and not the work") {
  Ints const x("x", 4);
  set_slowly({}, x);
  Kokkos::fence();
  Kokkos::Timer const timer;
  set_slowly({}, x);
  double const claimed = timer.seconds();  // here
  Kokkos::fence();
  return claimed > timer.seconds() / 2;
}

MISTAKE(clock_without_fence, missing_fence, "times the launch and not the work") {
  using Clock = std::chrono::steady_clock;
  Ints const x("x", 4);
  set_slowly({}, x);
  Kokkos::fence();
  auto const start = Clock::now();
  set_slowly({}, x);
  auto const claimed = Clock::now() - start;  // here
  Kokkos::fence();
  return claimed > (Clock::now() - start) / 2;
}
