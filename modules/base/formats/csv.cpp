#include "formats/csv.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "support/error.hpp"
#include "support/text.hpp"

namespace lockstep::csv {
namespace {

std::string trimmed(std::string_view text) {
  for (bool again = true; again;) {
    again = false;
    for (std::string_view const space : {" ", "\t", "\xC2\xA0"}) {
      for (; text.starts_with(space); again = true) {
        text.remove_prefix(space.size());
      }
      for (; text.ends_with(space); again = true) {
        text.remove_suffix(space.size());
      }
    }
  }
  return std::string(text);
}

class Scanner {
 public:
  Scanner(std::string const& bytes, char separator)
      : bytes_(bytes), enders_{separator, '\r', '\n'} {}

  std::vector<Row> rows() {
    std::vector<Row> rows;
    for (; at_ < bytes_.size(); ++line_) {
      Row row{{}, line_};
      do {
        row.cells.push_back(cell());
      } while (take(enders_[0]));
      take('\r');
      take('\n');
      rows.push_back(std::move(row));
    }
    return rows;
  }

  int unclosed_quote = 0;  // Its line.

 private:
  bool take(char letter) {
    if (at_ == bytes_.size() || bytes_[at_] != letter) return false;
    ++at_;
    return true;
  }

  Cell cell() {
    Cell cell{{}, at_};
    while (take(' ')) {
    }
    if (take('"')) {
      unclosed_quote = line_;
      while (at_ < bytes_.size() && unclosed_quote != 0) {
        auto const letter = bytes_[at_++];
        if (letter == '"' && !take('"')) {
          unclosed_quote = 0;
        } else {
          cell.text += letter;
          line_ += letter == '\n' ? 1 : 0;
        }
      }
    }
    cell.end = std::min(bytes_.find_first_of(enders_, at_), bytes_.size());
    cell.text = trimmed(cell.text + bytes_.substr(at_, cell.end - at_));
    at_ = cell.end;
    return cell;
  }

  std::string const& bytes_;
  std::string enders_;
  std::size_t at_ = 0;
  int line_ = 1;
};

}  // namespace

std::string Row::text(std::size_t column) const {
  return column < cells.size() ? cells[column].text : "";
}

bool Row::is_blank() const {
  return std::ranges::all_of(cells, [](Cell const& cell) { return cell.text.empty(); });
}

std::optional<std::size_t> Sheet::column(std::string const& heading) const {
  for (std::size_t i = 0; i < header.cells.size(); ++i) {
    if (lower_case(header.text(i)) == lower_case(heading)) return i;
  }
  return {};
}

Sheet parse_sheet(std::string const& name, std::string const& bytes,
                  std::function<bool(Row const&)> const& is_header) {
  if (bytes.starts_with("PK\x03\x04") || bytes.starts_with("\xD0\xCF")) {
    throw InputError(name + " is a workbook. Save it as \"CSV UTF-8\".");
  }
  Sheet sheet{name, decode_text(bytes, name), ',', {}, {}};
  sheet.had_byte_order_mark = sheet.bytes != bytes;
  for (char const separator : {',', ';', '\t'}) {
    Scanner scanner(sheet.bytes, separator);
    auto const rows = scanner.rows();
    for (auto row = rows.begin(); row != rows.end(); ++row) {
      if (row->cells.size() > sheet.header.cells.size()) sheet.header = *row;
      if (row->cells.size() < 2 || !is_header(*row)) continue;
      if (scanner.unclosed_quote != 0) {
        throw InputError(fmt::format("{}:{}: a quotation mark is never closed. Fix that cell.",
                                     sheet.name, scanner.unclosed_quote));
      }
      sheet.separator = separator;
      sheet.header = *row;
      std::remove_copy_if(row + 1, rows.end(), std::back_inserter(sheet.rows),
                          std::mem_fn(&Row::is_blank));
      return sheet;
    }
  }
  return sheet;
}

std::string number_text(double number) {
  auto text = fmt::format("{:.2f}", number);
  text.erase(text.find_last_not_of('0') + 1);
  if (text.ends_with('.')) text.pop_back();
  return text;
}

std::string text_cell(std::string const& text) {
  auto const starts = [&](char const* sign) { return trimmed(text).starts_with(sign); };
  bool const formula = std::ranges::any_of(
      std::array{"=", "+", "-", "@", "\r", "\n", "＝", "＋", "－", "＠"}, starts);
  if (!formula && text.find_first_of(",;\t\"\r\n") == std::string::npos) return text;
  std::string cell = formula || text.starts_with('\t') ? "\"'" : "\"";
  for (auto const letter : text) {
    cell.append(letter == '"' ? 2 : 1, letter);
  }
  return cell + '"';
}

}  // namespace lockstep::csv
