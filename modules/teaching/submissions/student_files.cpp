#include "submissions/student_files.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "course/find_answers.hpp"
#include "support/text.hpp"

namespace lockstep::submissions {
namespace {

constexpr std::size_t megabyte = std::size_t{1} << 20;
constexpr std::size_t most_unpacked_bytes = 512 * megabyte;
constexpr std::size_t most_archive_bytes = 128 * megabyte;
constexpr std::size_t most_kept_bytes = 8 * megabyte;
constexpr std::size_t most_entries = 50'000;
constexpr std::size_t most_kept_files = 500;
constexpr std::size_t longest_path = 1024;
constexpr int deepest_archive = 4;

struct Refusal : std::runtime_error {
  using std::runtime_error::runtime_error;
};

bool resembles_an_answer(std::string const& name, std::vector<std::string> const& labs) {
  auto const lower = lower_case(name);
  auto const is_ending = [&](char const* ending) { return lower.ends_with(ending); };
  auto const is_within = [&](auto const& lab) { return lower.find(lab) != std::string::npos; };
  auto const is_its_quiz = [&](auto const& lab) {
    return lab.starts_with("quiz-") && is_within(lab);
  };
  if (is_ending(".txt") && std::ranges::any_of(labs, is_its_quiz)) return true;
  return std::ranges::any_of(std::array{".cpp", ".cc", ".cxx", ".c", ".cu", ".cpp.txt"},
                             is_ending) &&
         std::ranges::any_of(labs, is_within) && !lower.ends_with("_oracle.cpp");
}

}  // namespace

void Haul::add(Entry const& entry) {
  try {
    if (refusal_.empty()) take(entry, {}, 0);
  } catch (Refusal const& refusal) {
    refusal_ = printable(refusal.what());
    files_.clear();
  }
}

void Haul::take(Entry const& entry, Parts const& archives_above, int depth) {
  auto parts = archives_above;
  parts.insert(parts.end(), entry.parts.begin(), entry.parts.end());
  auto const path = join(parts, "/");
  if (path.size() > longest_path) throw Refusal("it holds an absurdly long name");
  if (entry.archived) {
    if (contains(parts, "..")) throw Refusal(fmt::format("\"{}\" leads out of its archive", path));
    if (entry.kind == Entry::link) throw Refusal(fmt::format("\"{}\" is a link", path));
    unpacked_bytes_ += std::min<std::uint64_t>(entry.size, most_unpacked_bytes + 1);
    if (unpacked_bytes_ > most_unpacked_bytes || ++entries_ > most_entries) {
      throw Refusal(fmt::format("it unpacks to more than {} MB or {} files",
                                most_unpacked_bytes / megabyte, most_entries));
    }
  }
  if (auto const labs = std::ranges::find(parts, "labs"); labs != parts.end()) {
    course_copies_.emplace(parts.begin(), labs);
  }
  if (entry.kind == Entry::folder || is_passed_over(parts)) return;
  if (resembles_an_answer(parts.back(), labs_)) return keep(entry, parts);
  if (archive_stem(parts.back()).empty()) return;

  if (entry.kind == Entry::link) throw Refusal(fmt::format("\"{}\" is a link", path));
  if (depth == deepest_archive) throw Refusal("its archives are nested too deeply");
  try {
    auto const bytes = entry.read(most_archive_bytes);
    if (bytes.size() > entry.size) unpacked_bytes_ += bytes.size() - entry.size;
    walk_bytes(bytes, [&](Entry const& inner) { take(inner, parts, depth + 1); });
  } catch (Unreadable const& problem) {
    throw Refusal(fmt::format("the archive \"{}\" cannot be read ({})", path, problem.what()));
  }
}

void Haul::keep(Entry const& entry, Parts const& parts) {
  File file{printable(join(parts, "/"))};
  try {
    if (entry.kind == Entry::link) throw Unreadable("it is a link, or no ordinary file");
    file.text = entry.read(megabyte);
  } catch (Unreadable const& problem) {
    file.problem = problem.what();
  }
  kept_bytes_ += file.text.size();
  if (kept_bytes_ > most_kept_bytes || files_.size() == most_kept_files) {
    throw Refusal(fmt::format("more than {} files or {} MB of it are named after labs",
                              most_kept_files, most_kept_bytes / megabyte));
  }
  files_.emplace_back(parts, file);
}

bool Haul::is_passed_over(Parts const& parts) const {
  Parts above;
  for (auto const& part : parts) {
    if (course::is_passed_over(part, course_copies_.contains(above))) return true;
    above.push_back(part);
  }
  return false;
}

void Haul::deliver(Submission& submission) const {
  if (!refusal_.empty()) submission.refusal = refusal_;
  // An archive may list solutions/ before the labs/ that shows it to be a copy of the course.
  for (auto const& [parts, file] : files_) {
    if (!is_passed_over(parts)) submission.files.push_back(file);
  }
  std::ranges::stable_sort(submission.files, {}, &File::path);
}

}  // namespace lockstep::submissions
