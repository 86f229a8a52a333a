// Small whole numbers make every sum exact, so results are compared for equality.
#include <random>

#include "gemm.hpp"
#include "harness/catch.hpp"
#include "harness/shorthand.hpp"
#include "spmv.hpp"
#include "tensor_mma.hpp"
#include "warp/warp.hpp"

namespace {

namespace warp = lockstep::warp;

int between(int low, int high) {
  static std::mt19937 engine(7);
  return low + static_cast<int>(engine() % (high - low + 1));
}

template <class T>
std::vector<T> small_numbers(int count) {
  return tabulate(count, [](int) { return static_cast<T>(between(-9, 9)); });
}

template <class T>
Kokkos::View<T*> on_device(std::vector<T> const& values) {
  Kokkos::View<T*> const view("given", values.size());
  Kokkos::deep_copy(view, Kokkos::View<T const*, Kokkos::HostSpace>(values.data(), values.size()));
  return view;
}

struct DenseProduct {
  int m;
  int n;
  int k;
  std::vector<float> a = small_numbers<float>(m * k);
  std::vector<float> b = small_numbers<float>(k * n);
  Kokkos::View<float*> c = on_device(std::vector<float>(m * n, 0.5F));

  void check() const {
    CAPTURE(m, n, k);
    CHECK(values_of(c) == tabulate(m * n, [&](int at) {
            float sum = 0;
            for (int p = 0; p < k; ++p) {
              sum += a[at / n * k + p] * b[p * n + at % n];
            }
            return sum;
          }));
  }
};

// `offset` floats lie before a, to spoil its alignment.
void check_gemm(DenseProduct const& given, int offset = 0) {
  auto shifted = given.a;
  shifted.insert(shifted.begin(), offset, 0.0F);
  auto const a = on_device(shifted);
  auto const b = on_device(given.b);
  lab::gemm(lab::ConstMatrix(a.data() + offset, given.m, given.k),
            lab::ConstMatrix(b.data(), given.k, given.n),
            lab::Matrix(given.c.data(), given.m, given.n));
  given.check();
}

void check_half_gemm(DenseProduct const& given) {
  auto const halves = [](std::vector<float> const& values) {
    return on_device(tabulate(values.size(), [&](int at) { return warp::to_half(values[at]); }));
  };
  auto const a = halves(given.a);
  auto const b = halves(given.b);
  lab::half_gemm(lab::HalfMatrix(a.data(), given.m, given.k),
                 lab::HalfMatrix(b.data(), given.k, given.n),
                 lab::FloatMatrix(given.c.data(), given.m, given.n));
  given.check();
}

void check_spmv(std::vector<int> const& lengths, int widest_gap) {
  std::vector<int> row_begin{0};
  std::vector<int> columns;
  int width = 1;
  for (int const length : lengths) {
    for (int k = 0, column = 0; k < length; ++k) {
      columns.push_back(column += between(1, widest_gap));
      width = std::max(width, column + 1);
    }
    row_begin.push_back(static_cast<int>(columns.size()));
  }
  auto const values = small_numbers<double>(row_begin.back());
  auto const x = small_numbers<double>(width);
  auto const y = on_device(std::vector<double>(lengths.size(), 0.5));
  lab::spmv({on_device(row_begin), on_device(columns), on_device(values)}, on_device(x), y);
  CHECK(values_of(y) == tabulate(lengths.size(), [&](int row) {
          double sum = 0;
          for (int k = row_begin[row]; k < row_begin[row + 1]; ++k) {
            sum += values[k] * x[columns[k]];
          }
          return sum;
        }));
}

}  // namespace

TEST_CASE("tuned gemm, across tiles, with and without whole runs of four") {
  check_gemm({130, 132, 12});
  check_gemm({5, 8, 20}, 1);
  check_gemm({3, 129, 17});
}

TEST_CASE("tuned gemm on random shapes, some deeper than a panel") {
  for (int trial = 0; trial < (warp::on_gpu ? 3 : 60); ++trial) {
    int const deepest = !warp::on_gpu && trial % 6 == 0 ? 2'500 : 20;
    check_gemm({between(1, 30), between(1, warp::on_gpu ? 128 : 400), between(1, deepest)});
  }
}

TEST_CASE("tuned half_gemm, across teams and with a short slice") {
  check_half_gemm({144, 144, 16});
  check_half_gemm({16, 32, 80});
}

TEST_CASE("tuned half_gemm, with a short last band of teams, and deep enough to prefetch",
          "[.full]") {
  check_half_gemm({17 * 128 + 16, 144, 16});
  check_half_gemm({16, 80, 336});
  check_half_gemm({80, 144, 48});
}

TEST_CASE("tuned spmv on random runs of empty, short and long rows") {
  for (int trial = 0; trial < (warp::on_gpu ? 4 : 40); ++trial) {
    CAPTURE(trial);
    std::vector<int> lengths;
    for (int run = 0; run < 10; ++run) {
      int const longest = (1 << between(0, 11)) - 1;
      for (int rows = between(1, 1 + 700 / (longest + 1)); rows > 0; --rows) {
        lengths.push_back(between(longest / 2, longest));
      }
    }
    // Wide gaps make x long and scattered enough for a CPU to ask for it ahead.
    check_spmv(lengths, trial % 2 == 0 ? 1 : warp::on_gpu ? 40 : 800);
  }
}
