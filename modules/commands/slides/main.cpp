// `lab slides`: gets Marp, once, and hands the chosen decks to slides/tools/build.js.
#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "course/course.hpp"
#include "support/error.hpp"
#include "support/files.hpp"
#include "support/process.hpp"
#include "support/program.hpp"
#include "support/text.hpp"
#include "terminal/command_line.hpp"

namespace lockstep::slides {
namespace {

using Words = std::vector<std::string>;

// File names such as "04-simd.md", in order. A deck is named by its topic or its number.
Words choose_decks(fs::path const& folder, Words const& names) {
  if (!fs::is_directory(folder)) {
    throw InputError("This copy of the course has no folder slides. Ask for one that has.");
  }
  std::map<std::string, std::string> topic_of;
  for (auto const& entry : fs::directory_iterator(folder)) {
    auto const stem = entry.path().stem().string();
    if (entry.path().extension() == ".md" && stem.find_first_not_of("0123456789") == 2) {
      topic_of[entry.path().filename()] = stem.substr(3);
    }
  }
  Words topics;
  for (auto const& [file, topic] : topic_of) {
    topics.push_back(topic);
  }
  Words chosen;
  for (auto const& name : names.empty() ? topics : names) {
    auto const deck = std::ranges::find_if(topic_of, [&](auto const& each) {
      return each.second == name || each.first.starts_with(name + "-") ||
             each.first.starts_with("0" + name + "-");
    });
    if (deck == topic_of.end()) require_known("topic", name, topics);
    if (!contains(chosen, deck->first)) chosen.push_back(deck->first);
  }
  return chosen;
}

// The scripts run from a copy beside their packages, so that nothing is installed among the
// sources.
void prepare_tools(fs::path const& from, fs::path const& to) {
  for (auto const& entry : fs::directory_iterator(from)) {
    if (entry.is_regular_file()) write_file(to / entry.path().filename(), read_file(entry));
  }
  auto const wanted = read_file(to / "package-lock.json");
  auto const installed = to / "node_modules" / "installed-lock.json";
  if (fs::exists(installed) && read_file(installed) == wanted) return;

  fmt::print(stderr, "Getting Marp from npm, once.\n");
  auto const outcome =
      run({{"npm", "ci", "--include=dev", "--ignore-scripts", "--no-audit", "--no-fund"}, to},
          {.seconds = 600});
  if (!outcome.succeeded()) {
    throw Fault(outcome.err + "npm could not get Marp. Check the network, and try again.");
  }
  write_file(installed, wanted);
}

int slides_command(Words const& words) {
  Words names;
  std::string out;
  bool no_pdf = false;
  Usage usage("slides", "Build the lectures, as HTML that works offline and as PDF.");
  usage.values("TOPIC", names, "Such as simd, or 4. By default all")
      .value("--out DIR", out, "By default build/slides")
      .flag("--no-pdf", no_pdf, "Only HTML, which is quicker");
  if (!usage.parse(words)) return exit_passed;

  auto const course = course::Course::from_environment();
  auto const decks = choose_decks(course.root / "slides", names);
  auto const folder = out.empty() ? course.build / "slides" : fs::absolute(out);
  std::error_code problem;
  fs::create_directories(folder, problem);
  if (problem) {
    throw InputError(fmt::format("{} cannot be used: {}. Give --out a folder of your own.",
                                 display_path(folder), problem.message()));
  }
  auto const index = folder / "index.html";
  if (fs::exists(index) && read_file(index).find("Lockstep lectures") == std::string::npos) {
    throw InputError(display_path(index) + " is another page. Give --out a folder of its own.");
  }

  auto const tools = course.build / "slides-tools";
  fs::create_directories(tools);
  FileLock const lock(tools / "lock", "Waiting for another command that is building slides.");
  prepare_tools(course.root / "slides" / "tools", tools);
  Command build{{"node", tools / "build.js", course.root, folder, no_pdf ? "html" : "pdf"}};
  build.arguments.insert(build.arguments.end(), decks.begin(), decks.end());
  int const status = run_attached(build);
  if (status == exit_passed) fmt::print("Open {}\n", display_path(index));
  return status;
}

}  // namespace
}  // namespace lockstep::slides

int main(int argc, char** argv) {
  return lockstep::run_program(argc, argv, lockstep::slides::slides_command);
}
