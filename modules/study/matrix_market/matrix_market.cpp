#include "matrix_market/matrix_market.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <numeric>
#include <utility>

#include "matrix_market/lines.hpp"
#include "support/text.hpp"

namespace lockstep::matrix_market {
namespace {

struct Header {
  bool dense = false;
  bool pattern = false;
  int mirror = 0;  // What an entry is multiplied by across the diagonal. 0 for a general matrix.
  std::size_t height = 0;
  std::size_t width = 0;
  std::size_t entries = 0;
  std::size_t size_line = 0;
};

struct Entry {
  int row;
  int column;
  double value;
};

std::string one_of(Lines const& lines, std::size_t word, std::vector<std::string> const& choices) {
  auto choice = lower_case(lines.words()[word]);
  if (!contains(choices, choice)) {
    lines.reject(fmt::format("The header says {}, and this reader takes only: {}.",
                             in_quotes(lines.words()[word]), join(choices, ", ")));
  }
  return choice;
}

Header read_banner(Lines& lines) {
  std::string const example = "%%MatrixMarket matrix coordinate real general";
  // A printf("%%MatrixMarket") leaves only one of the percent signs.
  if (!lines.next_not_blank() ||
      !contains({"%%matrixmarket", "%matrixmarket"}, lower_case(lines.words()[0]))) {
    lines.reject(fmt::format("The file must begin with a header such as \"{}\".", example));
  }
  lines.require_words(5, example);
  one_of(lines, 1, {"matrix"});
  Header header;
  header.dense = one_of(lines, 2, {"coordinate", "array"}) == "array";
  std::vector<std::string> fields{"real", "double", "integer"};
  if (!header.dense) fields.emplace_back("pattern");
  header.pattern = one_of(lines, 3, fields) == "pattern";
  auto const symmetry = one_of(lines, 4, {"general", "symmetric", "skew-symmetric"});
  if (symmetry != "general") header.mirror = symmetry == "symmetric" ? 1 : -1;
  return header;
}

// A dense file lists each column from this row down.
std::size_t first_stored_row(Header const& header, std::size_t column) {
  return header.mirror == 0 ? 0 : column + (header.mirror < 0 ? 1 : 0);
}

void read_sizes(Lines& lines, Header& header) {
  if (!lines.next_data()) lines.reject("The file ends before the line that gives its sizes.");
  lines.require_words(header.dense ? 2 : 3, header.dense ? "rows columns" : "rows columns entries");
  header.size_line = lines.number();
  header.height = lines.whole_number(0, "number of rows", 0, largest_side);
  header.width = lines.whole_number(1, "number of columns", 0, largest_side);
  if (header.mirror != 0 && header.height != header.width) {
    lines.reject("A symmetric matrix must be square. Should the header say \"general\"?");
  }
  if (!header.dense) header.entries = lines.whole_number(2, "number of entries", 0, most_entries);
  for (std::size_t column = 0; header.dense && column < header.width; ++column) {
    header.entries += header.height - first_stored_row(header, column);
  }
  if (header.entries > most_entries) {
    lines.reject(fmt::format("This matrix has over {} entries, which is the limit.", most_entries));
  }
}

void next_entry(Lines& lines, Header const& header, std::size_t so_far) {
  if (lines.next_data()) return;
  lines.reject(
      fmt::format("The file ends after {} of the {} entries that line {} promises. Was it "
                  "cut short?",
                  so_far, header.entries, header.size_line));
}

std::vector<Entry> read_dense(Lines& lines, Header const& header) {
  std::vector<Entry> entries;
  for (std::size_t column = 0; column < header.width; ++column) {
    for (auto row = first_stored_row(header, column); row < header.height; ++row) {
      next_entry(lines, header, entries.size());
      lines.require_words(1, "value");
      entries.push_back({static_cast<int>(row), static_cast<int>(column), lines.real_number(0)});
    }
  }
  std::erase_if(entries, [](Entry const& entry) { return entry.value == 0; });
  return entries;
}

std::vector<Entry> read_sparse(Lines& lines, Header const& header) {
  std::string const form = header.pattern ? "row column" : "row column value";
  std::vector<Entry> entries;
  std::size_t line_above = 0;
  std::size_t line_below = 0;
  while (entries.size() < header.entries) {
    next_entry(lines, header, entries.size());
    lines.require_words(header.pattern ? 2 : 3, form);
    auto const row = static_cast<int>(lines.whole_number(0, "row", 1, header.height)) - 1;
    auto const column = static_cast<int>(lines.whole_number(1, "column", 1, header.width)) - 1;
    auto const value = header.pattern ? 1 : lines.real_number(2);
    entries.push_back({row, column, value});

    if (row != column) (row < column ? line_above : line_below) = lines.number();
    if (header.mirror != 0 && line_above != 0 && line_below != 0) {
      lines.reject(fmt::format(
          "This entry and that of line {} are on opposite sides of the diagonal, but a symmetric "
          "file holds one triangle. Keep one, or make the header say \"general\".",
          std::min(line_above, line_below)));
    }
    if (header.mirror < 0 && row == column && value != 0) {
      lines.reject("A skew-symmetric matrix has only zeros on its diagonal.");
    }
  }
  return entries;
}

Matrix compress(std::vector<Entry> entries, Header const& header) {
  for (std::size_t k = 0, stored = entries.size(); header.mirror != 0 && k < stored; ++k) {
    auto const [row, column, value] = entries[k];
    if (row != column) entries.push_back({column, row, header.mirror * value});
  }
  auto const place = [](Entry const& entry) { return std::pair(entry.row, entry.column); };
  std::ranges::stable_sort(entries, {}, place);

  Matrix matrix;
  matrix.width = static_cast<int>(header.width);
  matrix.row_begin.resize(header.height + 1);
  for (std::size_t k = 0; k < entries.size(); ++k) {
    if (k > 0 && place(entries[k]) == place(entries[k - 1])) {
      matrix.values.back() += entries[k].value;
      continue;
    }
    ++matrix.row_begin[entries[k].row + 1];
    matrix.columns.push_back(entries[k].column);
    matrix.values.push_back(entries[k].value);
  }
  std::partial_sum(matrix.row_begin.begin(), matrix.row_begin.end(), matrix.row_begin.begin());
  return matrix;
}

}  // namespace

Matrix parse(std::string_view text, std::string const& name) {
  Lines lines(text, name);
  auto header = read_banner(lines);
  read_sizes(lines, header);
  auto entries = header.dense ? read_dense(lines, header) : read_sparse(lines, header);
  if (lines.next_data()) {
    lines.reject(fmt::format("There are more entries than the {} that line {} promises.",
                             header.entries, header.size_line));
  }
  return compress(std::move(entries), header);
}

}  // namespace lockstep::matrix_market
