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

using performance::Benchmark;
using Words = std::vector<std::string>;

struct PresetRun {
  course::Course const& course;
  std::string const& preset;
  Options const& options;
  std::function<void(Json const&)> const& on_row;

  std::string target(Benchmark const& kernel) const {
    return "bench_" + kernel.name + (options.mine ? "_mine" : "");
  }

  Sizes sizes(Benchmark const& kernel) const {
    if (options.sweep) return kernel.sweep(preset, options.size);
    if (options.check && options.size == 0) return {1000, 4099};
    return {options.size};
  }

  std::optional<std::string> reason_not_to_run(Benchmark const& kernel) const {
    if (!contains(kernel.presets, preset)) {
      return fmt::format("it has a peer only on {}.", join(kernel.presets, " and "));
    }
    auto const& lab = kernel.lab;
    if (options.mine && lab.empty()) return "it belongs to no lab, so there is no answer of yours.";
    if (!lab.empty() && !contains(course.lab_names(), lab)) {
      return fmt::format("this copy of the course has no lab {}.", lab);
    }
    if (!lab.empty() && !options.mine && !fs::exists(course.solution(course.lab(lab)))) {
      return fmt::format(
          "this copy of the course has no solution to {}. To time yours, add --mine.", lab);
    }
    if (lab.empty() && !fs::exists(course.root / "solutions/bench")) {
      return "this copy of the course has no solutions, and this kernel is one of them.";
    }
    if (sizes(kernel).empty()) return "it has no sizes to sweep.";
    return toolchain::cannot_run(course, preset);
  }

  // All at once, to use every core.
  void build_ahead(std::vector<Benchmark> const& kernels) const try {
    Words targets;
    Words needs;
    for (auto const& kernel : kernels) {
      if (reason_not_to_run(kernel)) continue;
      if (kernel.peer_has_threads(preset)) toolchain::install_packages(course, "bench");
      targets.push_back(target(kernel));
      std::ranges::copy(kernel.needs(course), std::back_inserter(needs));
    }
    if (targets.size() > 1) toolchain::build_programs(course, preset, targets, needs);
  } catch (Fault const&) {
    // It recurs when the kernel at fault is built alone, and goes into that kernel's row.
  }

  void run(Benchmark const& kernel) const {
    Json blank{{"kernel", kernel.name}, {"input", nullptr},  {"size", nullptr}, {"preset", preset},
               {"peer", nullptr},       {"status", nullptr}, {"ratio", nullptr}};
    if (options.mine) blank["mine"] = true;
    auto const report = [&](Json const& fields) {
      auto row = blank;
      row.update(fields);
      if (options.mine && row.at("ratio").is_null() &&
          (row.at("status") == "fail" || row.at("status") == "error")) {
        row["reason"] =
            fmt::format("{}\nTo find out why: ./lab check {}",
                        row.at("status") == "fail" ? "your result is wrong."
                                                   : "with your answer, " + row.value("reason", ""),
                        kernel.lab);
      }
      on_row(row);
    };
    if (auto const reason = reason_not_to_run(kernel)) {
      return report({{"status", "not-run"}, {"reason", *reason}});
    }
    try {
      auto const needs = kernel.needs(course);
      Program program{.kernel = kernel, .preset = preset, .ranks = options.ranks};
      program.timed = !options.check;
      program.path = toolchain::build_programs(course, preset, {target(kernel)}, needs).at(0);
      toolchain::BuildFolder const folder(course, preset);
      if (contains(needs, "mpi")) program.mpi_launcher = folder.value("mpi_launcher");
      blank["kokkos"] = folder.value("kokkos");
      for (auto left = sizes(kernel); !left.empty();) {
        if (left.front() > 0) blank["size"] = left.front();
        // A GPU takes longer to start than to run most sizes, so one process runs them all.
        auto const batch = presets::named(preset).is_gpu() ? left : Sizes{left.front()};
        for (auto comparison : comparisons_of(program, batch)) {
          std::int64_t const size = comparison.at("asked");
          comparison.erase("asked");
          std::erase(left, size);
          if (size > 0) blank["size"] = size;
          report(options.sweep ? summarise_in_sweep(comparison, size) : summarise(comparison));
        }
      }
    } catch (Fault const& fault) {
      report({{"status", "error"}, {"reason", fault.what()}});
    }
  }
};

}  // namespace

void run_preset(course::Course const& course, std::string const& preset,
                std::vector<Benchmark> const& kernels, Options const& options,
                std::function<void(Json const&)> const& on_row) {
  PresetRun const preset_run{course, preset, options, on_row};
  preset_run.build_ahead(kernels);
  for (auto const& kernel : kernels) {
    preset_run.run(kernel);
  }
}

}  // namespace lockstep::bench
