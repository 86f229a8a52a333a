#include "strict_mpi/diagnosis.hpp"

#include <algorithm>
#include <deque>
#include <map>
#include <set>

namespace lockstep::strict_mpi {
namespace {

constexpr std::size_t most_ranks_named = 8;

std::string ranks_text(std::set<int> const& ranks) {
  std::string text = ranks.size() == 1 ? "rank " : "ranks ";
  for (auto const rank : ranks) {
    if (rank != *ranks.begin()) text += rank == *ranks.rbegin() ? " and " : ", ";
    text += std::to_string(rank);
  }
  return text;
}

std::string tag_text(int tag) { return tag == any ? "any tag" : "tag " + std::to_string(tag); }

bool accepts(Channel const& receive, Channel const& message) {
  return receive.communicator == message.communicator && receive.to == message.to &&
         (receive.from == any || receive.from == message.from) &&
         (receive.tag == any || receive.tag == message.tag);
}

class Scene {
 public:
  explicit Scene(std::vector<Report> const& reports) : reports_(reports) {
    for (auto const& report : reports) {
      for (auto const& tally : report.received) {
        received_[tally.channel] = tally.count;
      }
    }
    for (auto const& report : reports) {
      for (auto const& tally : report.sent) {
        if (tally.count > received(tally.channel)) unreceived_.push_back(tally);
      }
    }
  }

  std::optional<Complaint> diagnose() const {
    for (auto const& report : reports_) {
      for (auto const& pending : report.pending) {
        if (can_finish(report, pending)) return {};
      }
    }
    if (auto complaint = skipped_collective()) return complaint;
    if (!only_sends_to_the_departed()) return deadlock();
    if (unreceived_.empty()) return {};
    auto const& lost = unreceived_.front();
    return Complaint("mpi_leak") << "Rank " << lost.channel.from << " sent a message with "
                                 << lost.latest << " (" << tag_text(lost.channel.tag)
                                 << "), and rank " << lost.channel.to
                                 << " returned without receiving it. Every send needs a receive.";
  }

 private:
  std::int64_t received(Channel const& channel) const {
    auto const found = received_.find(channel);
    return found == received_.end() ? 0 : found->second;
  }

  // The ranks that have not yet started a collective.
  std::set<int> absent_from(Report const& report, Pending const& collective) const {
    std::set<int> absent;
    auto const communicator = collective.channel.communicator;
    for (auto const& part : report.pending) {
      if (part.role != Role::collective || part.channel.communicator != communicator ||
          part.number != collective.number) {
        continue;
      }
      auto const& tallies = reports_.at(part.channel.to).collectives;
      if (std::none_of(tallies.begin(), tallies.end(), [&](Tally const& tally) {
            return tally.channel.communicator == communicator && tally.count >= part.number;
          })) {
        absent.insert(part.channel.to);
      }
    }
    return absent;
  }

  bool can_finish(Report const& report, Pending const& pending) const {
    if (pending.role == Role::send) return received(pending.channel) >= pending.number;
    if (pending.role == Role::collective) return absent_from(report, pending).empty();
    return std::any_of(unreceived_.begin(), unreceived_.end(),
                       [&](Tally const& sent) { return accepts(pending.channel, sent.channel); });
  }

  std::optional<Complaint> skipped_collective() const {
    for (auto const& report : reports_) {
      for (auto const& pending : report.pending) {
        if (pending.role != Role::collective) continue;
        auto gone = absent_from(report, pending);
        std::erase_if(gone, [&](int rank) { return !reports_[rank].returned; });
        if (gone.empty()) continue;
        return Complaint("mpi_mismatch")
               << "Rank " << report.rank << " called " << pending.origin << ", but "
               << ranks_text(gone) << " returned without calling it. Every rank of a communicator "
               << "must make each collective call, even a rank that has no data.";
      }
    }
    return {};
  }

  bool only_sends_to_the_departed() const {
    return std::all_of(reports_.begin(), reports_.end(), [&](Report const& report) {
      return std::all_of(report.pending.begin(), report.pending.end(), [&](Pending const& pending) {
        return !pending.awaited ||
               (pending.role == Role::send && reports_[pending.channel.to].returned);
      });
    });
  }

  // A message that a receive would take, but for its tag or its communicator.
  void describe_near_miss(Complaint& complaint, Channel const& wanted) const {
    for (auto const& [channel, count, origin] : unreceived_) {
      if (channel.to != wanted.to || (wanted.from != any && channel.from != wanted.from)) continue;
      complaint << "; what rank " << channel.from << " sent it with " << origin << " has "
                << (channel.communicator == wanted.communicator ? tag_text(channel.tag)
                                                                : "another communicator");
      return;
    }
  }

  void describe_wait(Complaint& complaint, Report const& report, Pending const& pending) const {
    auto const& channel = pending.channel;
    complaint << "\n  Rank " << report.rank << " waits in " << report.waiting_in << " for ";
    if (pending.role == Role::send) {
      complaint << "rank " << channel.to << " to receive its message (" << tag_text(channel.tag)
                << ")";
    } else if (pending.role == Role::receive) {
      complaint << "a message from "
                << (channel.from == any ? "any rank" : ranks_text({channel.from})) << " ("
                << tag_text(channel.tag) << ")";
      describe_near_miss(complaint, channel);
    } else {
      complaint << ranks_text(absent_from(report, pending)) << " to call " << pending.origin.name();
    }
    complaint << ".";
  }

  Complaint deadlock() const {
    Complaint complaint("deadlock");
    complaint << "Deadlock: no rank can go on.";
    std::set<int> gone;
    std::size_t named = 0;
    bool needs_buffering = true;
    for (auto const& report : reports_) {
      if (report.returned) gone.insert(report.rank);
      auto const first = std::find_if(report.pending.begin(), report.pending.end(),
                                      [](Pending const& pending) { return pending.awaited; });
      if (first == report.pending.end()) continue;
      if (++named <= most_ranks_named) describe_wait(complaint, report, *first);
      needs_buffering = needs_buffering && first->role == Role::send;
    }
    if (named > most_ranks_named) complaint << "\n  More ranks wait too.";
    if (!gone.empty()) complaint << "\n  Your function has returned on " << ranks_text(gone) << ".";
    if (needs_buffering) {
      complaint << "\nA send may wait until its receive has started. MPI often buffers a small "
                   "message, which hides the mistake until the messages grow.";
    }
    return complaint;
  }

  std::vector<Report> const& reports_;
  std::map<Channel, std::int64_t> received_;
  std::vector<Tally> unreceived_;
};

}  // namespace

std::optional<Complaint> diagnose(std::vector<Report> const& reports) {
  return Scene(reports).diagnose();
}

// Replays the histories. Each rank goes on until it needs a message that is not yet sent.
int message_rounds(std::vector<Report> const& reports) {
  std::map<Channel, std::deque<int>> arrivals;
  std::vector<int> clocks(reports.size());
  std::vector<std::size_t> replayed(reports.size());
  for (bool moved = true; moved;) {
    moved = false;
    for (auto const& report : reports) {
      auto& clock = clocks[report.rank];
      for (auto& next = replayed[report.rank]; next < report.history.size(); ++next) {
        auto& queue = arrivals[report.history[next]];
        if (report.history[next].from == report.rank) {
          queue.push_back(++clock);
        } else if (queue.empty()) {
          break;
        } else {
          clock = std::max(clock, queue.front());
          queue.pop_front();
        }
        moved = true;
      }
    }
  }
  return *std::max_element(clocks.begin(), clocks.end());
}

}  // namespace lockstep::strict_mpi
