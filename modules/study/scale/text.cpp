// A study at the terminal.
#include <fmt/core.h>

#include "grader/feedback.hpp"
#include "scale/study.hpp"

namespace lockstep::scale {
namespace {

std::string measured_table(Study const& study, std::vector<Point> const& points) {
  auto text = fmt::format("  {:>6} {:>11} {:>11} {:>9} {:>11}  million {} a second\n", "ranks",
                          study.unit, "ms a step", "speed-up", "efficiency", study.unit);
  for (auto const& point : points) {
    text += fmt::format("  {:>6} {:>11.0f} {:>11.3f} {:>9.2f} {:>10.0f}%  {:.1f}{}\n", point.ranks,
                        point.size, 1e3 * point.seconds, study.speedup(point),
                        100 * study.efficiency(point), point.rate() / 1e6,
                        point.disturbed ? "  (other programs were using the cores)" : "");
  }
  return text + "\n";
}

std::string predicted_table(Study const& study, Prediction const& prediction) {
  auto text = fmt::format("  {:>6}{:>8}{:>20}{:>12}{:>14}{:>20}\n", "nodes", "ranks",
                          "strong: speed-up", "efficiency", "in messages", "weak: efficiency");
  for (std::size_t i = 0; i < prediction.curves.strong.size(); ++i) {
    auto const& strong = prediction.curves.strong[i];
    text += fmt::format("  {:>6}{:>8}{:>20.1f}{:>11.0f}%{:>13.0f}%{:>19.0f}%\n",
                        strong.ranks / prediction.ranks_a_node, strong.ranks, study.speedup(strong),
                        100 * study.efficiency(strong), 100 * strong.waiting / strong.seconds,
                        100 * study.efficiency(prediction.curves.weak[i]));
  }
  return text + "\n";
}

std::string prediction_text(Study const& study, Prediction const& prediction) {
  auto const& [counted, size_power, ranks_power] = prediction.traffic;
  auto const& link = prediction.link;
  return bold("Prediction, not a measurement") + "\n" +
         paragraph("  Link:     ",
                   fmt::format("{:.3g} us and {:.3g} GB/s, from {}", 1e6 * link.latency,
                               link.bandwidth / 1e9, link.source)) +
         paragraph("  Traffic:  ",
                   fmt::format("{:g} messages, {:.0f} bytes and {:g} collectives a step, on the "
                               "busiest of {} ranks with {:.0f} {} in all. The bytes go as "
                               "size^{:.2f} times ranks^{:.2f}",
                               counted.messages, counted.bytes, counted.collectives, counted.ranks,
                               counted.size, study.unit, size_power, ranks_power)) +
         paragraph("  Assumed:  ",
                   "no more messages than those, none overlapped with work, no congestion, and "
                   "every rank as fast as in the last weak measurement") +
         "\n" + predicted_table(study, prediction);
}

}  // namespace

std::string text_of(Study const& study) {
  auto text = fmt::format("{}: {} on {}, {} thread{} a rank, {} host{}\n\n", bold(study.lab),
                          study.file, study.preset, study.threads, study.threads == 1 ? "" : "s",
                          study.hosts, study.hosts == 1 ? "" : "s");
  text += bold("Strong scaling, measured") + ": the same problem on more ranks\n" +
          measured_table(study, study.measured.strong);
  text += bold("Weak scaling, measured") + ": the same share on each rank\n" +
          measured_table(study, study.measured.weak);
  if (study.prediction) text += prediction_text(study, *study.prediction);
  for (auto const& note : study.notes) {
    text += paragraph("Note: ", note);
  }
  return text;
}

}  // namespace lockstep::scale
