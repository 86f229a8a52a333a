#include "submissions/student_files.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "course/find_answers.hpp"
#include "support/error.hpp"
#include "support/text.hpp"

namespace lockstep::submissions {
namespace {

constexpr std::uint64_t megabyte = 1 << 20;
constexpr std::uint64_t most_declared_bytes = 8192 * megabyte;  // Skipping them takes time too.
constexpr std::uint64_t most_archive_bytes =
    1024 * megabyte;  // An inner archive is held in memory.
constexpr std::size_t most_kept_bytes = 8 * megabyte;
constexpr std::size_t most_entries = 500'000;
constexpr std::size_t most_kept_files = 500;
constexpr std::size_t longest_path = 1024;
constexpr int deepest_archive = 4;

struct Refusal : std::runtime_error {
  using std::runtime_error::runtime_error;
};

bool ends_in(std::string const& name, std::initializer_list<char const*> endings) {
  auto const lower = lower_case(name);
  return std::ranges::any_of(endings, [&](char const* ending) { return lower.ends_with(ending); });
}

bool is_build_folder(std::string const& name) {
  return name == "build" || name == "CMakeFiles" || name.starts_with("cmake-build-");
}

// The compiler takes any bytes but zeros, and the student's receipt has the digest of those bytes.
std::string text_of(std::string const& bytes, std::string const& name) {
  try {
    return bytes.find('\0') == std::string::npos ? bytes : decode_text(bytes, name);
  } catch (InputError const&) {
    throw Unreadable("it is not plain text");
  }
}

}  // namespace

bool is_source(std::string const& name) {
  return ends_in(name, {".cpp", ".cc", ".cxx", ".c++", ".c", ".cu", ".hip", ".cpp.txt"});
}

bool is_header(std::string const& name) {
  return ends_in(name, {".hpp", ".h", ".hh", ".hxx", ".cuh", ".inl"});
}

void FileCollector::add(Entry const& entry) {
  try {
    if (refusal_.empty()) take(entry, {}, 0);
  } catch (Refusal const& refusal) {
    refusal_ = printable(refusal.what());
    files_.clear();
  }
}

void FileCollector::take(Entry const& entry, Parts const& archives_above, int depth) {
  auto parts = archives_above;
  parts.insert(parts.end(), entry.parts.begin(), entry.parts.end());
  auto const path = join(parts, "/");
  if (path.size() > longest_path) throw Refusal("it holds a name that is too long");
  if (entry.archived) {
    if (contains(parts, "..")) throw Refusal(fmt::format("\"{}\" leads out of its archive", path));
    declared_bytes_ += std::min(entry.size, most_declared_bytes + 1);
    if (declared_bytes_ > most_declared_bytes || ++entries_ > most_entries) {
      throw Refusal(fmt::format("it unpacks to more than {} MB or {} files",
                                most_declared_bytes / megabyte, most_entries));
    }
  }
  // An archive may list solutions/ before the labs/ that shows it to be a copy of the course.
  auto const labs = std::ranges::find(parts, "labs");
  if (labs != parts.end() && course_copies_.emplace(parts.begin(), labs).second) {
    std::erase_if(files_, [&](auto const& kept) {
      bool const dropped = is_passed_over(kept.first);
      if (dropped) kept_bytes_ -= kept.second.text.size();
      return dropped;
    });
  }
  if (entry.kind == Entry::folder || is_passed_over(parts)) return;
  if (archive_stem(parts.back()).empty()) return keep(entry, parts);

  if (entry.kind == Entry::link) throw Refusal(fmt::format("\"{}\" is a link", path));
  if (depth == deepest_archive) throw Refusal("its archives are nested too deeply");
  try {
    auto const bytes = entry.read(most_archive_bytes - archive_bytes_);
    archive_bytes_ += bytes.size();
    walk_bytes(bytes, [&](Entry const& inner) { take(inner, parts, depth + 1); });
  } catch (Unreadable const& problem) {
    throw Refusal(fmt::format("the archive \"{}\" cannot be read ({})", path, problem.what()));
  }
}

void FileCollector::keep(Entry const& entry, Parts const& parts) {
  auto const& name = parts.back();
  // Other files may use only half of the room, so that they cannot crowd out an answer.
  std::size_t const share = names_a_lab(name) ? 1 : 2;
  if (kept_bytes_ > most_kept_bytes / share || files_.size() >= most_kept_files / share) {
    if (share > 1) return;
    throw Refusal(
        fmt::format("too many of its files are named after labs: the limit is {} files or {} MB",
                    most_kept_files, most_kept_bytes / megabyte));
  }
  File file{printable(join(parts, "/"))};
  try {
    if (entry.kind == Entry::link) throw Unreadable("it is a link, or no ordinary file");
    if (!is_source(name) && !is_header(name) && !ends_in(name, {".txt", ".html", ".htm"}) &&
        (share > 1 || ends_in(name, {".md"}))) {
      throw Unreadable("it is not a source file");
    }
    file.text = text_of(entry.read(course::most_answer_bytes), name);
  } catch (Unreadable const& problem) {
    file.problem = problem.what();
  }
  kept_bytes_ += file.text.size();
  files_.emplace_back(parts, file);
}

bool FileCollector::names_a_lab(std::string const& name) const {
  auto const lower = lower_case(name);
  return std::ranges::any_of(labs_,
                             [&](auto& lab) { return lower.find(lab) != std::string::npos; });
}

bool FileCollector::is_passed_over(Parts const& parts) const {
  auto const& name = parts.back();
  bool const is_answer =
      std::ranges::any_of(labs_, [&](auto& lab) { return course::is_named_for(name, lab); });
  bool const is_code = is_source(name) || is_header(name);
  bool const may_be_meant = names_a_lab(name) && (is_source(name) || ends_in(name, {".txt"}));
  Parts above;
  for (auto const& part : parts) {
    bool const beside_labs = course_copies_.contains(above);
    if (course::is_passed_over(part, beside_labs) || (is_build_folder(part) && !is_answer))
      return true;
    if (beside_labs && part == "docs") return true;
    auto const depth = parts.size() - above.size();
    if (beside_labs && part == "labs" && depth == 4) {  // labs/TRACK/LAB/FILE
      auto const& lab = parts[parts.size() - 2];
      bool const is_check =
          contains({"check.cpp", "driver.cpp"}, name) || name.ends_with("_oracle.cpp");
      return is_check || name.starts_with('.') ||
             !(is_answer || (contains(labs_, lab) && (is_code || may_be_meant)));
    }
    if (beside_labs && !may_be_meant && archive_stem(name).empty() &&
        !(is_code && (depth == 1 || part == "labs"))) {
      return true;
    }
    above.push_back(part);
  }
  return false;
}

void FileCollector::deliver(Submission& submission) const {
  if (!refusal_.empty()) submission.refusal = refusal_;
  for (auto const& [parts, file] : files_) {
    submission.files.push_back(file);
  }
  std::ranges::stable_sort(submission.files, {}, &File::path);
}

}  // namespace lockstep::submissions
