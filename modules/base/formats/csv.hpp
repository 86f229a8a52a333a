// A CSV file as a spreadsheet saves it, with the place of each cell, so that one can be replaced
// and every other byte kept.
#pragma once

#include <filesystem>
#include <functional>
#include <optional>
#include <string>
#include <vector>

namespace lockstep::csv {

struct Cell {
  std::string text;  // Without its quotes, or spaces at either end.
  std::size_t begin = 0;
  std::size_t end = 0;
};

struct Row {
  std::vector<Cell> cells;
  int line = 0;

  std::string text(std::size_t column) const;  // Empty beyond the row's end.
  bool is_blank() const;
};

struct Sheet {
  std::string name;   // For messages.
  std::string bytes;  // As decode_text gives them.
  char separator = ',';
  Row header;
  std::vector<Row> rows;  // Those below the header that hold anything.
  bool had_byte_order_mark = false;

  // By heading, in any letter case.
  std::optional<std::size_t> column(std::string const& heading) const;
};

// The header is the first row that `is_header`, with commas, semicolons or tabs between its cells.
// If there is none, `header` is a best guess for the message and `rows` is empty.
// Throws InputError for what is not CSV.
Sheet parse_sheet(std::string const& name, std::string const& bytes,
                  std::function<bool(Row const&)> const& is_header);

// With at most two decimals.
std::string number_text(double number);

// A cell that a spreadsheet shows as this text, and never runs as a formula.
std::string text_cell(std::string const& text);

}  // namespace lockstep::csv
