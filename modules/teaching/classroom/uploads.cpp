#include "classroom/uploads.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "formats/timestamp.hpp"
#include "support/error.hpp"
#include "support/text.hpp"

namespace lockstep::classroom {
namespace {

using submissions::Choice;
using submissions::Platform;
using submissions::Submission;

std::string const& owner_of(Submission const& submission) {
  return submission.account.empty() ? submission.id : submission.account;
}

std::map<std::string, Uploads> by_owner(Record const& record) {
  std::map<std::string, Uploads> owned;
  for (std::size_t i = 0; i < record.uploads.size(); ++i) {
    owned[owner_of(record.uploads[i].submission)].push_back(i);
  }
  return owned;
}

bool is_known(Record const& record, Uploads const& theirs, std::string const& source,
              Submission now) {
  bool const dates_itself = now.number > 0 || now.platform == Platform::gradescope;
  for (auto place = theirs.rbegin(); place != theirs.rend(); ++place) {
    auto const& known = record.uploads[*place];
    if (!dates_itself && known.source != source) continue;
    if (now.platform == Platform::moodle) now.time = known.submission.time;  // The worksheet's.
    if (known.submission == now) return true;
    if (!dates_itself) break;  // A student may have gone back to an earlier file.
  }
  return false;
}

std::string not_exported(std::time_t time, std::string const& zone) {
  return fmt::format(
      "The submission of {} may have the answer, but Gradescope did not export its files.",
      timestamp_text(time, zone));
}

}  // namespace

void add_download(Record& record, std::string const& source,
                  std::vector<std::string> const& sources, std::vector<Submission> submissions) {
  for (auto const& earlier : sources) {
    if (earlier == source) continue;
    record.order.erase({source, earlier});
    record.order.insert({earlier, source});
  }
  auto const platform = record.platform();
  auto owned = by_owner(record);
  for (auto& submission : submissions) {
    if (platform != Platform::folders && submission.platform != Platform::folders &&
        submission.platform != platform) {
      throw InputError(source +
                       " is from another platform than the work graded before, and their ids "
                       "cannot be compared. Give it another --out folder.");
    }
    if (!is_known(record, owned[owner_of(submission)], source, submission)) {
      record.uploads.push_back({source, std::move(submission)});
    }
  }
}

void add_times(Record& record, std::string const& zone,
               std::function<std::string(Submission const&)> const& time_of) {
  for (auto const& [owner, uploads] : by_owner(record)) {
    History const history(record, uploads, zone);
    for (auto const one : uploads) {
      auto& submission = record.uploads[one].submission;
      auto const replaces_it = [&](std::size_t other) {
        return history.is_before(one, other) &&
               record.uploads[other].submission.files != submission.files;
      };
      if (submission.platform != Platform::moodle || history.arrival(one).latest ||
          std::ranges::any_of(uploads, replaces_it)) {
        continue;
      }
      submission.time = time_of(submission);
    }
  }
}

History::History(Record const& record, Uploads uploads, std::string const& zone)
    : record_(record), uploads_(std::move(uploads)), zone_(zone) {
  for (auto const upload : uploads_) {
    times_[upload] =
        at(upload).time.empty() ? std::nullopt : parse_timestamp(at(upload).time, zone);
  }
}

bool History::is_before(std::size_t one, std::size_t other) const {
  auto const &a = at(one), &b = at(other);
  if (a.number > 0 && b.number > 0 && a.number != b.number) return a.number < b.number;
  // On Gradescope a student can make an older submission the one that counts.
  bool const reactivated = contains(a.other_times, b.time) && contains(b.other_times, a.time);
  auto const &first = times_.at(one), &second = times_.at(other);
  if (first && second && first != second && !reactivated) return first < second;
  auto const &from = record_.uploads[one].source, &to = record_.uploads[other].source;
  return from == to ? one < other : record_.order.contains({from, to});
}

HandIn History::arrival(std::size_t upload) const {
  auto const& submission = at(upload);
  HandIn hand_in{times_.at(upload), times_.at(upload).value_or(0),
                 submission.platform == Platform::canvas && !submission.marked_late,
                 submission.marked_late};
  // One worksheet was given with two different downloads, and its time is true of only one.
  for (auto const other : uploads_) {
    if (submission.platform != Platform::moodle || !times_.at(upload) ||
        times_.at(other) != times_.at(upload) || at(other).files == submission.files) {
      continue;
    }
    if (other < upload && !is_before(upload, other)) return {};
    if (other < upload || !is_before(other, upload)) hand_in.earliest = 0;
  }
  return hand_in;
}

std::optional<std::time_t> History::first_time_not_exported(std::time_t from) const {
  std::optional<std::time_t> first;
  for (auto const upload : uploads_) {
    for (auto const& text : at(upload).other_times) {
      auto const time = parse_timestamp(text, zone_).value_or(0);
      if (std::ranges::any_of(times_, [&](auto& known) { return known.second == time; })) continue;
      if (time >= from) first = std::min(first.value_or(time), time);
    }
  }
  return first;
}

HandIn History::first_arrival(Uploads const& copies) const {
  HandIn first;
  std::optional<std::time_t> earliest = first_time_not_exported();
  for (auto const upload : uploads_) {
    bool const is_copy = std::ranges::count(copies, upload) > 0;
    bool const follows =
        std::ranges::any_of(copies, [&](auto copy) { return is_before(copy, upload); });
    if (!is_copy && !follows) continue;
    auto const one = arrival(upload);
    first.on_time |= one.on_time;
    first.marked_late |= one.marked_late;
    if (one.latest) first.latest = std::min(first.latest.value_or(*one.latest), *one.latest);
    if (is_copy && !follows) earliest = std::min(earliest.value_or(one.earliest), one.earliest);
  }
  first.earliest = earliest.value_or(0);
  return first;
}

History::Work History::latest(Choose const& choose) const {
  std::map<std::size_t, Choice> found, weak;
  for (auto const upload : uploads_) {
    auto choice = choose(at(upload));
    if (choice.answer || !choice.doubt.empty())
      (choice.is_weak ? weak : found)[upload] = std::move(choice);
  }
  if (found.empty()) found.swap(weak);
  if (found.empty() || std::ranges::all_of(found, [](auto& one) {
        return one.second.is_weak && one.second.answer;
      })) {
    if (auto const time = first_time_not_exported()) {
      return {{.doubt = not_exported(*time, zone_)}};
    }
    if (found.empty()) return {};
  }

  // An answer is replaced by a different one that came after it, or after a copy of it.
  auto const is_replaced = [&](std::size_t one) {
    auto const& sha256 = found.at(one).sha256;
    return std::ranges::any_of(found, [&](auto const& other) {
      auto const is_earlier_copy = [&](auto const& copy) {
        return copy.second.sha256 == sha256 && is_before(copy.first, other.first);
      };
      return other.second.sha256 != sha256 && !is_before(other.first, one) &&
             std::ranges::any_of(found, is_earlier_copy);
    });
  };
  Uploads last;
  std::set<std::string> contents;
  for (auto const& [upload, choice] : found) {
    if (is_replaced(upload)) continue;
    contents.insert(choice.sha256);
    last.insert(last.empty() || is_before(upload, last.back()) ? last.begin() : last.end(), upload);
  }
  if (contents.size() != 1) {
    return {{.doubt = "Several downloads have different answers, and their order is not known. "
                      "Name them in one command, the earliest first.",
             .sha256 = digest(join({contents.begin(), contents.end()}, ""))}};
  }

  Work work{found.at(last.back()), last.back()};
  Uploads copies;
  for (auto const& [upload, choice] : found) {
    if (choice.sha256 == work.choice.sha256) copies.push_back(upload);
  }
  work.hand_in = first_arrival(copies);
  for (auto const& [upload, choice] : weak) {
    if (choice.answer || is_before(upload, last.back())) continue;
    work.choice.if_short =
        "This answer may have been replaced by another submission. " + choice.doubt;
  }
  bool const is_last =
      std::ranges::none_of(uploads_, [&](auto other) { return is_before(last.back(), other); });
  if (auto const time = first_time_not_exported(times_.at(last.back()).value_or(0));
      time && !is_last) {
    work.choice.if_short = not_exported(*time, zone_);
  }
  return work;
}

}  // namespace lockstep::classroom
