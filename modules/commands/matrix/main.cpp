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
#include "terminal/command_line.hpp"
#include "wire/message.hpp"

namespace lockstep::matrix_market {
namespace {

constexpr std::uintmax_t largest_file = std::uintmax_t{512} << 20;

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
  std::string file;
  std::vector<std::string> presets;
  std::vector<std::string> flags;  // For `lab check`, which says what is wrong with their values.
  bool solutions = false;
  bool quiet = false;
  auto const pass_on = [&](char const* flag) {
    return [&flags, flag](std::string const& value) { flags.insert(flags.end(), {flag, value}); };
  };
  Usage usage("matrix", "Check your answer to the spmv lab on the matrix in a Matrix Market file.");
  usage.value("FILE.mtx", file, "The matrix", Usage::required)
      .values("--preset P", presets, "By default, those that can run here")
      .on_value("--file F", pass_on("--file"), "Take this file in place of yours")
      .flag("--solutions", solutions, "Take the course's own solution")
      .excludes("--file", "--solutions")
      .on_value("--seed N", pass_on("--seed"), "Draw the vector from this seed")
      .flag("--json", quiet, "Print JSON, and nothing else");
  if (!usage.parse(words)) return exit_passed;
  std::ranges::for_each(presets, pass_on("--preset"));
  if (solutions) flags.emplace_back("--solutions");
  if (quiet) flags.emplace_back("--json");

  TemporaryFolder const folder;
  auto const matrix = parse(read_file(file, largest_file), file);
  save_for_judge(matrix, folder.path() / "matrix");
  if (!quiet) fmt::print("{}: {}\n", printable(file), describe(matrix));
  std::fflush(stdout);

  Command check{
      {course::Course::from_environment().root / "lab", "check", "spmv", "--case", "one_matrix"}};
  check.arguments.insert(check.arguments.end(), flags.begin(), flags.end());
  check.arguments.insert(check.arguments.end(), {"--judge-input", folder.path() / "matrix"});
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
