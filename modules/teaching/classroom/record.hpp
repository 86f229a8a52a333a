// What an assignment's folder remembers between runs: everything handed in, and every mark given.
#pragma once

#include <filesystem>
#include <map>
#include <set>
#include <string>
#include <vector>

#include "submissions/submissions.hpp"

namespace lockstep::classroom {

struct Upload {
  std::string source;  // The download that it was in.
  submissions::Submission submission;
};

struct RecordedMark {
  std::string key;  // The student's. Unlike the id, it does not depend on their classmates.
  std::string lab;
  std::string id{};
  std::string name{};
  std::string email{};
  std::string status{};
  double score = 0;
  int max_score = 0;
  double weight = 1;
  std::vector<double> with_slip_days{};

  // What it depended on, so that a change can be explained.
  std::string sha256{};
  std::string overrides{};
  std::string lateness{};
  int earned = 0;

  bool frozen = false;
  std::size_t uploads_when_frozen = 0;

  bool has_score() const { return status == "graded" || status == "missing"; }
};

struct Change {
  std::string time, student, lab, before, after, why;
};

// The last roster or gradebook that was given, so that leaving out the option changes no mark.
struct StoredSheet {
  std::string name{};
  std::string bytes{};
  std::string column{};
  double out_of = 0;
};

struct Record {
  std::vector<Upload> uploads;  // In the order in which they were first read.
  std::set<std::pair<std::string, std::string>> order;  // Downloads that were named in this order.
  std::map<std::string, std::string> judged;  // By override, the digest of the file that it judged.
  std::map<std::pair<std::string, std::string>, RecordedMark> marks;  // By key and lab.
  std::vector<Change> changes;
  StoredSheet roster;
  StoredSheet gradebook;
  bool has_unassigned_work = false;  // Some work may belong to students who are not known.

  submissions::Platform platform() const;
};

// A folder with no record has its marks read from results/, with this before each id as the key.
constexpr char const* imported_key = "imported ";

// Throws InputError if it is damaged.
Record read_record(std::filesystem::path const& folder);

// Adds the record's files to the folder, and gives the text of record.json, which refers to them.
std::string store_record(Record const& record, std::filesystem::path const& folder);

}  // namespace lockstep::classroom
