// Tries an answer on the model's second GPU, which differs from the first wherever GPUs may differ.
#include <algorithm>

#include "grader/answer_build.hpp"
#include "grader/diagnostics.hpp"
#include "grader/grader.hpp"
#include "presets/presets.hpp"
#include "support/files.hpp"

namespace lockstep::grader {
namespace {

// The two GPUs differ only for teams, and for threads that wait for one another. The model does not
// optimise, so each template that the answer uses has a symbol in the driver.
bool can_depend_on_gpu(fs::path const& driver) {
  auto const program = read_file(driver, std::uintmax_t{1} << 30);
  return program.find("10TeamMember") != std::string::npos ||
         program.find("6Kokkos11atomic_load") != std::string::npos;
}

bool is_right(Verdicts const& verdicts) {
  return std::ranges::none_of(verdicts.cases, [](CaseVerdict const& verdict) {
    return verdict.group != "efficient" && verdict.status == Status::fail;
  });
}

// A check's own guess at the cause no longer fits, because the case passed on the first GPU.
std::vector<Finding> on_second_gpu(std::vector<Finding> findings) {
  for (auto& finding : findings) {
    finding.setting += finding.setting.empty() ? "second GPU" : ", second GPU";
    finding.cause =
        "your code passes on the model's first GPU, so it depends on something in which GPUs "
        "differ. On the second, a warp has 64 lanes and not 32, Kokkos::AUTO gives larger teams "
        "whose size need not be a power of two, and teams start in another order";
  }
  return findings;
}

}  // namespace

void Grader::try_second_gpu(course::Lab const& lab, Answer const& answer, Attempt& attempt) const {
  if (attempt.preset != presets::model || options_.scale || !is_right(attempt.verdicts) ||
      !can_depend_on_gpu(attempt.driver)) {
    return;
  }
  auto second_recipe = *recipe(lab, attempt.preset);
  auto& compile = second_recipe.steps.at(0).arguments;
  compile.insert(compile.end(), {"-include", "model/second_gpu.hpp"});
  second_recipe.fingerprint += " second GPU";
  auto const build = build_answer(lab, answer, attempt.preset, second_recipe, options_);
  if (build.driver.empty()) {
    attempt.build_findings = on_second_gpu(compile_errors(build.output, lab.answer().filename()));
    attempt.verdicts = {};
    return;
  }

  auto options = options_;
  options.right_only = true;
  options.pictures.clear();
  options.keep_request.clear();
  auto second = attempt;
  second.driver = build.driver;
  for (auto const& verdict : with(options).run_judge(lab, answer, second, false).cases) {
    auto const first = std::ranges::find(attempt.verdicts.cases, verdict.name, &CaseVerdict::name);
    if (verdict.status == Status::pass || verdict.status == Status::not_run ||
        first == attempt.verdicts.cases.end()) {
      continue;
    }
    first->status = verdict.status;
    first->reason = verdict.reason;
    first->findings = on_second_gpu(verdict.findings);
  }
}

}  // namespace lockstep::grader
