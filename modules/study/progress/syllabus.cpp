#include "progress/syllabus.hpp"

#include "toml/table.hpp"

namespace lockstep::progress {

std::vector<SyllabusWeek> read_syllabus(std::filesystem::path const& course_root) {
  auto const file = course_root / "docs/syllabus.toml";
  if (!std::filesystem::exists(file)) return {};
  auto const syllabus = TomlTable::read(file);
  syllabus.allow_only({"week"});
  std::vector<SyllabusWeek> weeks;
  for (auto const& week : syllabus.tables("week")) {
    week.allow_only({"title", "lecture", "core", "further"});
    weeks.push_back(
        {week.text("title"), week.text("lecture", ""), week.texts("core"), week.texts("further")});
  }
  return weeks;
}

}  // namespace lockstep::progress
