// lab scale: times an MPI answer on more and more ranks, and predicts what more nodes would do.
#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <set>

#include "cluster/dispatch.hpp"
#include "formats/numbers.hpp"
#include "presets/presets.hpp"
#include "progress/progress.hpp"
#include "scale/experiment.hpp"
#include "scale/prediction.hpp"
#include "session/hosts.hpp"
#include "session/launch.hpp"
#include "support/error.hpp"
#include "support/files.hpp"
#include "support/program.hpp"
#include "support/text.hpp"
#include "terminal/command_line.hpp"

namespace lockstep::scale {
namespace {

// The judge makes the whole problem, and hands it to the ranks through files.
constexpr double largest_problem = 1 << 27;
constexpr int most_ranks = 1024;

struct Arguments {
  std::string lab, preset = presets::host, file, out;
  std::string threads = "1", size, steps, latency, bandwidth;
  std::vector<std::string> ranks;
  bool solutions = false, no_prediction = false, json = false;
  cluster::Where where;
};

// The command line, understood.
struct Plan {
  course::Lab lab;
  course::Scale problem{};
  fs::path answer{};
  fs::path plot{};
  int threads = 1;
  std::set<int> ranks{};  // None: as many as there is room for.
  std::optional<Link> link{};
};

double number(std::string const& flag, std::string const& text, double least, double most) {
  auto const readings = numbers::readings(text);
  if (readings.empty() || !(readings[0] >= least && readings[0] <= most)) {
    throw InputError(fmt::format(R"({} takes a number from {} to {}, and was given "{}".)", flag,
                                 numbers::shown(least), numbers::shown(most), printable(text)));
  }
  return readings[0];
}

int whole_number(std::string const& flag, std::string const& text, double most) {
  auto const value = number(flag, text, 1, most);
  if (value != std::floor(value)) throw InputError(flag + " takes a whole number.");
  return static_cast<int>(value);
}

course::Scale problem_of(course::Course const& course, course::Lab const& lab) {
  if (lab.scale) return *lab.scale;
  std::vector<std::string> names;
  for (auto const& other : course.labs()) {
    if (other.scale) names.push_back(other.name);
  }
  throw InputError(fmt::format("{} has no problem to scale. The labs that have one: {}.", lab.name,
                               names.empty() ? "none in this copy" : join(names, ", ")));
}

Plan plan_of(course::Course const& course, Arguments const& given) {
  Plan plan{course.lab(given.lab)};
  plan.problem = problem_of(course, plan.lab);
  if (auto const timed = presets::names(&presets::Preset::can_be_timed);
      !contains(timed, given.preset)) {
    throw InputError("--preset must be one that can be timed: " + join(timed, ", ") + ".");
  }
  if (given.solutions && !given.file.empty())
    throw InputError("Give --file or --solutions, not both.");
  plan.answer = given.solutions      ? course.solution(plan.lab)
                : given.file.empty() ? plan.lab.answer()
                                     : fs::path(given.file);
  plan.plot =
      given.out.empty() ? course.build / "scale" / (plan.lab.name + ".svg") : fs::path(given.out);
  if (lower_case(plan.plot.extension().string()) != ".svg") {
    throw InputError("--out takes the name of a picture, which must end in .svg.");
  }
  plan.threads = whole_number("--threads", given.threads, 1024);
  if (plan.threads > 1 && !presets::named(given.preset).threads)
    throw InputError("--threads needs --preset openmp.");
  if (!given.size.empty()) plan.problem.size = number("--size", given.size, 1000, largest_problem);
  if (!given.steps.empty()) plan.problem.steps = whole_number("--steps", given.steps, 1e6);
  for (auto const& ranks : given.ranks) {
    plan.ranks.insert({1, whole_number("--ranks", ranks, most_ranks)});
  }
  if (given.latency.empty() != given.bandwidth.empty()) {
    throw InputError("A link needs both --latency and --bandwidth.");
  }
  if (!given.latency.empty()) {
    plan.link = {1e-6 * number("--latency", given.latency, 0.001, 1e6),
                 1e9 * number("--bandwidth", given.bandwidth, 0.001, 1e6), "the command line"};
  }
  return plan;
}

int host_count() { return std::max(static_cast<int>(session::hosts().size()), 1); }

// By default the powers of two, and then all that there is room for. On a GPU that is one a host.
std::set<int> ranks_to_time(Plan const& plan, std::string const& preset) {
  int room = 0;
  while (room < most_ranks && session::cores_a_rank(room + 1) >= plan.threads) {
    ++room;
  }
  if (int const wanted = plan.ranks.empty() ? 1 : *plan.ranks.rbegin(); wanted > room) {
    throw InputError(
        fmt::format("Ranks that share a core cannot be timed, and there are cores for {} with "
                    "--threads {}. Ask "
                    "for fewer, or add machines with --hosts or --slurm.",
                    room, plan.threads));
  }
  if (!plan.ranks.empty()) return plan.ranks;
  std::set<int> ranks{presets::named(preset).is_gpu() ? host_count() : room};
  for (int power = 1; power < *ranks.rbegin(); power *= 2) {
    ranks.insert(power);
  }
  return ranks;
}

void say(std::string const& progress) { fmt::print(stderr, "{}\n", progress); }

void measure(Experiment const& experiment, Plan const& plan, std::set<int> const& counts,
             Study& study) {
  auto& [strong, weak] = study.measured;
  for (int const ranks : counts) {
    say(fmt::format("Timing it on {} rank{}.", ranks, ranks == 1 ? "" : "s"));
    ScaleRun run{ranks, plan.threads, plan.problem.size, plan.problem.steps};
    strong.push_back(experiment.time(run));
    run.size *= ranks;
    if (run.size <= largest_problem) weak.push_back(ranks == 1 ? strong[0] : experiment.time(run));
  }
  if (weak.size() < strong.size()) {
    study.notes.push_back(
        fmt::format("Weak scaling stops at {:.0f} {} in all. To reach more ranks, "
                    "give a smaller --size.",
                    largest_problem, study.unit));
  }
  if (std::ranges::any_of(strong, &Point::disturbed) ||
      std::ranges::any_of(weak, &Point::disturbed)) {
    study.notes.emplace_back(
        "The machine was busy, so do not trust these figures. Try when it is idle.");
  }
  if (strong.size() == 1) {
    study.notes.emplace_back(
        "Only one rank was timed. For more, see --ranks, --hosts and --slurm.");
  }
}

// With the student's own pingpong once it is started, and the course's until then.
Link fitted_link(course::Course const& course, bool solutions, Study& study) {
  if (!contains(course.lab_names(), "pingpong"))
    throw Shortfall{"This course has no pingpong.", ""};
  if (session::cores_a_rank(2) == 0) throw Shortfall{"Fitting a link takes two cores.", ""};
  auto const lab = course.lab("pingpong");
  bool const ours = (solutions || progress::is_untouched(lab)) && fs::exists(course.solution(lab));
  say("Fitting the link with pingpong.");
  auto const answer = grader::read_answer(ours ? course.solution(lab) : lab.answer());
  auto link = Experiment(course, lab, answer, presets::host).fit_link(2);
  link.source += study.hosts > 1 ? ", between two hosts" : ", within one machine";
  if (study.hosts == 1) {
    study.notes.emplace_back(
        "The link was fitted within one machine, and a network is slower. For a real one use "
        "--hosts or --slurm, or state it: --latency 2 --bandwidth 25.");
  }
  return link;
}

TrafficLaw counted_traffic(Experiment const& experiment, course::Scale const& usual, Study& study) {
  auto const [fewer, more] = usual.count_on;
  say(fmt::format("Counting its messages on {} and {} ranks.", fewer, more));
  auto const smaller = experiment.count(fewer, usual.size / 64);
  auto const middle = experiment.count(fewer, usual.size / 16);
  auto const wider = experiment.count(more, usual.size / 16);
  if (wider.messages - wider.collectives >= more - 1 && wider.messages > middle.messages) {
    study.notes.push_back(fmt::format(
        "The busiest rank has {:g} messages a step on {} ranks, and {:g} on {}. If it talks to "
        "every other rank, the prediction is far too hopeful.",
        middle.messages, fewer, wider.messages, more));
  }
  return fit_traffic(smaller, middle, wider);
}

void add_prediction(course::Course const& course, Arguments const& given, Plan const& plan,
                    Experiment const& experiment, Study& study) {
  Link link;
  try {
    link = plan.link ? *plan.link : fitted_link(course, given.solutions, study);
  } catch (Shortfall const& shortfall) {
    study.notes.push_back("There is no prediction. " + shortfall.summary +
                          " To state a link instead, give --latency and --bandwidth.");
    return;
  }
  auto const traffic = counted_traffic(experiment, problem_of(course, plan.lab), study);
  study.prediction = predict(study.measured, study.hosts, link, traffic);
}

bool parse(std::vector<std::string> const& words, Arguments& given) {
  return Usage("scale", "Measures strong and weak scaling, and predicts it up to 1,024 nodes")
      .value("LAB", given.lab, "Such as halo", Usage::required)
      .value("--preset P", given.preset, "openmp (the default), serial, cuda or hip")
      .value("--file F", given.file, "Time this file in place of yours")
      .flag("--solutions", given.solutions, "Time the course's own solution")
      .values("--ranks N,N", given.ranks, "By default 1, 2, 4 and so on, to one a core")
      .value("--threads N", given.threads, "For each rank; 1 by default")
      .value("--size N", given.size, "Of the problem on one rank; by default the lab's")
      .value("--steps N", given.steps, "In each timed call; by default the lab's")
      .value("--latency US", given.latency, "Predict with this link, in microseconds")
      .value("--bandwidth GB/S", given.bandwidth, "And this, in place of what pingpong fits")
      .flag("--no-prediction", given.no_prediction, "Only measure")
      .value("--out FILE.svg", given.out, "The plot; by default build/scale/LAB.svg")
      .value("--hosts A,B", given.where.hosts, cluster::hosts_help)
      .flag("--slurm", given.where.slurm, cluster::slurm_help)
      .flag("--json", given.json, "Print JSON, and nothing else")
      .parse(words);
}

int scale_command(std::vector<std::string> const& words) {
  Arguments given;
  if (!parse(words, given)) return exit_passed;
  auto const course = course::Course::from_environment();
  auto const plan = plan_of(course, given);
  auto const answer = grader::read_answer(plan.answer);
  cluster::Work const work{.mpi = true, .timed = true, .presets = {given.preset}};
  if (auto const status = cluster::dispatch(course, given.where, work)) return *status;
  auto const ranks = ranks_to_time(plan, given.preset);

  Study study{plan.lab.name, printable(answer.name), given.preset, plan.problem.unit,
              plan.threads,  plan.problem.steps,     host_count()};
  try {
    say("Checking that it is right.");
    Experiment const experiment(course, plan.lab, answer, given.preset);
    measure(experiment, plan, ranks, study);
    if (!given.no_prediction) add_prediction(course, given, plan, experiment, study);
  } catch (Shortfall const& shortfall) {
    cluster::require_hosts_alive();
    fmt::print("{}\n", given.json
                           ? R"({"format": 1, "error": )" + json_string(shortfall.summary) + "}"
                           : shortfall.findings + printable(shortfall.summary));
    return exit_fell_short;
  }
  if (!given.json) fmt::print("\n{}", text_of(study));
  write_file(plan.plot, plot_of(study));
  auto const plot = display_path(plan.plot);
  fmt::print("{}", given.json ? json_of(study, plot) : fmt::format("The plot is in {}\n", plot));
  return exit_passed;
}

}  // namespace
}  // namespace lockstep::scale

int main(int argc, char** argv) {
  return lockstep::run_program(argc, argv, lockstep::scale::scale_command);
}
