#include "runner/run_preset.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "presets/presets.hpp"
#include "runner/run_kernel.hpp"
#include "session/launch.hpp"
#include "support/error.hpp"
#include "support/files.hpp"
#include "support/text.hpp"
#include "toolchain/build_folder.hpp"
#include "toolchain/toolchain.hpp"

namespace lockstep::bench {
namespace {

struct Contest {
  course::Course const& course;
  std::string const& preset;
  Rules const& rules;
  std::function<void(Json const&)> const& on_row;

  std::string target(KernelFile const& kernel) const {
    return "bench_" + kernel.name + (rules.mine ? "_mine" : "");
  }

  Sizes sizes(KernelFile const& kernel) const {
    if (rules.sweep) return kernel.sweep(preset, rules.size);
    if (rules.check && rules.size == 0) return {1000, 4099};
    return {rules.size};
  }

  std::optional<std::string> obstacle(KernelFile const& kernel) const {
    if (auto const presets = kernel.declared("Presets"); !contains(presets, preset)) {
      return fmt::format("it has a peer only on {}.", join(presets, " and "));
    }
    auto const lab = kernel.lab();
    if (rules.mine && lab.empty()) return "it belongs to no lab, so there is no answer of yours.";
    if (!lab.empty() && !contains(course.lab_names(), lab)) {
      return fmt::format("this copy of the course has no lab {}.", lab);
    }
    if (!lab.empty() && !rules.mine && !fs::exists(course.solution(course.lab(lab)))) {
      return fmt::format(
          "this copy of the course has no solution to {}. To time yours, add --mine.", lab);
    }
    if (sizes(kernel).empty()) return "it has no sizes to sweep.";
    return toolchain::cannot_run(course, preset);
  }

  // All at once, to use every core.
  void build_ahead(std::vector<KernelFile> const& kernels) const try {
    Words targets;
    Words needs;
    for (auto const& kernel : kernels) {
      if (obstacle(kernel)) continue;
      if (kernel.peer_has_threads(preset)) toolchain::install_packages(course, "bench");
      targets.push_back(target(kernel));
      std::ranges::copy(kernel.needs(course), std::back_inserter(needs));
    }
    if (targets.size() > 1) toolchain::build_programs(course, preset, targets, needs);
  } catch (Fault const&) {
    // It recurs when the kernel at fault is built alone, and goes into that kernel's row.
  }

  void play(KernelFile const& kernel) const {
    Json blank{{"kernel", kernel.name}, {"input", nullptr},  {"size", nullptr}, {"preset", preset},
               {"peer", nullptr},       {"status", nullptr}, {"ratio", nullptr}};
    if (rules.mine) blank["mine"] = true;
    auto const report = [&](Json const& fields) {
      auto row = blank;
      row.update(fields);
      if (rules.mine && row.at("ratio").is_null() &&
          (row.at("status") == "fail" || row.at("status") == "error")) {
        row["reason"] =
            fmt::format("{}\nTo find out why: ./lab check {}",
                        row.at("status") == "fail" ? "your result is wrong."
                                                   : "with your answer, " + row.value("reason", ""),
                        kernel.lab());
      }
      on_row(row);
    };
    if (auto const reason = obstacle(kernel)) {
      return report({{"status", "not-run"}, {"reason", *reason}});
    }
    try {
      auto const needs = kernel.needs(course);
      Program program{.kernel = kernel, .preset = preset, .ranks = rules.ranks};
      program.timed = !rules.check;
      program.path = toolchain::build_programs(course, preset, {target(kernel)}, needs).at(0);
      toolchain::BuildFolder const folder(course, preset);
      if (contains(needs, "mpi")) program.mpi_launcher = folder.value("mpi_launcher");
      blank["kokkos"] = folder.value("kokkos");
      for (auto left = sizes(kernel); !left.empty();) {
        if (left.front() > 0) blank["size"] = left.front();
        // A GPU takes longer to start than to run most sizes, so one process runs them all.
        auto const batch = presets::named(preset).is_gpu() ? left : Sizes{left.front()};
        for (auto match : matches_of(program, batch)) {
          std::int64_t const size = match.at("asked");
          match.erase("asked");
          std::erase(left, size);
          if (size > 0) blank["size"] = size;
          report(rules.sweep ? summarise_in_sweep(match, size) : summarise(match));
        }
      }
    } catch (Fault const& fault) {
      report({{"status", "error"}, {"reason", fault.what()}});
    }
  }
};

}  // namespace

void hold_contest(course::Course const& course, std::string const& preset,
                  std::vector<KernelFile> const& kernels, Rules const& rules,
                  std::function<void(Json const&)> const& on_row) {
  Contest const contest{course, preset, rules, on_row};
  contest.build_ahead(kernels);
  for (auto const& kernel : kernels) {
    contest.play(kernel);
  }
}

}  // namespace lockstep::bench
