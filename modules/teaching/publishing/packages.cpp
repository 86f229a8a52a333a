// Packages for platforms that grade on their own machines. modules/teaching/autograde is what they
// run.
#include <fmt/core.h>

#include <cstdlib>

#include "publishing/publishing.hpp"
#include "support/files.hpp"
#include "support/text.hpp"

namespace lockstep::publishing {
namespace {

Bundle assignment_of(course_file::CourseFile const& syllabus) {
  Bundle files{{"course.toml", to_toml(syllabus)}};
  for (auto const& task : syllabus.tasks) {
    if (!task.private_cases.empty())
      files["private/" + task.lab.name + ".cpp"] = task.private_cases;
  }
  return files;
}

course_file::CourseFile fit_to_be_public(course_file::CourseFile syllabus) {
  syllabus.extensions.clear();
  syllabus.seed.reset();
  for (auto& task : syllabus.tasks) {
    task.private_cases.clear();
    task.due.reset();
  }
  return syllabus;
}

// Gradescope's usual base image may have no package of toml++, which needs only its headers.
Bundle spare_toml(course::Course const& course) {
  char const* const conda = std::getenv("CONDA_PREFIX");
  for (fs::path const prefix : {conda != nullptr ? conda : "/usr", "/usr/local", "/usr"}) {
    auto spare = read_bundle(prefix / "include/toml++", prefix);
    if (spare.empty()) continue;
    spare["lib/cmake/tomlplusplus/tomlplusplusConfig.cmake"] =
        from_template(course, "package/tomlplusplusConfig.cmake");
    return spare;
  }
  return {};
}

Bundle installer(course::Course const& course, course_file::CourseFile const& syllabus) {
  auto files = assignment_of(syllabus);
  files["setup.sh"] = from_template(course, "package/setup.sh");
  add_under(files, "course", student_copy(course, syllabus));
  add_under(files, "spare", spare_toml(course));
  return files;
}

// The same for the same course and lab, so that exporting again updates the question.
std::string uuid_of(std::string const& name) {
  auto const hex = digest(name);
  return fmt::format("{}-{}-4{}-8{}-{}", hex.substr(0, 8), hex.substr(8, 4), hex.substr(12, 3),
                     hex.substr(15, 3), hex.substr(18, 12));
}

}  // namespace

Bundle gradescope_package(course::Course const& course, course_file::CourseFile const& syllabus) {
  auto files = installer(course, syllabus);
  files["run_autograder"] = from_template(course, "package/run_autograder");
  return files;
}

Bundle prairielearn_package(course::Course const& course, course_file::CourseFile const& syllabus,
                            std::string const& image) {
  Bundle files{
      {"image/Dockerfile", from_template(course, "package/Dockerfile")},
      {"serverFilesCourse/lockstep/run", from_template(course, "package/run_prairielearn")}};
  add_under(files, "image", installer(course, fit_to_be_public(syllabus)));
  for (auto const& task : syllabus.tasks) {
    auto const& lab = task.lab.name;
    auto const folder = "questions/lockstep/" + lab;
    std::map<std::string, std::string> const values{
        {"LAB", lab},
        {"TRACK", task.lab.track},
        {"TITLE", json_string(lab + ": " + task.lab.title)},
        {"UUID", uuid_of(syllabus.name + "/" + lab)},
        {"IMAGE", json_string(image)}};
    files[folder + "/info.json"] = from_template(course, "package/info.json.in", values);
    files[folder + "/question.html"] = from_template(course, "package/question.html.in", values);
    // PrairieLearn has deadlines and weights of its own.
    auto alone = syllabus;
    alone.tasks = {{.lab = task.lab, .private_cases = task.private_cases}};
    alone.extensions.clear();
    add_under(files, folder + "/tests", assignment_of(alone));
  }
  return files;
}

Bundle actions_package(course::Course const& course, course_file::CourseFile syllabus) {
  return {{".github/workflows/lockstep.yml", from_template(course, "package/workflow.yml")},
          {".github/lockstep.toml", to_toml(fit_to_be_public(std::move(syllabus)))}};
}

}  // namespace lockstep::publishing
