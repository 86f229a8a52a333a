#include "progress/weeks.hpp"

#include <sstream>

#include "support/files.hpp"
#include "support/text.hpp"

namespace lockstep::progress {
namespace {

// "| Week | Lecture | Core labs | Further labs |", cut at its bars, begins with an empty piece.
enum Column : std::size_t { week_column = 1, lecture_column, core_column, further_column };

std::vector<std::string> pieces(std::string const& text, char separator) {
  std::vector<std::string> all;
  std::istringstream stream(text);
  for (std::string piece; std::getline(stream, piece, separator);) {
    all.push_back(piece);
  }
  return all;
}

Week week_in(std::vector<std::string> const& cells, fs::path const& folder) {
  Week week;
  std::istringstream(cells[week_column]) >> week.number;
  auto const& lecture = cells[lecture_column];
  if (auto const link = lecture.find("]("); link != std::string::npos) {
    auto const target = lecture.substr(link + 2);
    week.lecture = (folder / target.substr(0, target.find(')'))).lexically_normal();
  }
  return week;
}

}  // namespace

std::map<std::string, Place> places_in_term(course::Course const& course) {
  auto const file = course.root / "docs" / "syllabus.md";
  std::map<std::string, Place> places;
  if (!fs::exists(file)) return places;
  for (auto const& line : split_lines(read_file(file))) {
    auto const cells = pieces(line, '|');
    if (cells.size() <= further_column) continue;
    auto const week = week_in(cells, file.parent_path());
    if (week.number < 1) continue;
    for (auto const column : {core_column, further_column}) {
      auto const quoted = pieces(cells[column], '`');
      for (std::size_t name = 1; name < quoted.size(); name += 2) {
        places[quoted[name]] = {week, column == core_column};
      }
    }
  }
  return places;
}

}  // namespace lockstep::progress
