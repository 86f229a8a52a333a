// The command line of lab class.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "classroom/record.hpp"
#include "cluster/dispatch.hpp"

namespace lockstep::class_command {

using Texts = std::vector<std::string>;

struct Request {
  Texts downloads, labs, quizzes, presets;
  std::string out, course_file, roster, gradebook, column, out_of, seed, isolation;
  bool no_timing = false;
  bool regrade = false;
  bool freeze = false;
  bool unfreeze = false;
  bool questions = false;
  bool total = false;
  cluster::Where where;
};

// None after --help. Throws InputError.
std::optional<Request> parse(Texts const& words);

// Puts the roster and the gradebook that were named into the record. `copy` is the name of the
// filled gradebook. Throws InputError.
void read_sheets(Request const& request, std::string const& copy, classroom::Record& record);

// Throws InputError if writing the report would replace files that are not its own.
void check_out_folder(Request const& request);
void make_out_folder(Request const& request);

// The other things that the command does, in place of grading labs.
int grade_quizzes(course::Course const& course, Request const& request);
int total_term(course::Course const& course, Request const& request);

}  // namespace lockstep::class_command
