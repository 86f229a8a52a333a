#include <fmt/core.h>

#include "formats/html.hpp"
#include "performance/benchmarks.hpp"
#include "performance/records.hpp"
#include "report/report.hpp"

namespace lockstep::report {

std::string record_to_beat(course::Course const& course, course::Lab const& lab) {
  using html::escaped;
  auto const records = performance::read_records(course.root);
  if (records.empty()) return "";
  std::string markup;
  for (auto const& kernel : performance::read_benchmarks(course)) {
    if (kernel.lab != lab.name) continue;
    std::vector<std::vector<std::string>> rows;
    for (auto const& record : records) {
      if (record.kernel != kernel.name) continue;
      rows.push_back({escaped(record.machine), escaped(record.kokkos), escaped(record.input),
                      escaped(record.rate), escaped(record.peer), escaped(record.ratio)});
    }
    if (rows.empty()) continue;
    markup += fmt::format(
        "<p><b>The record to beat</b>, for no marks: the course's fastest answer, with its speed "
        "as a multiple of a peer's. To compare yours with the same peer: "
        "<code>./lab bench {} --mine</code></p>\n{}",
        escaped(kernel.name),
        html::table({"Machine", "Kokkos", "Input", "Speed", "Peer", "Ratio"}, rows));
  }
  return markup;
}

}  // namespace lockstep::report
