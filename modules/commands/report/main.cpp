// lab report: one page of a student's progress, which needs no other file.
#include <fmt/core.h>
#include <sys/utsname.h>

#include "formats/html.hpp"
#include "grader/grader.hpp"
#include "presets/presets.hpp"
#include "progress/progress.hpp"
#include "report/report.hpp"
#include "support/error.hpp"
#include "support/files.hpp"
#include "support/program.hpp"
#include "support/text.hpp"
#include "terminal/command_line.hpp"

namespace lockstep::report {
namespace {

using course::Course;
using html::escaped;
using Labs = std::vector<course::Lab>;

std::string roofline_section(Course const& course, Labs const& labs, bool measure) {
  utsname machine{};
  uname(&machine);  // The nodes of a cluster share one home folder.
  auto const record = course.state() / "machines" / (std::string(machine.nodename) + ".json");
  auto const points = points_of(course, labs);
  if (measure || (!points.empty() && !fs::exists(record))) {
    fmt::print(stderr, "Measuring this machine's roofs.\n");
    auto const outcome = run({{course.build / "tools" / "bin" / "lab", "machine", "--json"}});
    if (!outcome.succeeded()) throw Fault("./lab machine failed:\n" + outcome.err);
    write_file(record, outcome.out);
  }
  return "<h2>This machine's roofline</h2>\n" +
         (fs::exists(record) ? rooflines(read_file(record), points) : "") +
         (points.empty() ? "<p>Your axpy, dot and roofline appear here once a check has found them "
                           "right and timed them.</p>\n"
                         : "<p class=\"aside\">A kernel's height is the share of the bandwidth "
                           "that its last check measured, applied to this roof.</p>\n");
}

bool has_warps(course::Lab const& lab) {
  return contains(lab.presets, presets::model) && !lab.explain.empty() && fs::exists(lab.answer());
}

Labs saved_last(Labs const& labs) {
  Labs last;
  for (auto const& lab : labs) {
    if (!has_warps(lab) || progress::is_untouched(lab)) continue;
    if (last.empty() || fs::last_write_time(lab.answer()) > fs::last_write_time(last[0].answer())) {
      last = {lab};
    }
  }
  return last;
}

std::string warps_of(Course const& course, course::Lab const& lab) {
  if (!has_warps(lab)) return "<p>This lab does not run on the model GPU.</p>\n";
  fmt::print(stderr, "Running {} on the model GPU.\n", lab.name);
  auto const answer = grader::read_answer(lab.answer());
  grader::Grader const grader(
      course, {lab}, {.presets = {presets::model}, .only_case = lab.explain, .keep_kernels = true});
  std::string views;
  for (auto const& verdict : grader.attempt(lab, answer, presets::model).verdicts.cases) {
    for (auto const& kernel : verdict.kernels) {
      views += warp_view(kernel, split_lines(answer.text));
    }
  }
  return views + fmt::format("<p>{} <code>./lab explain {}</code></p>\n",
                             views.empty() ? "No kernel ran to its end. To see why:"
                                           : "For the counts of every line:",
                             escaped(lab.name));
}

std::string warp_section(Course const& course, Labs const& labs) {
  std::string markup =
      "<h2>A warp on the model GPU</h2>\n"
      "<p>A GPU runs 32 threads at a time, in step. They are a <b>warp</b>, and each is a "
      "<b>lane</b>, numbered from 0 to 31. When they all read or write at one line, that is a "
      "<b>request</b>.</p>\n";
  for (auto const& lab : labs) {
    markup += "<h3>" + escaped(lab.name) + "</h3>\n" + warps_of(course, lab);
  }
  return markup + (labs.empty() ? "<p>This appears once you have started a lab.</p>\n" : "");
}

int report(std::vector<std::string> const& words) {
  auto const course = Course::from_environment();
  std::vector<std::string> names;
  std::string out = course.build / "report.html";
  bool measure = false;
  if (!Usage("report", "Write one page of your progress, findings, roofline and warps.")
           .values("LAB|TRACK", names, "Whose warps to show; by default, the lab you saved last")
           .value("--out FILE", out, "By default, build/report.html")
           .flag("--measure", measure, "Measure this machine's roofs again")
           .parse(words)) {
    return exit_passed;
  }
  if (!lower_case(out).ends_with(".html"))
    throw InputError("--out needs a name that ends in .html.");
  auto const labs = course.labs();
  auto const shown = names.empty() ? saved_last(labs) : course.labs(names);
  auto body = progress_section(course, labs) + labs_section(course, labs);
  body += roofline_section(course, labs, measure) + warp_section(course, shown);
  write_file(out, html::page("Your Lockstep report", body,
                             read_file(course.root / "modules/study/report/report.css"), true));
  fmt::print("Open {} in a browser.\n", display_path(out));
  return exit_passed;
}

}  // namespace
}  // namespace lockstep::report

int main(int argc, char** argv) {
  return lockstep::run_program(argc, argv, lockstep::report::report);
}
