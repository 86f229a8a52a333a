// Generated terms on three platforms. The oracle knows what each student really did, and shares no
// logic with the code that reads the downloads.
#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "class_folder.hpp"
#include "harness/catch.hpp"
#include "harness/seeded.hpp"

namespace lockstep::tests {
namespace {

enum Site { canvas, moodle, gradescope };
constexpr std::array lab_names{"axpy", "dot"};
constexpr int rounds = 3;

struct Version {
  int number = 0;  // 0: the lab is not in this submission.
  int score = 0;
  int first_day = 0;
  bool misnamed = false;
};

struct Attempt {
  int round, day, number;
  std::array<Version, 2> labs{};
  bool exported = false;  // It is in a download that has been graded.
};

struct Pupil {
  std::string name, email, sid;
  int number, team;
};

struct ByHand {
  int version, score;
};

class Term {
 public:
  Term(Seeded& random, Site site)
      : random_(random), site_(site), by_groups_(one_in(2)), penalty_(!one_in(3)) {
    due_ = {10, site != canvas && one_in(2) ? 12 : 10};
    run_.plan.late.percent_a_day = penalty_ ? 10 : 0;
    for (int lab : {0, 1}) {
      run_.plan.tasks[lab].due = parse_timestamp(fmt::format("2027-02-{}", due_[lab]), "UTC");
    }
    for (int i = 0, count = 2 + below(3); i < count; ++i) {
      if (teams_.empty() || !by_groups_ || one_in(2)) teams_.push_back(attempts());
      // Names and SIDs repeat, and on Moodle a team's number is also some student's.
      std::array const sids{std::string("N/A"), std::string("777"), std::to_string(5000 + i),
                            std::to_string(5000 + i)};
      pupils_.push_back(
          {one_in(2) ? "Same Name" : fmt::format("Name {}", static_cast<char>('A' + i)),
           fmt::format("s{}@example.com", i), sids[below(4)], (site == moodle ? 1 : 101) + i,
           static_cast<int>(teams_.size()) - 1});
    }
  }

  void run() {
    std::vector<int> order;
    for (int round = 0; round < rounds; ++round) {
      if (round + 1 < rounds && one_in(2)) continue;
      write_download(round);
      order.insert(order.begin() + below(static_cast<int>(order.size()) + 1), round);
    }
    for (auto const round : order) {
      grade({round});
      if (one_in(2)) add_override();
    }
    order.resize(1 + below(static_cast<int>(order.size())));
    if (site_ == moodle) std::ranges::sort(order);
    grade(order);
    check_pages();
  }

  std::map<std::string, int> counts;

 private:
  int below(int end) { return static_cast<int>(random_.below(end)); }
  bool one_in(int count) { return below(count) == 0; }

  std::vector<Attempt> attempts() {
    std::vector<Attempt> made;
    for (int round = 0; round < rounds; ++round) {
      if (!(teams_.empty() && round == 0) && one_in(3)) continue;
      Attempt attempt{round, 8 + 2 * round + below(2),
                      9000 + 100 * round + 10 * static_cast<int>(teams_.size())};
      for (int lab : {0, 1}) {
        if (!made.empty() && one_in(3)) {
          attempt.labs[lab] = made.back().labs[lab];
        } else if (!one_in(4)) {
          attempt.labs[lab] = {++versions_, std::array{9, 9, 7, 0}[below(4)], attempt.day,
                               one_in(10)};
        }
      }
      if (attempt.labs[0].number + attempt.labs[1].number == 0)
        attempt.labs[0] = {++versions_, 9, attempt.day};
      made.push_back(attempt);
    }
    return made;
  }

  Attempt* current(int team, int round) {
    Attempt* found = nullptr;
    for (auto& attempt : teams_[team]) {
      if (attempt.round <= round) found = &attempt;
    }
    return found;
  }

  static std::string source(int team, Version const& version) {
    return fmt::format("// team{}; version {} {}\n", team, version.number,
                       version.score == 9 ? "" : (version.score == 7 ? "unportable" : "broken"));
  }
  int team_number(int team) const { return static_cast<int>(teams_.size()) - team; }
  std::string team_name(int team) const { return fmt::format("Team_{}", team_number(team)); }

  std::string prefix(int team, Attempt const& attempt, int lab) const {
    auto const& first = *std::ranges::find(pupils_, team, &Pupil::team);
    auto name = by_groups_ ? team_name(team) : first.name;
    if (site_ == gradescope) return fmt::format("submission_{}/", attempt.number);
    if (site_ == moodle) {
      std::ranges::replace(name, '_', ' ');
      return fmt::format("{}_{}_assignsubmission_file/", name,
                         by_groups_ ? team_number(team) : first.number);
    }
    std::erase(name, ' ');
    return fmt::format("{}_{}{}_{}_", lower_case(name), attempt.day > due_[0] ? "LATE_" : "",
                       first.number, attempt.number + lab);
  }

  void write_download(int round) {
    std::string yaml;
    for (int team = 0; team < std::ssize(teams_); ++team) {
      auto const* const attempt = current(team, round);
      if (attempt == nullptr) continue;
      for (int lab : {0, 1}) {
        auto const& version = attempt->labs[lab];
        if (version.number == 0) continue;
        auto const* const ending =
            version.misnamed ? "_final.cpp"
                             : std::array{".cpp", "-1.cpp", " (2).CPP"}[version.number % 3];
        run_.write(
            fmt::format("{}/{}{}{}", round, prefix(team, *attempt, lab), lab_names[lab], ending),
            source(team, version));
      }
      yaml += fmt::format("submission_{}:\n  :submitters:\n", attempt->number);
      for (auto const& pupil : pupils_) {
        if (pupil.team != team) continue;
        yaml += fmt::format("  - :name: {}\n    :sid: {}\n    :email: {}\n", pupil.name, pupil.sid,
                            pupil.email);
      }
      yaml += fmt::format("  :created_at: 2027-02-{:02} 12:00:00.000000000 Z\n  :history:\n",
                          attempt->day);
      for (auto const& earlier : teams_[team]) {
        if (earlier.day < attempt->day)
          yaml += fmt::format("  - :created_at: 2027-02-{:02} 12:00:00.000000000 Z\n", earlier.day);
      }
    }
    if (site_ == gradescope) run_.write(fmt::format("{}/submission_metadata.yml", round), yaml);
  }

  void give_sheets(int round) {
    run_.gradebook =
        std::array{"Student,ID,Grade\nPoints Possible,,18\n",
                   "Identifier,Full name,Email address,Group,Last modified (submission),Grade\n",
                   "Name,SID,Email,Grade\n"}[site_];
    if (site_ == canvas && by_groups_) run_.roster = "name,canvas_user_id,group_name\n";
    for (auto const& [name, email, sid, number, team] : pupils_) {
      auto const* const attempt = current(team, round);
      auto const time =
          attempt != nullptr ? fmt::format("{} February 2027 12:00", attempt->day) : "-";
      run_.gradebook += std::array{fmt::format("{},{},\n", name, number),
                                   fmt::format("Participant {},{},{},{},{},\n", number, name, email,
                                               by_groups_ ? team_name(team) : "", time),
                                   fmt::format("{},{},{},\n", name, sid, email)}[site_];
      if (!run_.roster.empty())
        run_.roster += fmt::format("{},{},{}\n", name, number, team_name(team));
    }
  }

  void grade(std::vector<int> const& downloads) {
    give_sheets(std::ranges::max(downloads));
    std::vector<std::string> names;
    for (auto const round : downloads) {
      names.push_back(std::to_string(round));
      for (int team = 0; team < std::ssize(teams_); ++team) {
        if (auto* const attempt = current(team, round)) attempt->exported = true;
      }
    }
    run_.grade(names);
    check_marks();
  }

  // The last version of the lab that the instructor has been given.
  Version latest(int team, int lab) const {
    Version found;
    for (auto const& attempt : teams_[team]) {
      if (attempt.exported && attempt.labs[lab].number != 0) found = attempt.labs[lab];
    }
    return found;
  }

  bool has_handed_in(Pupil const& pupil) const {
    return std::ranges::any_of(teams_[pupil.team], &Attempt::exported);
  }

  void add_override() {
    auto const& pupil = pupils_[below(static_cast<int>(pupils_.size()))];
    auto const lab = below(2);
    ByHand const by_hand{latest(pupil.team, lab).number, 1 + below(8)};
    if (!has_handed_in(pupil) || !by_hand_.try_emplace({pupil.number, lab}, by_hand).second) return;
    overrides_ += fmt::format("{},{},{},note for {}\n",
                              site_ == gradescope ? pupil.email : std::to_string(pupil.number),
                              lab_names[lab], by_hand.score, pupil.email);
    run_.override_with(overrides_);
  }

  struct Truth {
    std::optional<double> score{};  // None: it must be held.
    bool may_be_held = false;
  };

  Truth truth(Pupil const& pupil, int lab) const {
    auto const version = latest(pupil.team, lab);
    auto const by_hand = by_hand_.find({pupil.number, lab});
    if (by_hand != by_hand_.end() && by_hand->second.version == version.number)
      return {by_hand->second.score};
    if (version.misnamed) return {};
    int first_seen = 99, last_seen = 0, first_unseen = 99;
    for (auto const& attempt : teams_[pupil.team]) {
      if (attempt.exported && attempt.labs[lab].number == version.number)
        first_seen = std::min(first_seen, attempt.day);
      if (attempt.exported) last_seen = attempt.day;
      if (!attempt.exported) first_unseen = std::min(first_unseen, attempt.day);
    }
    // Only Gradescope tells of the submissions that are in no download.
    bool const has_gap = site_ == gradescope && first_unseen < last_seen;
    if (version.number == 0) return {0, has_gap};
    auto const day = site_ == gradescope ? version.first_day : first_seen;
    auto const days_late = penalty_ ? std::max(0, day - due_[lab]) : 0;
    if (site_ == canvas && days_late > 0 && version.score > 0) return {};
    auto const score = version.score * (10 - days_late) / 10.0;
    if (by_hand != by_hand_.end() && by_hand->second.score > score + 1e-9) return {};
    bool const looks_late = penalty_ && first_seen > due_[lab];
    return {score, (has_gap && (looks_late || version.score < 9)) ||
                       (site_ == moodle && looks_late && due_[lab] < due_[1])};
  }

  classroom::Student const* student(Pupil const& pupil) const {
    auto const found = std::ranges::find_if(run_.students, [&](auto const& one) {
      return site_ == gradescope ? one.who.email == pupil.email
                                 : one.who.id == std::to_string(pupil.number);
    });
    return found == run_.students.end() ? nullptr : &*found;
  }

  void check_marks() {
    auto const rows = split_lines(run_.filled);
    auto row = rows.end() - std::ssize(pupils_);
    std::set<std::string> file_names;
    for (auto const& pupil : pupils_) {
      CAPTURE(pupil.number, pupil.sid, run_.said());
      auto const cell = row->substr(row->rfind(',') + 1);
      ++row;
      if (!has_handed_in(pupil)) {
        REQUIRE(cell.empty());
        continue;
      }
      auto const* const found = student(pupil);
      REQUIRE(found != nullptr);
      REQUIRE(file_names.insert(found->file_name()).second);
      for (int lab : {0, 1}) {
        auto const& graded = found->answers[lab];
        auto const expected = truth(pupil, lab);
        CAPTURE(lab, graded.remarks);
        REQUIRE(
            (graded.score ? expected.score.has_value() : !expected.score || expected.may_be_held));
        if (graded.score) REQUIRE(*graded.score == Approx(*expected.score));
        ++counts[graded.score ? (graded.lateness.empty() ? "marked" : "late") : "held"];
        counts["by hand"] += graded.decision.merged.score ? 1 : 0;
        counts["outdated"] += graded.decision.outdated.empty() ? 0 : 1;
      }
      REQUIRE(cell == (found->total() ? csv::number_text(*found->total()) : ""));
    }
  }

  void check_pages() {
    auto const returned = class_report::feedback_to_upload(run_.report(), run_.record);
    for (auto const& pupil : pupils_) {
      if (!has_handed_in(pupil)) continue;
      auto const& found = *student(pupil);
      auto pages = class_report::feedback_page(run_.report(), found);
      std::string kept;
      int received = 0;
      for (auto const upload : found.uploads) {
        auto const& submission = run_.record.uploads[upload].submission;
        if (returned.contains(submission.feedback_name)) {
          pages += returned.at(submission.feedback_name);
          ++received;
        }
        for (auto const& file : submission.files) {
          kept += file.text;
        }
      }
      REQUIRE((received > 0) == (site_ != gradescope));
      for (auto const& other : pupils_) {
        if (other.number != pupil.number) REQUIRE(pages.find(other.email) == std::string::npos);
        if (other.team != pupil.team)
          REQUIRE((pages + kept).find(fmt::format("team{};", other.team)) == std::string::npos);
      }
      for (auto const& attempt : teams_[pupil.team]) {
        for (auto const& version : attempt.labs) {
          if (attempt.exported && version.number != 0)
            REQUIRE(kept.find(source(pupil.team, version)) != std::string::npos);
        }
      }
    }
  }

  Seeded& random_;
  Site site_;
  bool by_groups_, penalty_;
  std::array<int, 2> due_{};
  int versions_ = 0;
  std::vector<std::vector<Attempt>> teams_;
  std::vector<Pupil> pupils_;
  std::map<std::pair<int, int>, ByHand> by_hand_;
  std::string overrides_ = "student,lab,score,reason\n";
  ClassFolder run_;
};

void run_terms(int count) {
  Seeded random;
  std::map<std::string, int> counts;
  for (int number = 0; number < count; ++number) {
    CAPTURE(number);
    Term term(random, static_cast<Site>(number % 3));
    term.run();
    for (auto const& [what, times] : term.counts) {
      counts[what] += times;
    }
  }
  for (auto const* what : {"late", "held", "by hand", "outdated"}) {
    CAPTURE(what);
    CHECK(counts[what] > 0);
  }
  CHECK(counts["marked"] > 2 * counts["held"]);
}

TEST_CASE("In generated terms no mark is wrong, no work is lost, and no page leaks") {
  run_terms(45);
}

TEST_CASE("The same holds over 1,000 terms", "[.full]") { run_terms(1000); }

}  // namespace
}  // namespace lockstep::tests
