// The part of Kokkos Kernels that the labs use, written as plain kernels for Views of rank 1.
#pragma once

#include <Kokkos_Core.hpp>

namespace KokkosBlas {

template <class X, class Y>
auto dot(X const& x, Y const& y) {
  lockstep::model::count_library_call("dot");
  typename X::non_const_value_type total = 0;
  Kokkos::parallel_reduce(
      "KokkosBlas::dot", x.extent(0),
      KOKKOS_LAMBDA(std::size_t i, decltype(total)& sum) { sum += x(i) * y(i); }, total);
  return total;
}

template <class X>
auto nrm2_squared(X const& x) {
  return dot(x, x);
}

template <class X>
auto nrm2(X const& x) {
  return Kokkos::sqrt(dot(x, x));
}

// As in BLAS, y is not read when b is 0.
template <class A, class X, class B, class Y>
void axpby(A a, X const& x, B b, Y const& y) {
  lockstep::model::count_library_call("axpby");
  Kokkos::parallel_for(
      "KokkosBlas::axpby", x.extent(0),
      KOKKOS_LAMBDA(std::size_t i) { y(i) = a * x(i) + (b == 0 ? 0 : b * y(i)); });
}

template <class A, class X, class Y>
void axpy(A a, X const& x, Y const& y) {
  axpby(a, x, 1, y);
}

template <class Y, class A, class X>
void scal(Y const& y, A a, X const& x) {
  axpby(a, x, 0, y);
}

template <class A, class B, class C>
void gemm(char const* a_mode, char const* b_mode, typename C::const_value_type alpha, A const& a,
          B const& b, typename C::const_value_type beta, C const& c) {
  lockstep::model::count_library_call("gemm");
  bool const a_plain = std::toupper(*a_mode) == 'N';
  bool const b_plain = std::toupper(*b_mode) == 'N';
  Kokkos::parallel_for(
      "KokkosBlas::gemm",
      Kokkos::MDRangePolicy<Kokkos::Rank<2>>({0, 0}, {c.extent(0), c.extent(1)}),
      KOKKOS_LAMBDA(int i, int j) {
        typename C::value_type sum = 0;
        for (int k = 0; k < a.extent_int(a_plain ? 1 : 0); ++k) {
          sum += (a_plain ? a(i, k) : a(k, i)) * (b_plain ? b(k, j) : b(j, k));
        }
        c(i, j) = alpha * sum + (beta == 0 ? 0 : beta * c(i, j));
      });
}

}  // namespace KokkosBlas

namespace KokkosSparse {

template <class Scalar, class Ordinal, class Space, class Traits = void, class Offset = int>
class CrsMatrix {
 public:
  using execution_space = typename Space::execution_space;
  using memory_space = typename Space::memory_space;
  using device_type = typename Space::device_type;
  using value_type = Scalar;
  using non_const_value_type = std::remove_const_t<Scalar>;
  using ordinal_type = Ordinal;
  using non_const_ordinal_type = std::remove_const_t<Ordinal>;
  using size_type = Offset;
  using non_const_size_type = std::remove_const_t<Offset>;
  using values_type = Kokkos::View<Scalar*, Kokkos::LayoutRight, device_type>;
  using index_type = Kokkos::View<Ordinal*, Kokkos::LayoutLeft, device_type>;
  using row_map_type = Kokkos::View<Offset const*, Kokkos::LayoutLeft, device_type>;

  struct StaticCrsGraphType {
    index_type entries;
    row_map_type row_map;
  };
  using staticcrsgraph_type = StaticCrsGraphType;

  CrsMatrix() = default;
  CrsMatrix(std::string const&, Ordinal /*rows*/, Ordinal columns, Offset /*entries*/,
            values_type const& its_values, row_map_type const& row_map, index_type const& entries)
      : graph{entries, row_map}, values(its_values), columns_(columns) {}

  non_const_ordinal_type numRows() const { return std::max(graph.row_map.extent_int(0) - 1, 0); }
  non_const_ordinal_type numCols() const { return columns_; }
  non_const_size_type nnz() const { return graph.entries.extent(0); }

  StaticCrsGraphType graph;
  values_type values;

 private:
  non_const_ordinal_type columns_ = 0;
};

template <class Alpha, class Matrix, class X, class Beta, class Y>
void spmv(char const* mode, Alpha alpha, Matrix const& a, X const& x, Beta beta, Y const& y) {
  lockstep::model::count_library_call("spmv");
  if (std::toupper(*mode) != 'N') lockstep::model::decline("spmv with a transposed matrix");
  Kokkos::parallel_for(
      "KokkosSparse::spmv", a.numRows(), KOKKOS_LAMBDA(int row) {
        typename Y::value_type sum = 0;
        for (auto k = a.graph.row_map(row), end = a.graph.row_map(row + 1); k < end; ++k) {
          sum += a.values(k) * x(a.graph.entries(k));
        }
        y(row) = alpha * sum + (beta == 0 ? 0 : beta * y(row));
      });
}

}  // namespace KokkosSparse
