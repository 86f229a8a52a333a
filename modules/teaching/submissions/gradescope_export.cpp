#include "submissions/gradescope_export.hpp"

#include <fmt/core.h>
#include <yaml-cpp/yaml.h>

#include "support/error.hpp"
#include "support/text.hpp"

namespace lockstep::submissions {
namespace {

std::string text_in(YAML::Node const& map, char const* key) {
  auto const value = map[key];
  return value && value.IsScalar() ? value.Scalar() : "";
}

std::vector<Submission> submitters_of(std::string const& folder, YAML::Node const& record) {
  std::vector<Submission> people;
  for (auto const& person : record[":submitters"]) {
    auto& one = people.emplace_back(Submission{text_in(person, ":sid"), Platform::gradescope,
                                               text_in(person, ":name"), text_in(person, ":email"),
                                               text_in(record, ":created_at")});
    if (one.id.empty()) one.id = one.email.empty() ? folder : one.email;
  }
  return people;
}

}  // namespace

std::map<std::string, std::vector<Submission>> read_submitters(std::string const& yaml) {
  std::map<std::string, std::vector<Submission>> by_folder;
  try {
    // Some exports have an end-of-document line between two submissions.
    for (auto const& document : YAML::LoadAll(yaml)) {
      for (auto const& record : document) {
        auto const folder = record.first.as<std::string>();
        by_folder[folder] = submitters_of(folder, record.second);
      }
    }
  } catch (YAML::Exception const& problem) {
    throw InputError(printable(
        fmt::format("submission_metadata.yml cannot be read ({}). Export the submissions again.",
                    problem.what())));
  }
  return by_folder;
}

}  // namespace lockstep::submissions
