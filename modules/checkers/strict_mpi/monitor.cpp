#include "strict_mpi/monitor.hpp"

#include <unistd.h>

#include <algorithm>
#include <atomic>
#include <chrono>
#include <map>
#include <mutex>

#include "journal/journal.hpp"
#include "strict_mpi/message_counts.hpp"
#include "strict_mpi/traffic.hpp"
#include "strict_mpi/wait_reports.hpp"

namespace lockstep::strict_mpi {
namespace {

// As floating-point numbers these bytes are a NaN, which spoils whatever reads them too soon.
constexpr char poison = '\xff';

bool watching = false;
std::atomic<pid_t> thread_in_mpi{0};
Origin current_origin;
std::int64_t watched_calls = 0;
std::vector<Handle> operations;
std::mutex list_of_operations;  // in_flight() may be asked while another thread is in MPI.
std::atomic<int> waits{0};
std::map<MPI_Request, Origin> spent_requests;  // MPI may since have given one out again.

// The channel of the message that a finished receive took, if it took one that is not yet counted.
std::optional<Channel> channel_taken(Operation const& operation, MPI_Status const& status) {
  if (operation.role != Role::receive || operation.local) return {};
  int cancelled = 0;
  PMPI_Test_cancelled(&status, &cancelled);
  if (cancelled != 0) return {};
  return operation.communicator->channel_from(status.MPI_SOURCE, status.MPI_TAG);
}

// MPI must not be left to say this: Open MPI 4's MPI_Waitall hangs on a receive that has failed.
void check_length(Operation const& receive, int sender, MPI_Status const& status) {
  int bytes = 0;
  PMPI_Get_count(&status, MPI_BYTE, &bytes);
  auto const room = static_cast<std::int64_t>(receive.buffers.front().bytes());
  if (bytes <= room) return;
  (complain("mpi_mismatch") << receive.origin << " has room for " << room << " bytes, and rank "
                            << sender << " sent it " << bytes
                            << ". A count is in elements, not bytes. "
                            << "Check that the counts, types and tags agree.")
      .report_and_stop();
}

void mark_finished(Operation& operation, MPI_Status const& status) {
  if (operation.finished) return;
  operation.finished = true;
  if (auto const channel = channel_taken(operation, status)) {
    check_length(operation, channel->from, status);
    message_counts::arrive(*channel);
  }
  if (operation.on_finish) operation.on_finish();
}

void complete_now(Handle const& operation) {
  MPI_Status status{};
  PMPI_Wait(&operation->request, &status);
  complete(*operation, status);
  if (operation->persistent) PMPI_Request_free(&operation->request);
  forget(operation);
}

void reap_orphans() {
  for (auto const& operation : std::vector(operations)) {
    if (operation->orphan && has_finished(*operation)) complete_now(operation);
  }
}

void add_pending(Report& report, Operation const& operation, bool awaited) {
  Pending pending{operation.role, operation.channel, operation.number, awaited, operation.origin};
  if (operation.role != Role::collective) return report.pending.push_back(pending);
  for (auto const member : operation.communicator->peers) {
    pending.channel.to = member;
    report.pending.push_back(pending);
  }
}

// Nothing, if the wait may end without the help of another rank.
std::optional<Report> report_of_wait(std::vector<Handle> const& awaited) {
  auto report = message_counts::report(false);
  report.waiting_in = current_origin;
  for (auto const& operation : awaited) {
    bool const agreed = !operation->agreement || operation->agreement->finished;
    if (operation->finished && agreed) continue;
    if (operation->local) return {};
    add_pending(report, *operation, true);
  }
  if (report.pending.empty()) return {};
  for (auto const& operation : operations) {
    if (operation->active && !operation->finished && !operation->local) {
      add_pending(report, *operation, false);
    }
  }
  return report;
}

void begin_call() {
  message_counts::open(world_rank());
  spent_requests.clear();
  wait_reports::open();
  ++watched_calls;  // No loop of polls carries over from the last case.
  watching = !journal::timing();
}

void end_call() {
  if (!watching) return;
  watching = false;
  for (auto const& operation : operations) {
    if (!operation->active || operation->orphan) continue;
    (complain("mpi_leak") << "the request of " << operation->origin
                          << " was still pending when your function returned. Give each request "
                             "a variable of its own, and complete it with MPI_Wait or MPI_Waitall.")
        .report_and_stop();
  }
  for (auto const& operation : std::vector(operations)) {
    current_origin = operation->origin;
    if (operation->active) wait_until([&] { return has_finished(*operation); }, {operation});
  }
  reap_orphans();
  wait_reports::close(message_counts::report(true));
  message_counts::write_counts();
  journal::count("message_rounds", 0);
}

void check_untouched(Operation const& operation) {
  for (std::size_t i = 0; i < operation.expected.size(); ++i) {
    auto const& buffer = operation.buffers[i];
    buffer.note_use(operation.origin);
    if (!operation.expected[i] || buffer.pack() == *operation.expected[i]) continue;
    (complain("mpi_buffer") << "the buffer of " << operation.origin
                            << " was changed or freed before " << current_origin
                            << " completed its request. Until then MPI may still be "
                            << (buffer.is_written() ? "writing" : "reading") << " it.")
        .report_and_stop();
  }
}

}  // namespace

Watch::Watch(char const* call) {
  if (!watching) return;
  pid_t other = 0;
  strict_ = thread_in_mpi.compare_exchange_strong(other, gettid());
  if (strict_) {
    current_origin = Origin::here(call);
    ++watched_calls;
  } else if (other != gettid()) {
    (complain("race") << Origin::here(call) << " was called while another thread was in MPI. "
                      << "Call MPI from one thread at a time, and never inside a kernel.")
        .report_and_stop();
  }
}

Watch::~Watch() {
  if (strict_) thread_in_mpi = 0;
}

Origin const& Watch::origin() { return current_origin; }

std::int64_t Watch::calls_so_far() { return watched_calls; }

bool Watch::is_on_this_thread() { return thread_in_mpi == gettid(); }

Complaint complain(char const* kind) {
  return Complaint(kind) << "On rank " << world_rank() << ", ";
}

void claim(std::vector<Buffer> const& buffers) {
  for (auto buffer = buffers.begin(); buffer != buffers.end(); ++buffer) {
    auto const conflicts = [&](Buffer const& other) { return buffer->conflicts_with(other); };
    if (std::any_of(buffers.begin(), buffer, conflicts)) {
      (complain("mpi_buffer") << current_origin << " would write over memory that it also sends "
                              << "or receives elsewhere. Use separate buffers, or else "
                              << "MPI_IN_PLACE or MPI_Sendrecv_replace.")
          .report_and_stop();
    }
    for (auto const& operation : operations) {
      auto const& held = operation->buffers;
      if (!operation->active || operation->orphan ||
          std::none_of(held.begin(), held.end(), conflicts)) {
        continue;
      }
      (complain("mpi_buffer") << current_origin << " was given memory that the request of "
                              << operation->origin << " still owns. Wait for that request first, "
                              << "or give each message a buffer of its own.")
          .report_and_stop();
    }
    buffer->note_use(current_origin);
  }
}

void lend_buffers(Operation& operation) {
  operation.expected.clear();
  for (auto const& buffer : operation.buffers) {
    auto& expected = operation.expected.emplace_back();
    if (buffer.is_written() && !operation.parcel) continue;
    expected = buffer.pack();
    // A short message leaves the rest of its buffer as it was, so a receive's parcel starts as a
    // copy too. A persistent request has the parcel's address, which must not change.
    if (operation.parcel) std::copy(expected->begin(), expected->end(), operation.parcel->begin());
    if (!buffer.is_written()) continue;
    std::fill(expected->begin(), expected->end(), poison);
    buffer.unpack(*expected);
    buffer.note_loan(operation.origin);
  }
}

void track(Handle const& operation) {
  operation->active = !operation->persistent;
  std::lock_guard const lock(list_of_operations);
  operations.push_back(operation);
}

Handle find_operation(MPI_Request request) {
  auto const found = std::find_if(operations.begin(), operations.end(), [&](auto const& operation) {
    return operation->request == request && !operation->orphan;
  });
  return found == operations.end() ? nullptr : *found;
}

void check_usable(MPI_Request request) {
  if (request == MPI_Request{}) {
    (complain("mpi_leak") << current_origin << " was given a request that no call has started. "
                          << "Count only those in use, or set the others to MPI_REQUEST_NULL.")
        .report_and_stop();
  }
  auto const spent = spent_requests.find(request);
  if (spent == spent_requests.end() || find_operation(request)) return;
  (complain("mpi_leak") << current_origin << " was given a copy of the request of " << spent->second
                        << ", which is already completed or freed. Keep each request in one place.")
      .report_and_stop();
}

bool has_finished(Operation& operation) {
  if (!operation.active) return true;
  if (operation.agreement && !has_finished(*operation.agreement)) return false;
  if (operation.finished) return true;
  int done = 0;
  MPI_Status status{};
  PMPI_Request_get_status(operation.request, &done, &status);
  if (done != 0) mark_finished(operation, status);
  return operation.finished;
}

void complete(Operation& operation, MPI_Status const& status) {
  if (!operation.active) return;
  mark_finished(operation, status);
  operation.active = false;
  operation.status = status;
  if (!operation.orphan) check_untouched(operation);
  if (operation.role != Role::receive) return;
  if (operation.parcel) operation.buffers.front().unpack(*operation.parcel);
  int bytes = 0;
  PMPI_Get_count(&status, MPI_BYTE, &bytes);
  if (auto const channel = channel_taken(operation, status))
    message_counts::deliver(*channel, bytes);
}

void forget(Handle const& operation) {
  // A request of another kind may share its value with one that no wrapper has seen.
  if (operation->role != Role::collective && !operation->local &&
      operation->request != MPI_REQUEST_NULL) {
    spent_requests.insert_or_assign(operation->request, operation->origin);
  }
  std::lock_guard const lock(list_of_operations);
  std::erase(operations, operation);
}

bool catch_up() {
  bool any_finished = false;
  for (auto const& operation : operations) {
    bool const was_finished = operation->finished;
    has_finished(*operation);
    any_finished = any_finished || operation->finished != was_finished;
  }
  return any_finished;
}

void report_wait(std::vector<Handle> const& awaited) {
  if (auto const report = report_of_wait(awaited)) wait_reports::answer(*report);
}

void wait_until(std::function<bool()> const& ready, std::vector<Handle> const& awaited) {
  ++waits;
  auto next_report = std::chrono::steady_clock::now() + patience;
  for (int polls = 0; !ready(); ++polls) {
    nap(polls);
    if (std::chrono::steady_clock::now() < next_report) continue;
    next_report = std::chrono::steady_clock::now() + patience;
    catch_up();
    if (ready()) break;
    report_wait(awaited);
  }
  reap_orphans();
}

void finish(std::vector<Handle> const& started) {
  wait_until(
      [&] {
        return std::all_of(started.begin(), started.end(),
                           [](Handle const& operation) { return has_finished(*operation); });
      },
      started);
  for (auto const& operation : started) {
    complete_now(operation);
  }
}

void start_monitor(MPI_Comm own_communicator) {
  wait_reports::start(own_communicator);
  journal::attach({begin_call, end_call});
}

// There are more ranks than cores, so one that waits must leave its core to one that works.
void nap(int polls_so_far) {
  constexpr int eager_polls = 8;
  constexpr int longest_microseconds = 2000;
  if (polls_so_far < eager_polls) return;
  usleep(std::min(polls_so_far, longest_microseconds / 10) * 10);
}

InFlight in_flight() {
  std::lock_guard const lock(list_of_operations);
  InFlight counts{.waits = waits};
  for (auto const& operation : operations) {
    if (!operation->active || operation->orphan) continue;
    ++(operation->role == Role::send      ? counts.sends
       : operation->role == Role::receive ? counts.receives
                                          : counts.collectives);
  }
  return counts;
}

}  // namespace lockstep::strict_mpi
