#include "classroom/terms.hpp"

#include <fmt/core.h>

#include "results/verdicts_json.hpp"
#include "support/error.hpp"
#include "support/files.hpp"

namespace lockstep::classroom {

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
                            {"timed", terms.timed}}));
}

}  // namespace lockstep::classroom
