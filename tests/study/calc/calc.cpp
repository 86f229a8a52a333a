#include "calc/calc.hpp"

#include <cstdlib>
#include <numeric>
#include <random>

#include "formats/numbers.hpp"
#include "harness/catch.hpp"
#include "harness/skip.hpp"
#include "support/error.hpp"
#include "support/process.hpp"
#include "support/text.hpp"

#if __has_include(<cuda_occupancy.h>)
#include <cuda_occupancy.h>
#endif

namespace lockstep::calc {
namespace {

Values results(std::string const& name, Values const& given) {
  return calculate(calculator(name), given).results;
}

Values const textbook_sm{{"threads", 256},        {"registers", 48},    {"shared", 4096},
                         {"sm-registers", 65536}, {"sm-shared", 65536}, {"sm-threads", 2048},
                         {"sm-blocks", 16}};

Values with(Values values, Values const& more) {
  for (auto const& [name, value] : more) {
    values[name] = value;
  }
  return values;
}

TEST_CASE("the working is folded, so that a terminal cuts no number in two") {
  auto const program = std::string(std::getenv("LOCKSTEP_BIN")) + "/calc";
  auto const out = run({{program, "calc", "amdahl", "--serial", "5%", "--workers", "64"}}).out;
  CHECK_THAT(out, ContainsSubstring("60.85"));
  for (auto const& line : split_lines(out)) {
    CHECK(line.size() <= 100);
  }
}

TEST_CASE("the course's worked values for a warp") {
  CHECK(results("divergence", {{"then", 20}, {"else", 12}}).at("cycles") == 32);
  CHECK(results("divergence", {{"then", 20}, {"else", 12}, {"taken", 32}}) ==
        Values{{"cycles", 20}, {"efficiency", 1}});
  CHECK(results("coalescing", {{"stride", 1}}) == Values{{"transactions", 4}, {"efficiency", 1}});
  CHECK(results("coalescing", {{"stride", 2}}) == Values{{"transactions", 8}, {"efficiency", 0.5}});
  CHECK(results("coalescing", {{"stride", 1}, {"offset", 1}}).at("transactions") == 5);
  CHECK(results("banks", {{"stride", 2}}).at("passes") == 2);
  CHECK(results("banks", {{"stride", 32}}).at("passes") == 32);
  CHECK(results("banks", {{"stride", 33}}).at("passes") == 1);
  CHECK(results("banks", {{"stride", 0}}).at("passes") == 1);
  CHECK(results("grid", {{"elements", 1000}, {"threads", 256}}) ==
        Values{{"blocks", 4}, {"idle", 24}});
}

TEST_CASE("the course's worked values for occupancy, and limits that disagree") {
  auto const narrow = calculate(calculator("occupancy"), with(textbook_sm, {{"sm-warps", 32}}));
  CHECK(narrow.results == Values{{"by_registers", 5},
                                 {"by_shared", 16},
                                 {"by_threads", 8},
                                 {"by_blocks", 16},
                                 {"by_warps", 4},
                                 {"blocks", 4},
                                 {"warps", 32},
                                 {"occupancy", 1}});
  CHECK_THAT(narrow.warnings.at(0), ContainsSubstring("2048 threads are 64 warps"));
  auto const wide = calculate(calculator("occupancy"), with(textbook_sm, {{"sm-warps", 64}}));
  CHECK(wide.results.at("blocks") == 5);
  CHECK(wide.results.at("occupancy") == 0.625);
  CHECK(wide.warnings.empty());
}

TEST_CASE("worked values for speed") {
  auto const roof =
      calculate(calculator("roofline"), {{"peak", 15000}, {"bandwidth", 900}, {"intensity", 0.25}});
  CHECK(numbers::shown(roof.results.at("ridge")) == "16.67");
  CHECK(roof.results.at("roof") == 225);
  CHECK_THAT(roof.steps.back(), ContainsSubstring("memory-bound"));
  auto const scaling = results("amdahl", {{"serial", 0.1}, {"workers", 9}});
  CHECK(scaling.at("speedup") == Approx(5));
  CHECK(scaling.at("scaled_speedup") == Approx(8.2));
  CHECK(scaling.at("limit") == Approx(10));
  auto const link = results(
      "transfer", {{"bytes", 1e5}, {"link", 10}, {"latency", 2}, {"messages", 3}, {"compute", 30}});
  CHECK(link.at("time") == Approx(36));
  CHECK(link.at("overlapped") == Approx(36));
  CHECK(link.at("half_bytes") == Approx(20000));
}

TEST_CASE("a stride's conflict is its common factor with the banks") {
  for (int stride = 1; stride < 130; ++stride) {
    REQUIRE(results("banks", {{"stride", stride}}).at("passes") == std::gcd(stride, 32));
  }
}

TEST_CASE("impossible inputs are refused by name") {
  CHECK_THROWS_WITH(results("occupancy", with(textbook_sm, {{"threads", 2048}})),
                    ContainsSubstring("--block-threads"));
  CHECK_THROWS_WITH(results("occupancy", {{"threads", 32}}), ContainsSubstring("--sm-registers"));
  CHECK_THROWS_WITH(results("banks", {{"stride", 1.5}}), ContainsSubstring("whole number"));
  CHECK_THROWS_WITH(results("amdahl", {{"serial", 5}, {"workers", 2}}), ContainsSubstring("5%"));
  CHECK_THROWS_AS(results("roofline", {{"peak", 1}, {"bandwidth", 0}}), InputError);
  CHECK_THROWS_AS(results("divergence", {{"then", 1}, {"taken", 33}}), InputError);
}

TEST_CASE("numbers are read as people write them") {
  for (auto const* half : {"50%", "0.5", "0,5", "1/2", " 50 % ", ".5", "5e-1", "0,500", "1 / 2"}) {
    CHECK(numbers::readings(half) == std::vector{0.5});
  }
  CHECK(numbers::readings("65,536") == std::vector{65536.0, 65.536});
  CHECK(numbers::readings("65\u00a0536") == std::vector{65536.0});
  CHECK(numbers::byte_readings("4 KB") == std::vector{4096.0});
  for (auto const* junk :
       {"", "%", "1/0", "nan", "inf", "1e999", "0x10", "1 2", "1/2/3", "1,2,3"}) {
    CHECK(numbers::readings(junk).empty());
  }
  std::mt19937 random(1);
  for (int round = 0; round < 500; ++round) {
    auto const number =
        static_cast<double>(random()) / static_cast<double>(1 + random() % 99999999);
    REQUIRE(numbers::readings(numbers::shown(number)).at(0) == Approx(number).epsilon(1e-3));
  }
}

TEST_CASE("occupancy agrees with the CUDA toolkit's calculator", "[.full]") {
#if __has_include(<cuda_occupancy.h>)
  auto const name = GENERATE(as<std::string>(), "a100", "h100", "h200");
  cudaOccDeviceProp card;
  card.computeMajor = name == "a100" ? 8 : 9;
  card.maxThreadsPerBlock = 1024;
  card.maxThreadsPerMultiprocessor = 2048;
  card.regsPerBlock = card.regsPerMultiprocessor = 65536;
  card.warpSize = 32;
  card.numSms = 1;
  card.sharedMemPerBlock = std::size_t{48} * 1024;
  card.sharedMemPerMultiprocessor = std::size_t{1024} * (name == "a100" ? 164 : 228);
  card.reservedSharedMemPerBlock = 1024;
  card.sharedMemPerBlockOptin = card.sharedMemPerMultiprocessor - 1024;
  cudaOccDeviceState const state;
  auto values = read_gpu(".", name).limits;
  std::mt19937 random(2);
  for (int round = 0; round < 2000; ++round) {
    cudaOccFuncAttributes kernel;
    kernel.maxThreadsPerBlock = 1024;
    kernel.numRegs = 1 + round % 255;
    kernel.shmemLimitConfig = FUNC_SHMEM_LIMIT_OPTIN;
    kernel.maxDynamicSharedSizeBytes = card.sharedMemPerBlockOptin;
    auto const threads = static_cast<int>(1 + random() % (1024 >> round % 4));
    auto const shared = static_cast<int>(random() % (240000 >> round % 7));
    cudaOccResult theirs{};
    auto const status =
        cudaOccMaxActiveBlocksPerMultiprocessor(&theirs, &card, &kernel, &state, threads, shared);
    if (status == CUDA_OCC_ERROR_UNKNOWN_DEVICE) {
      return tests::skip("this CUDA toolkit is older than the " + name);
    }
    REQUIRE(status == CUDA_OCC_SUCCESS);
    values =
        with(values, {{"threads", threads}, {"registers", kernel.numRegs}, {"shared", shared}});
    CAPTURE(name, threads, kernel.numRegs, shared);
    REQUIRE(results("occupancy", values).at("blocks") == theirs.activeBlocksPerMultiprocessor);
  }
#else
  tests::skip("it needs the CUDA toolkit's cuda_occupancy.h");
#endif
}

}  // namespace
}  // namespace lockstep::calc
