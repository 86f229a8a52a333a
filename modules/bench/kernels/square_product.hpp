// The inputs and the check of a product of two square matrices, for gemm and tensor_mma.
#pragma once

#include <cmath>
#include <limits>

#include "harness/comparison.hpp"
#include "warp/half.hpp"

namespace lockstep::bench {

// The side of the smallest square that holds this many elements.
inline Index side_for(Index elements) {
  return static_cast<Index>(std::ceil(std::sqrt(static_cast<double>(elements))));
}

// cuBLAS's fastest kernels may ask for this much, which is more than a View promises.
constexpr std::size_t vendor_alignment = 256;
inline void* aligned(char* start) {
  return start + -reinterpret_cast<std::uintptr_t>(start) % vendor_alignment;
}

KOKKOS_INLINE_FUNCTION void assign(float& to, float value) { to = value; }
KOKKOS_INLINE_FUNCTION void assign(warp::Half& to, float value) { to = warp::to_half(value); }
KOKKOS_INLINE_FUNCTION double value_of(float element) { return element; }
KOKKOS_INLINE_FUNCTION double value_of(warp::Half element) { return warp::to_float(element); }

template <class Element>
using Square = Kokkos::View<Element**, Kokkos::LayoutRight>;

template <class Element>
Kokkos::View<double*> times(Square<Element> const& matrix, Kokkos::View<double*> const& x) {
  Index const n = x.extent(0);
  auto const y = allocate<double>("product", n);
  Kokkos::parallel_for(
      "square_product::times", Range(0, n), KOKKOS_LAMBDA(Index i) {
        double sum = 0;
        for (Index j = 0; j < n; ++j) {
          sum += value_of(matrix(i, j)) * x(j);
        }
        y(i) = sum;
      });
  return y;
}

// c = a b, on whole numbers so small that every sum is exact in a float, in any order.
template <class Input>
struct SquareProduct {
  explicit SquareProduct(Index side) : n(side) {
    require_memory(bytes());
    auto const place = [&]<class Element>(Square<Element>& matrix, char const* label) {
      storage.push_back(allocate<char>(label, sizeof(Element) * n * n + vendor_alignment));
      matrix = Square<Element>(static_cast<Element*>(aligned(storage.back().data())), n, n);
    };
    place(a, "a");
    place(b, "b");
    place(c, "c");
  }

  double input_bytes() const { return 2.0 * sizeof(Input) * n * n; }
  double bytes() const { return input_bytes() + 1.0 * sizeof(float) * n * n; }
  double flops() const { return 2.0 * n * n * n; }

  void draw(std::uint64_t seed) const {
    auto const limit = static_cast<int>(std::sqrt(0x1p22 / static_cast<double>(n)));
    Input* const left = a.data();
    Input* const right = b.data();
    Kokkos::parallel_for(
        "square_product::draw", Range(0, n * n), KOKKOS_LAMBDA(Index at) {
          assign(left[at], static_cast<int>(whole_number(seed, 2 * at)) % limit);
          assign(right[at], static_cast<int>(whole_number(seed, 2 * at + 1)) % limit);
        });
    Kokkos::deep_copy(c, std::numeric_limits<float>::quiet_NaN());
  }

  // Freivalds's test: c w must equal a (b w). No weight is 0, so any one wrong element shows.
  bool is_right() const {
    auto const weights = allocate<double>("weights", n);
    Kokkos::parallel_for(
        "square_product::weights", Range(0, n),
        KOKKOS_LAMBDA(Index j) { weights(j) = whole_number(0, j) % 4096 | 1; });
    auto const got = times(c, weights);
    auto const expected = times(a, times(b, weights));
    Index wrong = 0;
    Kokkos::parallel_reduce(
        "square_product::compare", Range(0, n),
        KOKKOS_LAMBDA(Index i, Index & count) { count += got(i) != expected(i); }, wrong);
    return wrong == 0;
  }

  Index n;
  std::vector<Kokkos::View<char*>> storage;
  Square<Input> a;
  Square<Input> b;
  Square<float> c;
};

}  // namespace lockstep::bench
