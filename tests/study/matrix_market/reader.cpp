#include <fmt/core.h>

#include <algorithm>
#include <random>

#include "harness/catch.hpp"
#include "matrix_market/matrix_market.hpp"
#include "support/error.hpp"
#include "support/files.hpp"

using lockstep::InputError;
using lockstep::matrix_market::Matrix;

namespace {

using Dense = std::vector<std::vector<double>>;

std::string const general = "%%MatrixMarket matrix coordinate real general\n";

Matrix parse(std::string const& text) { return lockstep::matrix_market::parse(text, "a.mtx"); }

Matrix compressed(Dense const& dense, int width) {
  Matrix matrix;
  matrix.width = width;
  for (auto const& row : dense) {
    for (int column = 0; column < width; ++column) {
      if (row[column] == 0) continue;
      matrix.columns.push_back(column);
      matrix.values.push_back(row[column]);
    }
    matrix.row_begin.push_back(static_cast<int>(matrix.values.size()));
  }
  return matrix;
}

struct Sample {
  Matrix matrix;
  std::string text;
};

// A random matrix of a random kind, and a file of it with random spacing, endings and order.
Sample random_sample(std::mt19937& random) {
  auto const below = [&](int limit) { return static_cast<int>(random() % limit); };
  auto const any = [&](std::vector<std::string> const& choices) {
    return choices[random() % choices.size()];
  };
  int const mirror = below(3) - 1;
  bool const array = below(4) == 0;
  bool const pattern = !array && below(3) == 0;
  bool const upper = !array && mirror != 0 && below(2) == 0;
  int const height = below(7);
  int const width = mirror == 0 ? below(7) : height;

  Dense dense(height, std::vector<double>(width));
  std::vector<std::string> lines;
  for (int j = 0; j < width; ++j) {
    for (int i = mirror == 0 ? 0 : j + (mirror < 0 ? 1 : 0); i < height; ++i) {
      double const value = below(2) == 0 ? 0 : (pattern ? 1 : (below(2'000) - 999.5) / 7);
      auto const [row, column] = upper ? std::pair(j, i) : std::pair(i, j);
      if (mirror != 0) dense[column][row] = mirror * value;
      dense[row][column] = value;
      if (array) lines.push_back(fmt::format("{}", value));
      if (array || value == 0) continue;
      lines.push_back(fmt::format("{}{}{} {}", row + 1, any({" ", "\t", "   "}), column + 1,
                                  pattern ? "" : fmt::format("{:+.17e}", value)));
    }
  }
  if (!array) std::shuffle(lines.begin(), lines.end(), random);
  lines.insert(lines.begin(),
               fmt::format("{} {} {}", height, width, array ? "" : std::to_string(lines.size())));

  auto const ending = any({"\n", "\r\n", "\r"});
  auto text = fmt::format("{}%%MatrixMarket matrix {} {} {}", any({"", "\xef\xbb\xbf"}),
                          array ? "array" : "coordinate", pattern ? "Pattern" : "REAL",
                          mirror == 0 ? "general" : (mirror > 0 ? "symmetric" : "skew-symmetric"));
  for (auto const& line : lines) {
    text += ending + any({"", "", " ", ending, "% 1 1 1" + ending}) + line;
  }
  return {compressed(dense, width), text + any({"", ending})};
}

bool is_well_formed(Matrix const& matrix) {
  auto const inside = [&](int column) { return column >= 0 && column < matrix.width; };
  return std::ranges::is_sorted(matrix.row_begin) && std::ranges::all_of(matrix.columns, inside) &&
         matrix.row_begin.back() == std::ssize(matrix.values);
}

}  // namespace

TEST_CASE("any matrix comes back from any way of writing it") {
  std::mt19937 random(17);
  for (int trial = 0; trial < 500; ++trial) {
    auto const sample = random_sample(random);
    INFO(sample.text);
    REQUIRE(parse(sample.text) == sample.matrix);
  }
}

TEST_CASE("a damaged file gives a sound matrix, or an error with its line") {
  std::mt19937 random(18);
  std::string const damage("019-+.e% \n\0x", 12);
  int refused = 0;
  for (int trial = 0; trial < 1'000; ++trial) {
    auto text = random_sample(random).text;
    text.replace(random() % text.size(), random() % 3, 1, damage[random() % damage.size()]);
    INFO(text);
    try {
      auto const matrix = parse(text);
      REQUIRE(is_well_formed(matrix));
    } catch (InputError const& error) {
      REQUIRE(std::stoi(std::string(error.what()).substr(std::size("a.mtx"))) >= 1);
      ++refused;
    }
  }
  CHECK(refused > 300);
}

TEST_CASE("files as programs and people write them") {
  auto const expected = compressed({{0, 1.5}, {-20, 0}}, 2);
  for (auto const& text : {
           general + "2 2 2\n1 2 0.15D+01\n2 1 -2.0d1\n",
           general + "2 2 2\n1.0e+00 2.0e+00 1.5\n2.0 1.0 -20.\n",
           general + "2 2 3\n1 2 1 % the first part\n# the rest\n2 1 -20\n1 2 .5",
           "\n" + general.substr(1) + "%\n  2  2  2  \n\n1 2 1.5\n2 1 -20\n\n\n",
       }) {
    INFO(text);
    CHECK(parse(text) == expected);
  }
}

TEST_CASE("the lab's example is a ring of six, with a hub") {
  auto const matrix = parse(lockstep::read_file("labs/gpu/spmv/wheel.mtx"));
  CHECK(matrix.row_begin == std::vector{0, 6, 9, 12, 15, 18, 21, 24});
  CHECK(matrix.values == std::vector<double>(24, 1));
}

TEST_CASE("a file saved as UTF-16 gives the same matrix") {
  auto const plain = general + "%" + std::string(2000, '-') + "\r\n2 2 1\r\n2 1 5\r\n";
  std::string wide = "\xff\xfe";
  for (char const letter : plain) {
    wide += {letter, '\0'};
  }
  CHECK(parse(wide) == parse(plain));
}

TEST_CASE("a malformed file is refused with its line and the cause") {
  std::string const symmetric = "%%MatrixMarket matrix coordinate real symmetric\n";
  std::vector<std::pair<std::string, std::string>> const cases{
      {"", "a.mtx:1: The file must begin"},
      {"My matrix\n" + general, "a.mtx:1: The file must begin"},
      {"\x1f\x8b\x08", "a.mtx:1: This is a compressed archive"},
      {std::string("%\0%\0", 4), "a.mtx:1: This is an archive, or not text"},
      {"%%MatrixMarket matrix coordinate complex general\n", ":1: The header says \"complex\""},
      {general + "% only this\n", ":2: The file ends before"},
      {general + "2 2\n", ":2: This line should be \"rows columns entries\""},
      {general + "2 2 99999999999999999999\n", ":2: The number of entries is"},
      {general + "2 -2 0\n", ":2: The number of columns is \"-2\""},
      {general + "2 2 1\r\n\r\n0 1 5\r\n",
       ":4: The row is \"0\". It must be a whole number from 1"},
      {general + "2 2 1\n1 3 5\n", ":3: The column is \"3\""},
      {general + "2 2 1\n1.5 1 5\n", ":3: The row is \"1.5\""},
      {general + "2 2 1\n1;1;5\n", "not commas or semicolons"},
      {general + "2\u00a02\u00a00\n", "The line has no-break spaces"},
      {general + "2 2 1\n1 1 2,5\n", "Write it with a decimal point"},
      {general + "2 2 1\n1 1 nan\n", ":3: The value \"nan\""},
      {general + "2 2 1\n1 1 1e999\n", ":3: The value \"1e999\""},
      {general + "2 2 2\n1 1 5\n", ":3: The file ends after 1 of the 2 entries that line 2"},
      {general + "2 2 1\n1 1 5\n2 2 5\n", ":4: There are more entries"},
      {symmetric + "2 3 0\n", ":2: A symmetric matrix must be square"},
      {symmetric + "2 2 2\n2 1 5\n1 2 5\n", ":4: This entry and that of line 3"},
      {"%%MatrixMarket matrix coordinate real skew-symmetric\n2 2 1\n1 1 5\n", ":3: A skew"},
      {"%%MatrixMarket matrix array real general\n9999 9999\n", ":2: This matrix has over"}};
  for (auto const& [text, message] : cases) {
    INFO(text);
    CHECK_THROWS_WITH(parse(text), ContainsSubstring(message));
  }
}
