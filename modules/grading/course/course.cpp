#include "course/course.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cstdlib>
#include <map>
#include <tuple>

#include "support/error.hpp"
#include "support/files.hpp"
#include "support/text.hpp"

namespace lockstep::course {
namespace {

// A track that is not named here comes after these.
std::ptrdiff_t track_place(std::string const& track) {
  static std::vector<std::string> const teaching_order{"basics", "simd", "threads",
                                                       "gpu",    "mpi",  "projects"};
  return std::find(teaching_order.begin(), teaching_order.end(), track) - teaching_order.begin();
}

std::map<std::string, fs::path> lab_folders(fs::path const& root) {
  if (!fs::is_directory(root / "labs")) {
    throw Fault(fmt::format("{} has no labs folder. Run ./lab from a whole copy of the course.",
                            root.string()));
  }
  std::map<std::string, fs::path> folders;
  for (auto const& track : fs::directory_iterator(root / "labs")) {
    if (!track.is_directory()) continue;
    for (auto const& lab : fs::directory_iterator(track)) {
      if (!fs::exists(lab.path() / "lab.toml")) continue;
      auto const [known, added] = folders.emplace(lab.path().filename(), lab.path());
      if (!added) {
        throw InputError(fmt::format("Two labs have one name: {} and {}. Rename one of them.",
                                     display_path(known->second), display_path(lab.path())));
      }
    }
  }
  return folders;
}

// Tab completion gives labs/basics/dot/ or labs/basics/dot/dot.cpp, which can only mean one thing.
std::string bare_name(std::string name) {
  while (name.ends_with('/'))
    name.pop_back();
  fs::path const path(name);
  return path.extension() == ".cpp" ? path.stem() : path.filename();
}

}  // namespace

Course Course::from_environment() {
  char const* const root = std::getenv("LOCKSTEP_ROOT");
  char const* const build = std::getenv("LOCKSTEP_BUILD_DIR");
  Course course;
  course.root = fs::absolute(root != nullptr ? fs::path(root) : fs::current_path());
  course.build = build != nullptr && *build != '\0' ? fs::absolute(build) : course.root / "build";
  return course;
}

std::vector<std::string> Course::lab_names() const {
  std::vector<std::string> names;
  for (auto const& [name, folder] : lab_folders(root)) {
    names.push_back(name);
  }
  return names;
}

Lab Course::lab(std::string const& name) const {
  require_known("lab", bare_name(name), lab_names());
  return read_lab(lab_folders(root).at(bare_name(name)));
}

std::vector<Lab> Course::labs(std::vector<std::string> const& names) const {
  std::vector<std::string> wanted;
  std::transform(names.begin(), names.end(), std::back_inserter(wanted), bare_name);
  std::vector<std::string> known;
  std::vector<Lab> labs;
  for (auto const& [name, folder] : lab_folders(root)) {
    auto const track = folder.parent_path().filename().string();
    known.insert(known.end(), {name, track});
    if (wanted.empty() || contains(wanted, name) || contains(wanted, track)) {
      labs.push_back(read_lab(folder));
    }
  }
  for (auto const& name : wanted) {
    require_known("lab or track", name, known);
  }
  auto const place = [](Lab const& lab) {
    return std::tuple(track_place(lab.track), lab.track, lab.order, lab.name);
  };
  std::sort(labs.begin(), labs.end(), [&](auto& a, auto& b) { return place(a) < place(b); });
  return labs;
}

fs::path Course::solution_folder(Lab const& lab) const {
  return root / "solutions" / lab.track / lab.name;
}

fs::path Course::solution(Lab const& lab) const {
  return solution_folder(lab) / (lab.name + ".cpp");
}

fs::path Course::state() const {
  char const* const state = std::getenv("LOCKSTEP_STATE_DIR");
  return state != nullptr && *state != '\0' ? fs::absolute(state) : root / ".lockstep";
}

}  // namespace lockstep::course
