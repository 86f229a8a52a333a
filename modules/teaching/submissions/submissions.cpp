#include "submissions/submissions.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "submissions/gradescope_export.hpp"
#include "submissions/layout.hpp"
#include "submissions/student_files.hpp"
#include "support/error.hpp"
#include "support/files.hpp"
#include "support/text.hpp"

namespace lockstep::submissions {
namespace {

// Running git here would obey the student's configuration, which can name commands.
std::string commit_of(fs::path const& checkout) {
  auto const lines_of = [&](std::string const& name) {
    std::error_code ignored;
    auto const file = checkout / ".git" / name;
    bool const plain = fs::is_regular_file(fs::symlink_status(file, ignored)) &&
                       fs::file_size(file) < 1 << 20 && name.find("..") == std::string::npos;
    return plain ? split_lines(read_file(file)) : std::vector<std::string>{};
  };
  auto commit = join(lines_of("HEAD"), "");
  if (commit.starts_with("ref: refs/")) {
    auto const branch = commit.substr(commit.find("refs/"));
    commit = join(lines_of(branch), "");
    for (auto const& line : lines_of("packed-refs")) {
      if (commit.empty() && line.ends_with(" " + branch)) commit = line.substr(0, line.find(' '));
    }
  }
  return commit.find_first_not_of("0123456789abcdef") == std::string::npos ? commit.substr(0, 64)
                                                                           : "";
}

void walk_given(fs::path const& path, Visit const& visit) {
  if (!fs::exists(path)) {
    throw InputError(fmt::format("There is no {}. Check the path.", display_path(path)));
  }
  try {
    walk(path, visit);
  } catch (Unreadable const& problem) {
    throw InputError(printable(
        fmt::format("{} cannot be read as a folder or an archive ({}). Download it again.",
                    display_path(path), problem.what())));
  }
}

struct Bundle {
  Submission owner;
  FileCollector collector;
};

std::vector<Submission> by_student(std::map<std::string, Bundle> const& bundles,
                                   std::string const& metadata) {
  auto submitters = read_submitters(metadata);
  for (auto const& [key, bundle] : bundles) {
    if (submitters[key].empty()) submitters[key] = {bundle.owner};
  }
  std::vector<Submission> submissions;
  for (auto& [key, people] : submitters) {
    for (auto& person : people) {
      person.id = printable(person.id);
      person.name = printable(person.name);
      if (bundles.contains(key)) {
        bundles.at(key).collector.deliver(person);
      } else {
        person.refusal = "the export lists it, but holds none of its files";
      }
      submissions.push_back(std::move(person));
    }
  }
  std::ranges::stable_sort(submissions, {}, &Submission::id);
  return submissions;
}

}  // namespace

Download read_download(fs::path const& path, std::vector<std::string> const& labs,
                       IsEnrolled const& is_enrolled) {
  std::vector<Entry> listed;
  walk_given(path, [&](Entry const& entry) {
    auto top = entry.parts;
    top.resize(std::min<std::size_t>(top.size(), 3));
    if (listed.empty() || listed.back().parts != top) {
      listed.push_back({top, entry.kind, entry.size, entry.archived});
    }
  });
  Layout const layout(listed, is_enrolled);

  Download download;
  std::map<std::string, Bundle> bundles;
  std::string metadata;
  walk_given(path, [&](Entry const& entry) {
    auto const place = layout.place(entry);
    auto const top = layout.top_name(entry);
    if (!place) {
      if (top == gradescope_metadata) metadata = entry.read(std::size_t{1} << 30);
      if (top != gradescope_metadata && !top.empty()) {
        download.ignored.push_back(printable(join(entry.parts, "/")));
      }
      return;
    }
    auto& bundle = bundles.try_emplace(place->owner.id, Bundle{place->owner, FileCollector(labs)})
                       .first->second;
    bundle.owner.marked_late |= place->owner.marked_late;
    if (place->owner.number > bundle.owner.number) {
      bundle.owner.number = place->owner.number;
      bundle.owner.feedback_name = place->owner.feedback_name;
    }
    if (!place->parts.empty()) {
      bundle.collector.add({place->parts, entry.kind, entry.size, entry.archived, entry.read});
    } else if (entry.kind == Entry::folder && !entry.archived) {
      bundle.owner.commit = commit_of(path / join(entry.parts, "/"));
    }
  });
  download.submissions = by_student(bundles, metadata);
  if (download.submissions.empty()) {
    throw InputError(fmt::format(
        "{} holds no submissions. Give a Canvas, Moodle or Gradescope download, or a folder with "
        "one folder or archive for each student.",
        display_path(path)));
  }
  return download;
}

Submission read_submission(fs::path const& path, std::vector<std::string> const& labs) {
  FileCollector collector(labs);
  walk_given(path, [&](Entry const& entry) { collector.add(entry); });
  Submission submission;
  collector.deliver(submission);
  return submission;
}

}  // namespace lockstep::submissions
