// The students' repository. It has a history of its own, and none of the course's.
#include <fmt/core.h>

#include "publishing/publishing.hpp"
#include "support/error.hpp"
#include "support/files.hpp"
#include "support/process.hpp"
#include "support/text.hpp"

namespace lockstep::publishing {
namespace {

// The digest of each file as it was handed out, by which an edit is known.
constexpr char const* manifest_name = ".handout";

Outcome git(fs::path const& folder, std::vector<std::string> words) {
  words.insert(words.begin(), {"git", "--literal-pathspecs"});
  return run({words, folder});
}

void require_git(fs::path const& folder, std::vector<std::string> const& words) {
  auto const outcome = git(folder, words);
  if (!outcome.succeeded()) {
    throw Fault(fmt::format("git failed in {}. Fix that, and hand out again.\n{}{}",
                            display_path(folder), outcome.out, outcome.err));
  }
}

std::map<std::string, std::string> read_manifest(fs::path const& folder) {
  std::map<std::string, std::string> digests;
  for (auto const& line : split_lines(read_file(folder / manifest_name))) {
    auto const name = line.substr(line.find(' ') + 1);
    if (!name.starts_with('/') && name.find("..") == std::string::npos) {
      digests[name] = line.substr(0, line.find(' '));
    }
  }
  return digests;
}

void prepare_repository(fs::path const& folder) {
  if (find_program("git").empty()) throw Fault("A handout needs git: sudo apt-get install git");
  if (fs::exists(folder) && !fs::is_directory(folder)) {
    throw InputError(display_path(folder) + " is a file. Name a new folder.");
  }
  fs::create_directories(folder);
  if (!fs::exists(folder / manifest_name)) {
    for (auto const& entry : fs::directory_iterator(folder)) {
      if (entry.path().filename() == ".git" && git(folder, {"rev-list", "--all"}).out.empty())
        continue;
      throw InputError(
          fmt::format("{} has files or a history that no handout made, and solutions "
                      "could be among them. Name a new folder.",
                      display_path(folder)));
    }
    write_file(folder / manifest_name, "");
  }
  if (!fs::exists(folder / ".git"))
    require_git(folder, {"init", "--quiet", "--initial-branch=main"});
}

// Only what we wrote is committed, whatever else has been changed or staged there.
void commit(fs::path const& folder, std::vector<std::string> const& paths) {
  auto const on_paths = [&](std::vector<std::string> words) {
    words.emplace_back("--");
    words.insert(words.end(), paths.begin(), paths.end());
    return words;
  };
  require_git(folder, on_paths({"add", "--force"}));
  if (git(folder, on_paths({"diff", "--cached", "--quiet"})).succeeded()) return;
  bool const first = git(folder, {"rev-list", "--all"}).out.empty();
  auto words =
      on_paths({"commit", "--quiet", "-m", first ? "Hand out the course" : "Update the course"});
  if (!git(folder, {"config", "user.email"}).succeeded()) {
    words.insert(words.begin(), {"-c", "user.name=Lockstep", "-c", "user.email="});
  }
  require_git(folder, words);
}

}  // namespace

std::vector<std::string> hand_out(Bundle const& copy, fs::path const& folder) {
  prepare_repository(folder);
  auto const before = read_manifest(folder);
  auto const is_edited = [&](std::string const& name) {
    if (!fs::exists(folder / name)) return false;
    return !before.contains(name) || before.at(name) != digest(read_file(folder / name));
  };
  std::vector<std::string> kept;
  std::vector<std::string> ours{manifest_name};
  std::string manifest;
  for (auto const& [name, text] : copy) {
    bool const current = fs::exists(folder / name) && read_file(folder / name) == text;
    if (!current && is_edited(name)) {
      kept.push_back(name);
      if (before.contains(name)) manifest += fmt::format("{} {}\n", before.at(name), name);
      continue;
    }
    if (!current) write_bundle({{name, text}}, folder);
    ours.push_back(name);
    manifest += fmt::format("{} {}\n", digest(text), name);
  }
  for (auto const& [name, old_digest] : before) {
    if (copy.contains(name) || is_edited(name)) continue;
    // A lab that is no longer set stays, since students have work in it.
    auto lab = fs::path(name).parent_path();
    if (lab.filename() == ".stock") lab = lab.parent_path();
    if (name.starts_with("labs/") && !copy.contains(lab / "lab.toml")) {
      manifest += fmt::format("{} {}\n", old_digest, name);
      continue;
    }
    fs::remove(folder / name);
    if (!git(folder, {"ls-files", "--", name}).out.empty()) ours.push_back(name);
  }
  write_file(folder / manifest_name, manifest);
  commit(folder, ours);
  return kept;
}

}  // namespace lockstep::publishing
