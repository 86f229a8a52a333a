// lab matrix: checks an answer to the spmv lab on a matrix from a Matrix Market file.
#include <fmt/core.h>

#include <algorithm>
#include <cstdio>

#include "course/course.hpp"
#include "matrix_market/matrix_market.hpp"
#include "support/error.hpp"
#include "support/files.hpp"
#include "support/process.hpp"
#include "support/program.hpp"
#include "support/text.hpp"
#include "wire/message.hpp"

namespace lockstep::matrix_market {
namespace {

constexpr std::uintmax_t largest_file = std::uintmax_t{512} << 20;
constexpr char const* usage =
    "Usage: ./lab matrix FILE.mtx [--preset P]... [--file F | --solutions] [--seed N] [--json]\n"
    "Checks your answer to the spmv lab on the matrix in a Matrix Market file.";

std::string describe(Matrix const& matrix) {
  int longest = 0;
  for (std::size_t row = 0; row < matrix.height(); ++row) {
    longest = std::max(longest, matrix.row_begin[row + 1] - matrix.row_begin[row]);
  }
  return fmt::format("{} x {}, with {} entries and at most {} in a row", matrix.height(),
                     matrix.width, matrix.values.size(), longest);
}

// As the case one_matrix of labs/gpu/spmv/check.cpp loads it.
void save_for_judge(Matrix const& matrix, fs::path const& path) {
  auto const array = [](auto const& values) {
    return wire::Array::of(values.data(), {values.size()});
  };
  wire::save({{{"width", wire::Array::of(&matrix.width, {})},
               {"row_begin", array(matrix.row_begin)},
               {"columns", array(matrix.columns)},
               {"values", array(matrix.values)}}},
             path);
}

// The first word is the command's own name.
int check_matrix(std::vector<std::string> const& words) {
  if (contains(words, "--help") || contains(words, "-h")) {
    fmt::print("{}\n", usage);
    return exit_passed;
  }
  if (words.size() < 2 || words[1].starts_with('-')) throw InputError(usage);
  auto const& file = words[1];
  bool const quiet = contains(words, "--json");

  TemporaryFolder const folder;
  auto const matrix = parse(read_file(file, largest_file), file);
  save_for_judge(matrix, folder.path() / "matrix");
  if (!quiet) fmt::print("{}: {}\n", printable(file), describe(matrix));
  std::fflush(stdout);

  Command check{
      {course::Course::from_environment().root / "lab", "check", "spmv", "--case", "one_matrix"}};
  check.arguments.insert(check.arguments.end(), words.begin() + 2, words.end());
  check.environment["LOCKSTEP_SPMV_MATRIX"] = folder.path() / "matrix";
  int const status = run_attached(check);
  if (status == exit_fell_short && !quiet) {
    fmt::print("To try this matrix again, repeat ./lab matrix: ./lab check does not read it.\n");
  }
  return status;
}

}  // namespace
}  // namespace lockstep::matrix_market

int main(int argc, char** argv) {
  return lockstep::run_program(argc, argv, lockstep::matrix_market::check_matrix);
}
