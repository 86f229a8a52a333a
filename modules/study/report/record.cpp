#include <fmt/core.h>

#include "formats/html.hpp"
#include "performance/kernel_file.hpp"
#include "performance/records.hpp"
#include "report/report.hpp"
#include "support/files.hpp"

namespace lockstep::report {

std::string record_to_beat(course::Course const& course, course::Lab const& lab) {
  using html::escaped;
  auto const page = course.root / bench::records_page;
  if (!fs::exists(page)) return "";
  std::string markup;
  for (auto const& kernel : bench::kernel_files(course)) {
    if (kernel.lab() != lab.name) continue;
    std::vector<std::vector<std::string>> rows;
    for (auto const& record : bench::records_in(read_file(page))) {
      if (record.kernel != kernel.name) continue;
      rows.push_back({escaped(record.machine), escaped(record.input), escaped(record.ours),
                      escaped(record.peer), escaped(record.ratio)});
    }
    if (rows.empty()) continue;
    markup += fmt::format(
        "<p><b>The record to beat</b>, for no marks: the course's fastest answer, with its speed "
        "as a multiple of a peer's. To set yours against the same peer: "
        "<code>./lab bench {} --mine</code></p>\n{}",
        escaped(kernel.name), html::table({"Machine", "Input", "Speed", "Peer", "Ratio"}, rows));
  }
  return markup;
}

}  // namespace lockstep::report
