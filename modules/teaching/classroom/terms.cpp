#include "classroom/terms.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "formats/timestamp.hpp"
#include "results/verdicts_json.hpp"
#include "support/error.hpp"
#include "support/files.hpp"
#include "support/text.hpp"

namespace lockstep::classroom {
namespace {

std::string rules_of(course_file::Task const& task, course_file::CourseFile const& plan) {
  auto rules = fmt::format("weight {:g}", task.weight);
  if (task.rubric_marks > 0) rules += fmt::format(", {} rubric marks", task.rubric_marks);
  if (!task.private_cases.empty())
    rules += ", private cases " + digest(task.private_cases).substr(0, 8);
  if (!plan.penalises(task)) return rules + ", no late penalty";
  rules += fmt::format(", due {}, {:g}% per day late after {:g} minutes",
                       timestamp_text(*task.due, "UTC"), plan.late.percent_a_day,
                       plan.late.grace_minutes);
  return plan.late.most_days ? fmt::format("{}, at most {} days", rules, *plan.late.most_days)
                             : rules;
}

}  // namespace

Terms read_terms(fs::path const& file) {
  try {
    auto const json = Json::parse(read_file(file));
    if (json.at("format") != 1) {
      throw InputError(display_path(file) + " is from a later Lockstep. Update the course.");
    }
    Terms terms;
    json.at("seed").get_to(terms.seed);
    json.at("presets").get_to(terms.presets);
    json.at("kokkos").get_to(terms.kokkos);
    json.at("timed").get_to(terms.timed);
    terms.rules = json.value("rules", terms.rules);
    return terms;
  } catch (Json::exception const& problem) {
    throw InputError(fmt::format("{} is damaged ({}). Restore it, or grade into a new folder.",
                                 display_path(file), problem.what()));
  }
}

void write_terms(fs::path const& file, Terms const& terms) {
  write_file(file, text_of({{"format", 1},
                            {"seed", terms.seed},
                            {"presets", terms.presets},
                            {"kokkos", terms.kokkos},
                            {"timed", terms.timed},
                            {"rules", terms.rules}}));
  fs::permissions(file, fs::perms::others_all, fs::perm_options::remove);  // It holds the seed.
}

void require_same_terms(Terms& terms, course_file::CourseFile const& plan, fs::path const& folder) {
  auto const refuse = [&](std::string const& recorded) {
    throw InputError(fmt::format(
        "The class in {} was graded {}. Nothing was changed. Give the same options and course file "
        "as before, or give --regrade to grade everyone again on the new terms.",
        display_path(folder), recorded));
  };
  auto const as_set = [](auto const& names) { return std::set(names.begin(), names.end()); };
  if (!plan.presets.empty() && as_set(plan.presets) != as_set(terms.presets)) {
    refuse("on " + join(terms.presets, " and "));
  }
  if (plan.seed.value_or(terms.seed) != terms.seed)
    refuse(fmt::format("with the seed {}", terms.seed));
  for (auto const& [lab, rules] : terms.rules) {
    if (!contains(plan.lab_names(), lab)) refuse("on the lab " + lab + ", which is now left out");
  }
  for (auto const& task : plan.tasks) {
    auto const& lab = task.lab.name;
    if (!plan.timing && terms.times(lab) &&
        std::ranges::any_of(task.lab.efficient, &course::Target::timed)) {
      refuse("with the timed marks of " + lab);
    }
    auto const now = rules_of(task, plan);
    auto const& recorded = terms.rules.try_emplace(lab, now).first->second;
    if (recorded != now)
      refuse(fmt::format("on {} with ({}), and now it has ({})", lab, recorded, now));
  }
}

}  // namespace lockstep::classroom
