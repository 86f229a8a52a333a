// From the download that a platform gave to what each student handed in.
#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "course/lab.hpp"

namespace lockstep::submissions {

struct File {
  std::string path;  // Within the submission, and through any archives.
  std::string text{};
  std::string problem{};  // Why there is no text.

  std::string name() const { return path.substr(path.rfind('/') + 1); }
  bool operator==(File const&) const = default;
};

enum class Platform { folders, canvas, moodle, gradescope };

struct Submission {
  std::string id;  // The platform's, or else the folder's name. On Moodle it may be a group's.
  Platform platform = Platform::folders;
  std::string name{};
  std::string email{};
  std::string time{};  // When it was handed in, if the platform says.
  bool marked_late = false;
  std::string commit{};   // Of a git checkout.
  std::string refusal{};  // Why none of it may be used.
  std::vector<File> files{};

  std::int64_t number = 0;      // Canvas numbers all files in the order of their upload.
  std::string feedback_name{};  // Under which Canvas or Moodle takes a page back.

  // Gradescope's.
  std::string account{};                   // Unlike the id, it is never shared by two people.
  std::vector<std::string> group{};        // The accounts of all who handed it in.
  std::vector<std::string> other_times{};  // Of their submissions that the export leaves out.

  bool operator==(Submission const&) const = default;
};

struct Download {
  std::vector<Submission> submissions;  // By id.
  std::vector<std::string> ignored;     // What belongs to no student.
};

// Whether a roster has this id with this name. It decides where a file's name can be read two ways.
using IsEnrolled = std::function<bool(Submission const&)>;

// A Canvas, Moodle or Gradescope download, packed or not, or a folder with one folder or archive
// for each student. Throws InputError.
Download read_download(std::filesystem::path const& path, std::vector<std::string> const& labs,
                       IsEnrolled const& is_enrolled = {});

// One student's folder or archive.
Submission read_submission(std::filesystem::path const& path, std::vector<std::string> const& labs);

// What is needed to recognise a lab's answer.
struct Expected {
  std::string lab;
  std::string starter;
  std::map<std::string, std::string> stock{};  // The lab's other source files, by name.
  std::vector<std::string> labs{};             // All that are set.

  bool is_stock(File const& file) const;  // The starter, or one of those files, unchanged.
};
Expected expected_for(course::Lab const& lab, std::vector<std::string> const& labs);

// An answer, or a doubt that a person must settle, or neither if nothing was handed in.
struct Choice {
  std::optional<File> answer{};
  std::string doubt{};

  // Reasons to hold the answer if it does not compile, is wrong, or earns less than full marks.
  std::string if_uncompiled{};
  std::string if_wrong{};
  std::string if_short{};

  bool is_weak = false;  // It is only the starter, or a doubt about files that name no lab.
  std::string sha256{};  // Of the answer, or of the files in doubt.
};

// `chosen` is the path of the file that the instructor picked, or empty.
Choice choose_answer(Submission const& submission, Expected const& expected,
                     std::string const& chosen = {});

// Quoted and joined, for a message.
std::string listing(std::vector<File> const& files);

}  // namespace lockstep::submissions
