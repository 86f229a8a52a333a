// From the download that a platform gave to what each student handed in.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

namespace lockstep::submissions {

// One whose name has something of a lab's. The rest are never read.
struct File {
  std::string path;  // Within the submission, and through any archives.
  std::string text{};
  std::string problem{};  // Why there is no text.
};

enum class Platform { folders, canvas, moodle, gradescope };

struct Submission {
  std::string id;  // The platform's, or else the folder's name.
  Platform platform = Platform::folders;
  std::string name{};
  std::string email{};
  std::string time{};  // When it was handed in, if the platform says.
  bool marked_late = false;
  std::string commit{};   // Of a git checkout.
  std::string refusal{};  // Why none of it may be used.
  std::vector<File> files{};
};

struct Download {
  std::vector<Submission> submissions;  // By id.
  std::vector<std::string> ignored;     // What belongs to no student.
};

// A Canvas, Moodle or Gradescope download, packed or not, or a folder with one folder or archive
// for each student. Throws InputError.
Download read_download(std::filesystem::path const& path, std::vector<std::string> const& labs);

// One student's folder or archive.
Submission read_submission(std::filesystem::path const& path, std::vector<std::string> const& labs);

// An answer, or a doubt that a person must settle, or neither if nothing was handed in.
struct Choice {
  std::optional<File> answer{};
  std::string doubt{};
};

// `chosen` is the path of the file that the instructor picked, or empty.
Choice choose_answer(Submission const& submission, std::string const& lab,
                     std::string const& starter, std::string const& chosen = {});

}  // namespace lockstep::submissions
