#include "submissions/layout.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <regex>

#include "course/find_answers.hpp"
#include "support/text.hpp"

namespace lockstep::submissions {
namespace {

constexpr std::size_t longest_name = 1000;  // std::regex recurses on each letter.

Place canvas_upload(std::string const& name, bool late, std::string const& user,
                    std::string const& attachment, std::string const& file, bool anonymous) {
  Place place{{.id = user, .platform = Platform::canvas, .name = name, .marked_late = late},
              {file}};
  if (attachment.empty()) return place;
  place.owner.number = std::stoll(attachment);
  // Canvas returns a file to the user and the attachment that are the first two numbers in its
  // name.
  place.owner.feedback_name =
      fmt::format("{}_{}_{}_feedback.html", anonymous ? "anon" : "for", user, attachment);
  return place;
}

// The names are made by get_filename in Canvas's lib/content_zipper.rb.
std::optional<Place> canvas_place(std::string const& name, IsEnrolled const& is_enrolled = {}) {
  static std::regex const anonymous(R"((LATE_)?anon_([A-Za-z0-9]+)_(?:(\d{1,18})_)?(.+))");
  static std::regex const upload(R"((.*?)_(LATE_|late_)?(\d+)_(\d{1,18})_(.+))");
  static std::regex const typed(R"((.*?)_(LATE_|late_)?(\d+)_((?:text|link)\.html))");
  static std::regex const numbered(R"((\d{1,18})_(.+)|((?:text|link)\.html))");
  std::smatch found;
  if (name.size() > longest_name) return {};
  if (std::regex_match(name, found, anonymous)) {
    return canvas_upload("", found[1].matched, found[2], found[3], found[4], true);
  }
  if (!std::regex_match(name, found, upload)) {
    if (!std::regex_match(name, found, typed)) return {};
    return canvas_upload(found[1], found[2].matched, found[3], "", found[4], false);
  }
  auto const plain = canvas_upload(found[1], found[2].matched, found[3], found[4], found[5], false);
  std::smatch rest;
  if (found[2].matched || !std::regex_match(found[5].first, found[5].second, rest, numbered)) {
    return plain;
  }
  // In team_3_101_9001_dot.cpp, 3 ends the group's name. In kim_101_9001_20270042_dot.cpp, the last
  // number starts the file's. The roster decides, or else the size of the first number.
  auto const shifted = canvas_upload(found.str(1) + "_" + found.str(3), false, found[4], rest[1],
                                     rest[3].matched ? rest[3] : rest[2], false);
  if (is_enrolled && is_enrolled(plain.owner) != is_enrolled(shifted.owner)) {
    return is_enrolled(plain.owner) ? plain : shifted;
  }
  return found[3].length() < 3 ? shifted : plain;
}

// The names are made by Moodle's mod/assign/classes/downloader.php. In group work the name and the
// number are the group's, and the default group has no number.
std::optional<Place> moodle_place(std::string const& name) {
  static std::regex const form(R"((.*?)(?:_(\d+))?_assignsubmission_[a-z]+_?(.*))");
  std::smatch found;
  if (name.find("_assignsubmission_") == std::string::npos) return {};
  if (name.size() > longest_name || !std::regex_match(name, found, form)) return {};
  Place place{{.id = found[2].matched ? found[2] : found[1],
               .platform = Platform::moodle,
               .name = found[1]},
              {}};
  if (found[2].matched) {
    place.owner.feedback_name =
        fmt::format("For_{}_assignsubmission_file_feedback.html", found.str(2));
  }
  if (found[3].length() > 0) place.parts.push_back(found[3]);
  return place;
}

// By name, whether each is a folder.
using Names = std::map<std::string, bool>;

bool is_canvas(Names const& names) {
  return 2 * std::ranges::count_if(
                 names,
                 [](auto const& named) { return !named.second && canvas_place(named.first); }) >=
         std::max(std::ssize(names), std::ptrdiff_t{1});
}

bool is_from_a_platform(Names const& names) {
  return is_canvas(names) || names.contains(gradescope_metadata) ||
         std::ranges::any_of(names,
                             [](auto& named) { return moodle_place(named.first).has_value(); });
}

bool holds_several_students(Names const& names) {
  auto const is_source = [](auto& named) { return lower_case(named.first).ends_with(".cpp"); };
  return names.size() > 1 && !names.contains("labs") && std::ranges::none_of(names, is_source);
}

}  // namespace

Layout::Layout(std::vector<Entry> const& entries, IsEnrolled is_enrolled)
    : is_enrolled_(std::move(is_enrolled)) {
  auto const names = [&] {
    Names found;
    for (auto const& entry : entries) {
      auto const name = top_name(entry);
      if (name.empty() || name == "..") continue;
      found[name] = entry.kind == Entry::folder || entry.parts.size() > wrapper_.size() + 1;
    }
    return found;
  };
  // A lone folder is a class of one, unless a platform's names are inside or it was packed whole.
  auto outer = names();
  if (outer.size() == 1 && outer.begin()->second && !is_from_a_platform(outer)) {
    wrapper_ = {outer.begin()->first};
    auto const inner = names();
    if (is_from_a_platform(inner) || (entries[0].archived && holds_several_students(inner))) {
      outer = inner;
    } else {
      wrapper_.clear();
    }
  }
  canvas_ = is_canvas(outer);
}

std::string Layout::top_name(Entry const& entry) const {
  if (entry.parts[0] == "..") return "..";
  if (entry.parts.size() <= wrapper_.size() ||
      !std::equal(wrapper_.begin(), wrapper_.end(), entry.parts.begin())) {
    return {};
  }
  auto const& name = entry.parts[wrapper_.size()];
  return course::is_passed_over(name, false) ? "" : name;
}

std::optional<Place> Layout::place(Entry const& entry) const {
  auto const name = top_name(entry);
  if (name.empty() || name == "..") return {};
  auto const below = entry.parts.begin() + std::ssize(wrapper_) + 1;
  bool const is_folder = entry.kind == Entry::folder || below != entry.parts.end();

  auto place = moodle_place(name);
  if (!place && canvas_) place = canvas_place(name, is_enrolled_);
  if (!place && is_folder) place = Place{{name}, {}};
  if (!place && !archive_stem(name).empty()) place = Place{{archive_stem(name)}, {name}};
  if (!place && entry.kind == Entry::link)
    place = Place{{.id = name, .refusal = "it is a link"}, {}};
  if (place) place->parts.insert(place->parts.end(), below, entry.parts.end());
  return place;
}

}  // namespace lockstep::submissions
