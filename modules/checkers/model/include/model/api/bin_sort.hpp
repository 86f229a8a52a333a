// Kokkos::BinSort, a counting sort that finds a permutation and applies it to other Views.
#pragma once

#include <Kokkos_Core.hpp>

#include "kokkos_api/library_call.hpp"

namespace Kokkos {

// Bins of equal width. The largest key has one more bin to itself.
template <class Keys>
class BinOp1D {
 public:
  BinOp1D(int bins, typename Keys::const_value_type least, typename Keys::const_value_type greatest)
      : bins_(bins + 1), least_(least), scale_(bins / (static_cast<double>(greatest) - least_)) {
    if (std::is_integral_v<typename Keys::value_type> && scale_ >= 1) scale_ = 1;
  }

  template <class AnyKeys>
  KOKKOS_INLINE_FUNCTION int bin(AnyKeys const& keys, int i) const {
    return static_cast<int>(scale_ * (static_cast<double>(keys(i)) - least_));
  }
  KOKKOS_INLINE_FUNCTION int max_bins() const { return bins_; }
  template <class AnyKeys>
  KOKKOS_INLINE_FUNCTION bool operator()(AnyKeys const& keys, std::size_t i, std::size_t j) const {
    return keys(i) < keys(j);
  }

 private:
  int bins_;
  double least_;
  double scale_;
};

template <class Keys, class Bins, class Space = typename Keys::device_type,
          class Size = typename Keys::memory_space::size_type>
class BinSort {
 public:
  using exec_space = typename Space::execution_space;
  using size_type = Size;
  using offset_type = View<Size*, Space>;
  using bin_count_type = View<int const*, Space>;

  BinSort(exec_space const& space, typename Keys::const_type const& keys, Bins bins,
          bool sort_within_bins = false)
      : keys_(keys),
        bins_(bins),
        sort_within_bins_(sort_within_bins),
        counts_(view_alloc(space, "BinSort counts"), bins.max_bins()),
        offsets_(view_alloc(space, "BinSort offsets"), bins.max_bins()),
        order_(view_alloc(space, "BinSort order"), keys.extent(0)) {}
  BinSort(typename Keys::const_type const& keys, Bins bins, bool sort_within_bins = false)
      : BinSort(exec_space(), keys, bins, sort_within_bins) {}

  void create_permute_vector(exec_space const& space = {}) {
    Impl::note_library_call("sort");
    RangePolicy<exec_space> const each_key(space, 0, keys_.extent(0));
    RangePolicy<exec_space> const each_bin(space, 0, counts_.extent(0));
    deep_copy(space, counts_, 0);
    parallel_for(
        "Kokkos::BinSort::count", each_key,
        KOKKOS_CLASS_LAMBDA(int i) { atomic_inc(&counts_(bins_.bin(keys_, i))); });
    parallel_scan(
        "Kokkos::BinSort::offsets", each_bin,
        KOKKOS_CLASS_LAMBDA(int bin, Size& before, bool final) {
          if (final) offsets_(bin) = before;
          before += counts_(bin);
        });
    deep_copy(space, counts_, 0);
    parallel_for(
        "Kokkos::BinSort::place", each_key, KOKKOS_CLASS_LAMBDA(int i) {
          int const bin = bins_.bin(keys_, i);
          order_(offsets_(bin) + atomic_fetch_inc(&counts_(bin))) = i;
        });
    if (!sort_within_bins_) return;
    parallel_for(
        "Kokkos::BinSort::within", each_bin, KOKKOS_CLASS_LAMBDA(int bin) {
          Size* const order = order_.data() + offsets_(bin);
          for (int next = 1; next < counts_(bin); ++next) {
            for (int k = next; k > 0 && bins_(keys_, order[k], order[k - 1]); --k) {
              kokkos_swap(order[k], order[k - 1]);
            }
          }
        });
  }

  template <class Values>
  void sort(exec_space const& space, Values const& values) const {
    auto const order = order_;
    View<typename Values::value_type*, Space> const sorted(
        view_alloc(WithoutInitializing, "BinSort values"), order.extent(0));
    parallel_for(
        "Kokkos::BinSort::permute", RangePolicy<exec_space>(space, 0, order.extent(0)),
        KOKKOS_LAMBDA(int i) { sorted(i) = values(order(i)); });
    deep_copy(space, values, sorted);
  }
  template <class Values>
  void sort(Values const& values) const {
    sort(exec_space(), values);
    exec_space().fence();
  }

  KOKKOS_INLINE_FUNCTION offset_type get_permute_vector() const { return order_; }
  KOKKOS_INLINE_FUNCTION offset_type get_bin_offsets() const { return offsets_; }
  KOKKOS_INLINE_FUNCTION bin_count_type get_bin_count() const { return counts_; }

 private:
  typename Keys::const_type keys_;
  Bins bins_;
  bool sort_within_bins_;
  View<int*, Space> counts_;
  offset_type offsets_;
  offset_type order_;
};

}  // namespace Kokkos
