#include "classroom/private_cases.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cctype>

#include "support/files.hpp"
#include "support/text.hpp"

namespace lockstep::classroom {

std::string write_private_judge(course::Course const& course, course_file::Task const& task) {
  auto const& lab = task.lab.name;
  auto const source = fmt::format("#include \"check.cpp\"\n#line 1 \"private cases of {}\"\n{}\n",
                                  lab, task.private_cases);
  auto name = fmt::format("{}_private_{}", lab, digest(source).substr(0, 12));
  auto const file = course.build / "tools" / "private" / lab / (name + ".cpp");
  if (!fs::exists(file)) write_file(file, source);
  return name;
}

LabResult for_student(LabResult result, course_file::Task const& task, bool with_evidence) {
  auto cases = task.private_cases;
  std::erase_if(cases, [](unsigned char letter) { return std::isspace(letter) != 0; });
  for (auto& finding : result.findings) {
    if (finding.case_name.empty() ||
        cases.find("," + finding.case_name + "){") == std::string::npos) {
      continue;
    }
    if (!with_evidence) finding = {.kind = finding.kind, .message = "", .preset = finding.preset};
    finding.message = "A private case failed. " + finding.message;
    finding.case_name.clear();  // They cannot rerun it.
  }
  if (!with_evidence && !cases.empty()) {
    std::erase_if(result.notes, [](auto const& note) { return !note.starts_with("The compiler"); });
  }
  return result;
}

}  // namespace lockstep::classroom
