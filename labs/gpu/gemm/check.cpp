#include "judge/judge.hpp"

#include "judge/library_time.hpp"
#include "judge/product.hpp"

namespace {

using namespace lockstep::judge;

Reply check_gemm(Product const& shape, std::string const& entry = "gemm") {
  auto const [m, n, k] = shape;
  auto const a = draw().reals<float>(m * k);
  auto const b = draw().reals<float>(k * n);
  auto reply = run(Request(entry, shape.about()).set("a", a, {m, k}).set("b", b, {k, n}));
  suspect(k == 0, "a sum of no terms is 0, and c must still be written");
  expect_product(reply, "c", shape, a, b);
  return reply;
}

TEST(parallel, in_a_kernel) {
  Product const shape{sized(384, 24), sized(256, 24), 4};
  expect_parallel(shape.m * shape.n * sizeof(float), [&] { check_gemm(shape); });
}

TEST(ordinary, several_slices) { check_gemm({64, 64, 48}); }
TEST(ordinary, oblong) { check_gemm({sized(128, 8), sized(256, 136), sized(64, 8)}); }

TEST(edges, empty) {
  check_gemm({0, 5, 3});
  check_gemm({5, 0, 3});
  check_gemm({5, 3, 0});
}
TEST(edges, smaller_than_a_tile) { check_gemm({3, 5, 2}); }
TEST(edges, prime_sized) { check_gemm({sized(131, 67), sized(139, 5), sized(71, 19)}); }

TEST(efficient, scratch_reuse) {
  Product const shape{64, 64, 32};
  measured(32 * check_gemm(shape).count("load_sectors") / shape.multiply_adds());
}

// Whole tiles for any likely answer, so that none pays for padding.
TEST(efficient, register_reuse) {
  Product const shape{128, 128, 32};
  auto const reply = check_gemm(shape);
  auto const accesses = reply.count("scratch_passes") + reply.count("load_requests");
  measured(accesses / (shape.multiply_adds() / 32));
}

TEST(efficient, compute_roof) {
  Product const shape{3'072, 3'072, 3'072};
  note_library_time("KokkosBlas::gemm", "gemm", "gemm_kokkos_kernels",
                    [&](std::string const& entry) { return check_gemm(shape, entry); });
  measure_flops(2 * shape.multiply_adds(), [&] { check_gemm(shape); });
}

}  // namespace
