#include "classroom/record.hpp"

#include <fmt/core.h>

#include <nlohmann/json.hpp>

#include "support/error.hpp"
#include "support/files.hpp"
#include "support/text.hpp"

namespace lockstep::submissions {

NLOHMANN_JSON_SERIALIZE_ENUM(Platform, {{Platform::folders, "folders"},
                                        {Platform::canvas, "canvas"},
                                        {Platform::moodle, "moodle"},
                                        {Platform::gradescope, "gradescope"}})
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(File, path, text, problem)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Submission, id, platform, name, email, time, marked_late, commit,
                                   refusal, files, number, feedback_name, account, group,
                                   other_times)

}  // namespace lockstep::submissions

namespace lockstep::classroom {

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Upload, source, submission)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(RecordedMark, key, lab, id, name, email, status, score,
                                   max_score, weight, with_slip_days, sha256, overrides, lateness,
                                   earned, frozen, uploads_when_frozen)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Change, time, student, lab, before, after, why)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(StoredSheet, name, bytes, column, out_of)

namespace {

using PlainJson = nlohmann::json;

// In record.json each of these is replaced by its digest, which names a file in record/.
std::vector<std::string*> contents_of(Record& record) {
  std::vector<std::string*> contents{&record.roster.bytes, &record.gradebook.bytes};
  for (auto& upload : record.uploads) {
    for (auto& file : upload.submission.files) {
      contents.push_back(&file.text);
    }
  }
  std::erase_if(contents, [](auto const* text) { return text->empty(); });
  return contents;
}

void import_marks(PlainJson const& results, Record& record) {
  for (auto const& grade : results.at("grades")) {
    std::string const id = results.at("student");
    RecordedMark mark{imported_key + id, grade.at("lab"), id, results.at("name"), "",
                      grade.at("status")};
    if (mark.has_score()) mark.score = grade.at("score");
    mark.max_score = grade.at("max_score");
    mark.weight = grade.at("weight");
    if (grade.at("sha256").is_string()) mark.sha256 = grade.at("sha256");
    record.marks[{mark.key, mark.lab}] = mark;
  }
}

}  // namespace

submissions::Platform Record::platform() const {
  for (auto const& upload : uploads) {
    if (upload.submission.platform != submissions::Platform::folders)
      return upload.submission.platform;
  }
  return submissions::Platform::folders;
}

Record read_record(fs::path const& folder) {
  Record record;
  auto file = folder / "record.json";
  try {
    if (!fs::exists(file)) {
      std::error_code first_run;
      for (auto const& entry : fs::directory_iterator(folder / "results", first_run)) {
        file = entry;
        if (file.extension() == ".json") import_marks(PlainJson::parse(read_file(file)), record);
      }
      return record;
    }
    auto const json = PlainJson::parse(read_file(file, std::uintmax_t{1} << 32));
    if (json.at("format") != 1) {
      throw InputError(display_path(file) + " is from a later Lockstep. Update the course.");
    }
    json.at("uploads").get_to(record.uploads);
    json.at("order").get_to(record.order);
    json.at("judged").get_to(record.judged);
    json.at("changes").get_to(record.changes);
    json.at("roster").get_to(record.roster);
    json.at("gradebook").get_to(record.gradebook);
    json.at("has_unassigned_work").get_to(record.has_unassigned_work);
    for (RecordedMark const mark : json.at("marks")) {
      record.marks[{mark.key, mark.lab}] = mark;
    }
  } catch (PlainJson::exception const& problem) {
    throw InputError(
        printable(fmt::format("{} is damaged ({}). Restore it, or grade into a new folder.",
                              display_path(file), problem.what())));
  }
  for (auto* const text : contents_of(record)) {
    file = folder / "record" / *text;
    *text = fs::exists(file) ? read_file(file) : "";
    if (digest(*text) == file.filename()) continue;
    throw InputError(display_path(file) +
                     " is missing or damaged. Restore it, or grade into a new folder.");
  }
  return record;
}

std::string store_record(Record const& record, fs::path const& folder) {
  fs::create_directories(folder / "record");
  fs::permissions(folder / "record", fs::perms::others_all, fs::perm_options::remove);
  auto stored = record;
  for (auto* const text : contents_of(stored)) {
    auto const name = digest(*text);
    if (!fs::exists(folder / "record" / name)) write_file(folder / "record" / name, *text);
    *text = name;
  }
  PlainJson json{{"format", 1}, {"has_unassigned_work", stored.has_unassigned_work}};
  json["uploads"] = stored.uploads;
  json["order"] = stored.order;
  json["judged"] = stored.judged;
  json["changes"] = stored.changes;
  json["roster"] = stored.roster;
  json["gradebook"] = stored.gradebook;
  auto& marks = json["marks"] = PlainJson::array();
  for (auto const& [key, mark] : stored.marks) {
    marks.push_back(mark);
  }
  return json.dump(-1, ' ', false, PlainJson::error_handler_t::replace) + "\n";
}

}  // namespace lockstep::classroom
