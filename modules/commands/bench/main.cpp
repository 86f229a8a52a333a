// lab bench: reads the command line, and reports what the kernels' programs measured.
#include <fmt/core.h>
#include <unistd.h>

#include <algorithm>
#include <charconv>

#include "cluster/dispatch.hpp"
#include "performance/records.hpp"
#include "presets/presets.hpp"
#include "runner/plot.hpp"
#include "runner/row_text.hpp"
#include "runner/run_preset.hpp"
#include "support/error.hpp"
#include "support/files.hpp"
#include "support/program.hpp"
#include "support/text.hpp"
#include "terminal/command_line.hpp"
#include "toolchain/toolchain.hpp"

namespace lockstep::bench {
namespace {

using course::Course;
using performance::Benchmark;
using Words = std::vector<std::string>;

struct Choices {
  Words kernels;
  Words presets;
  Options options;
  cluster::Where where;
  std::string plot;
  std::string machine;
  bool json = false;
};

// Not given is 0.
std::int64_t count_of(std::string const& option, std::string const& text, std::int64_t most) {
  std::int64_t count = 0;
  auto const* const end = text.data() + text.size();
  if (text.empty()) return 0;
  if (std::from_chars(text.data(), end, count).ptr != end || count < 1 || count > most) {
    throw InputError(fmt::format("{} needs a whole number from 1 to {}, not \"{}\".", option, most,
                                 printable(text)));
  }
  return count;
}

// "EPYC, 2 cores" gives epyc-2-cores.
std::string file_name_for(std::string const& machine) {
  std::string name;
  for (char const letter : lower_case(machine)) {
    if (std::isalnum(static_cast<unsigned char>(letter)) != 0) {
      name += letter;
    } else if (std::string_view(" ,.-").find(letter) == std::string_view::npos || name.empty()) {
      throw InputError(
          "--record needs a name of letters, digits, spaces, commas, dots and hyphens, such as "
          "\"EPYC, 2 cores\".");
    } else if (name.back() != '-') {
      name += '-';
    }
  }
  return name;
}

// Whatever can be refused is refused before anything is built.
void validate(Course const& course, Choices& choices) {
  for (auto const& preset : choices.presets) {
    presets::require(preset);
  }
  auto const& options = choices.options;
  if (!choices.plot.empty() && (options.sweep || options.check)) {
    throw InputError("There is no plot with --sweep or --check. Leave out --plot.");
  }
  if (!choices.plot.empty() && !lower_case(choices.plot).ends_with(".svg")) {
    throw InputError("--plot needs a name that ends in .svg.");
  }
  if (!choices.plot.empty() &&
      access(fs::absolute(choices.plot).parent_path().c_str(), W_OK) != 0) {
    throw InputError("--plot needs a folder that exists, and that you may write to.");
  }
  if (choices.machine.empty()) return;
  if (options.sweep || options.check || options.mine || options.size > 0 ||
      choices.presets.size() != 1) {
    throw InputError(
        "--record takes the usual sizes on one preset. Give one --preset, and leave out --size, "
        "--sweep, --check and --mine.");
  }
  auto const name = file_name_for(choices.machine);
  performance::page_with(course.root, performance::read_records(course.root));
  if (choices.plot.empty() && choices.kernels.empty()) {
    choices.plot = course.root / "docs/rooflines" / (name + ".svg");
  }
}

void record(Course const& course, std::string const& machine, Json const& rows) {
  std::vector<performance::Record> fresh;
  for (auto const& row : rows) {
    if (row.at("ratio").is_null()) continue;
    auto const* const verdict = row.at("status") == "pass"   ? ""
                                : row.at("status") == "fail" ? "fails"
                                                             : "undecided";
    fresh.push_back({machine, row.at("kokkos"), row.at("kernel"), row.at("input"), row.at("peer"),
                     fmt::format("{}", row.value("least_ratio", 0.0)),
                     fmt::format("{:.3f}", row.value("ratio", 0.0)), verdict, quartiles_text(row),
                     rate_text(row), share_text(row)});
  }
  performance::save_records(course.root, fresh);
}

int exit_status(Json const& rows) {
  auto const any = [&](char const* status) {
    return std::ranges::any_of(rows, [&](Json const& row) { return row.at("status") == status; });
  };
  if (any("error")) return exit_fault;
  if (any("fail")) return exit_fell_short;
  return any("pass") ? exit_passed : exit_fault;
}

Json measure(Course const& course, std::vector<Benchmark> const& known, Choices const& choices) {
  auto presets = choices.presets;
  if (presets.empty()) {
    presets = toolchain::default_presets(course);
    std::erase_if(presets, [&](auto const& preset) {
      return std::ranges::none_of(
          known, [&](auto const& kernel) { return contains(kernel.presets, preset); });
    });
  }
  bool const in_brief = choices.options.sweep || choices.options.check;
  auto rows = Json::array();
  for (auto const& preset : presets) {
    std::vector<Benchmark> kernels;
    for (auto const& name : choices.kernels) {
      kernels.push_back(*std::ranges::find(known, name, &Benchmark::name));
    }
    if (kernels.empty()) kernels = known;
    auto const is_elsewhere = [&](Benchmark const& kernel) {
      return !contains(kernel.presets, preset);
    };
    // With no preset named, a kernel is mentioned only where it has a peer, if there is such a
    // place.
    bool const nowhere = presets.size() == 1 && !choices.kernels.empty();
    if (choices.presets.empty() && !nowhere) std::erase_if(kernels, is_elsewhere);
    run_preset(course, preset, kernels, choices.options, [&](Json const& row) {
      if (!choices.json && choices.options.sweep && rows.empty()) fmt::print("{}", brief_heading());
      if (!choices.json) fmt::print("{}", in_brief ? brief(row) : describe(row) + "\n");
      std::fflush(stdout);
      rows.push_back(row);
    });
  }
  return rows;
}

void print_table(Json const& rows) {
  std::string table;
  for (auto const& row : rows) {
    if (!row.at("ratio").is_null()) table += brief(row);
  }
  if (std::ranges::count(table, '\n') > 1) fmt::print("{}{}\n", brief_heading(), table);
}

int report(Course const& course, Choices const& choices, Json const& rows) {
  Json whole{{"format", 1}, {"results", rows}};
  auto const picture = choices.options.sweep ? "" : plot(rows);
  fs::path const file =
      choices.plot.empty() ? course.build / "roofline.svg" : fs::path(choices.plot);
  if (!choices.json && !choices.options.sweep) print_table(rows);
  if (!picture.empty()) {
    write_file(fs::absolute(file), picture);
    whole["plot"] = fs::absolute(file).string();
  }
  if (!choices.machine.empty()) record(course, choices.machine, rows);
  if (choices.json) {
    fmt::print("{}\n", whole.dump(1));
  } else if (!choices.options.check) {
    fmt::print("A ratio is the peer's time over ours: above 1, ours is faster.\n");
    if (!picture.empty()) fmt::print("The roofline is in {}.\n", display_path(file));
    if (!choices.machine.empty())
      fmt::print("The timed rows are in {}.\n", performance::records_page);
  }
  return exit_status(rows);
}

int bench_command(Words const& words) {
  auto const course = Course::from_environment();
  auto const known = performance::read_benchmarks(course);
  Words names;
  std::ranges::transform(known, std::back_inserter(names), &Benchmark::name);

  Choices choices;
  std::string size;
  std::string ranks;
  if (!Usage("bench", "Time our kernels beside their peers.")
           .values("KERNEL", choices.kernels, "By default, all: " + join(names, ", "))
           .values("--preset P", choices.presets, "By default openmp, and cuda if there is a GPU")
           .value("--size N", size, "Elements of input; with --sweep, the most")
           .flag("--sweep", choices.options.sweep, "Every size from 2^10 to 2^30 elements")
           .flag("--check", choices.options.check, "Check both sides on small inputs; time nothing")
           .flag("--mine", choices.options.mine,
                 "Your answer to the kernel's lab, in place of ours")
           .value("--ranks N", ranks, "For a kernel that uses MPI; by default, one a core")
           .value("--plot FILE", choices.plot, "The roofline; by default, build/roofline.svg")
           .value("--record MACHINE", choices.machine,
                  fmt::format("Write the rows into {}, under this name", performance::records_page))
           .value("--hosts A,B", choices.where.hosts, cluster::hosts_help)
           .flag("--slurm", choices.where.slurm, cluster::slurm_help)
           .flag("--json", choices.json, "Print JSON, and nothing else")
           .parse(words)) {
    return exit_passed;
  }
  choices.options.size = count_of("--size", size, std::int64_t{1} << 32);
  choices.options.ranks = static_cast<int>(count_of("--ranks", ranks, 4096));
  for (auto& kernel : choices.kernels) {
    auto const of_lab = std::ranges::find(known, kernel, &Benchmark::lab);
    if (!kernel.empty() && of_lab != known.end()) kernel = of_lab->name;
    require_known("kernel", kernel, names);
  }
  validate(course, choices);
  auto const uses_mpi = [&](Benchmark const& kernel) {
    bool const chosen = choices.kernels.empty() || contains(choices.kernels, kernel.name);
    return chosen && contains(kernel.needs(course), "mpi");
  };
  cluster::Work const work{.mpi = std::ranges::any_of(known, uses_mpi),
                           .timed = !choices.options.check,
                           .presets = choices.presets};
  if (auto const status = cluster::dispatch(course, choices.where, work)) return *status;
  return report(course, choices, measure(course, known, choices));
}

}  // namespace
}  // namespace lockstep::bench

int main(int argc, char** argv) {
  return lockstep::run_program(argc, argv, lockstep::bench::bench_command);
}
