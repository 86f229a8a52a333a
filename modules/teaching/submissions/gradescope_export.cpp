#include "submissions/gradescope_export.hpp"

#include <fmt/core.h>
#include <yaml-cpp/yaml.h>

#include "support/error.hpp"
#include "support/text.hpp"

namespace lockstep::submissions {
namespace {

std::string text_in(YAML::Node const& map, char const* key) {
  auto const value = map[key];
  return value && value.IsScalar() ? printable(value.Scalar()) : "";
}

// What people type when a student has no number.
bool is_placeholder(std::string const& sid) {
  return sid.find_first_not_of("0-?. ") == std::string::npos ||
         contains({"n/a", "na", "none", "null", "tbd", "unknown"}, lower_case(sid));
}

std::vector<Submission> submitters_of(YAML::Node const& record) {
  Submission shared{
      .id = "", .platform = Platform::gradescope, .time = text_in(record, ":created_at")};
  for (auto const& other : record[":history"]) {
    shared.other_times.push_back(text_in(other, ":created_at"));
  }
  std::vector<Submission> people;
  for (auto const& person : record[":submitters"]) {
    auto& one = people.emplace_back(shared);
    one.name = text_in(person, ":name");
    one.email = text_in(person, ":email");
    if (auto const sid = text_in(person, ":sid"); !is_placeholder(sid)) one.id = sid;
  }
  return people;
}

// An account has one e-mail address, but a SID is whatever was typed, and may be repeated.
void name_accounts(std::map<std::string, std::vector<Submission>>& by_folder) {
  std::map<std::string, int> uses;
  for (auto const& [folder, people] : by_folder) {
    for (auto const& one : people) {
      ++uses[one.id];
    }
  }
  for (auto& [folder, people] : by_folder) {
    std::vector<std::string> accounts;
    for (auto& one : people) {
      auto const place =
          people.size() > 1 ? fmt::format("{}.{}", folder, accounts.size() + 1) : folder;
      bool const unique = !one.id.empty() && uses[one.id] == 1;
      one.account =
          !one.email.empty() ? lower_case(one.email) : (unique ? one.id + " " + one.name : place);
      if (one.id.empty()) one.id = one.account;
      accounts.push_back(one.account);
    }
    for (auto& one : people) {
      one.group = accounts;
    }
  }
}

}  // namespace

std::map<std::string, std::vector<Submission>> read_submitters(std::string const& yaml) {
  std::map<std::string, std::vector<Submission>> by_folder;
  try {
    // Some exports have an end-of-document line between two submissions.
    for (auto const& document : YAML::LoadAll(yaml)) {
      for (auto const& record : document) {
        auto const folder = record.first.as<std::string>();
        by_folder[folder] = submitters_of(record.second);
      }
    }
  } catch (YAML::Exception const& problem) {
    throw InputError(printable(
        fmt::format("submission_metadata.yml cannot be read ({}). Export the submissions again.",
                    problem.what())));
  }
  name_accounts(by_folder);
  return by_folder;
}

}  // namespace lockstep::submissions
