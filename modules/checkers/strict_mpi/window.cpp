#include "strict_mpi/window.hpp"

#include <algorithm>
#include <map>
#include <numeric>

#include "strict_mpi/collective_check.hpp"
#include "strict_mpi/datatype.hpp"
#include "strict_mpi/leaks.hpp"
#include "strict_mpi/message_counts.hpp"

namespace lockstep::strict_mpi {
namespace {

std::map<MPI_Win, Window> windows;

bool includes(int wanted, int rank) { return wanted == Window::every_rank || wanted == rank; }

}  // namespace

int Window::create(MPI_Comm comm, Memory memory, MPI_Win* handle,
                   std::function<int()> const& make) {
  auto const salt = check_window_call(comm);
  auto const result = make();
  auto& window = windows[*handle] = {};
  PMPI_Comm_dup(comm, &window.comm_);
  distinguish(window.comm_, salt);
  auto const communicator = communicator_of(window.comm_);
  window.rank_ = communicator->rank;
  window.memory_.resize(communicator->size());
  window.not_counted_at_target_.resize(communicator->size());
  PMPI_Allgather(&memory, sizeof(Memory), MPI_BYTE, window.memory_.data(), sizeof(Memory), MPI_BYTE,
                 window.comm_);
  int found = 0;
  PMPI_Win_get_attr(*handle, MPI_WIN_BASE, static_cast<void*>(&window.base_), &found);
  leaks::made_window(*handle);
  return result;
}

void Window::release(MPI_Win handle) {
  auto* const window = find(handle);
  if (window == nullptr) return;
  window->check_complete();
  check_window_call(window->comm_);
  window->count_at_targets();
  PMPI_Comm_free(&window->comm_);
  leaks::freed_window(handle);
  windows.erase(handle);
}

Window* Window::find(MPI_Win handle) {
  auto const found = windows.find(handle);
  return found == windows.end() ? nullptr : &found->second;
}

void Window::check_all_complete() {
  for (auto const& [handle, window] : windows) {
    window.check_complete();
  }
}

void Window::check_complete() const {
  if (transfers_.empty()) return;
  (finding_on_rank("mpi_leak")
   << transfers_.front().operation->site
   << " was never completed. End its epoch with MPI_Win_fence, MPI_Win_unlock or "
      "MPI_Win_complete.")
      .report_and_stop();
}

void Window::start(Target const& target, Access direction, std::size_t bytes) {
  communicator_of(comm_)->channel_to(target.rank, 0);  // Refuses a target that is no rank.
  if (!in_fence_epoch && !accessible.contains(target.rank) && !accessible.contains(every_rank)) {
    (finding_on_rank("mpi_mismatch")
     << CheckedCall::site() << " uses the window of rank " << target.rank
     << " outside an epoch. Open one first with MPI_Win_fence, MPI_Win_lock or "
        "MPI_Win_start.")
        .report_and_stop();
  }
  if (bytes == 0) return;
  auto const [size, unit] = memory_[target.rank];
  auto const ranges = ranges_of(target.count, target.type);
  if (size != dynamic.bytes && !ranges.empty()) {
    auto const first = target.offset * unit + ranges.front().first;
    auto const last = target.offset * unit + ranges.back().last;
    if (first < 0 || last > size) {
      (finding_on_rank("out_of_bounds")
       << CheckedCall::site() << " uses bytes " << first << " to " << last - 1 << " of rank "
       << target.rank << "'s window, which has " << size
       << " bytes. A window's size is in bytes, and an offset is in displacement units.")
          .report_and_stop();
    }
  }
  if (target.rank == rank_) return;
  auto& totals = not_counted_at_target_[target.rank];
  if (direction != Access::read) {
    message_counts::move_in(bytes);
    totals.in += {1, bytes};
  }
  if (direction != Access::write) {
    message_counts::move_out(bytes);
    totals.out += {1, bytes};
  }
}

void Window::record_access(Target const& target, WindowAccess::Kind kind) {
  auto const start = target.offset * memory_[target.rank].unit;
  for (auto const& [first, last] : ranges_of(target.count, target.type)) {
    accesses_.push_back(
        {kind, rank_, target.rank, start + first, start + last, CheckedCall::site()});
  }
}

void Window::hold(int target, Buffer const& buffer, std::function<void()> issue) {
  check_buffers({buffer});
  auto const operation = std::make_shared<Operation>(
      Operation{.role = Role::collective, .buffers = {buffer}, .local = true});
  if (buffer.is_written()) operation->staging.emplace(buffer.bytes());  // So that it is poisoned.
  guard_buffers(*operation);
  track(operation);
  transfers_.push_back({target, operation, std::move(issue)});
}

void Window::issue_transfers(int target) {
  count_wait();
  auto const is_due = [&](Transfer const& transfer) { return includes(target, transfer.target); };
  // Every buffer is examined before MPI can write any of them.
  for (auto const& transfer : transfers_) {
    if (!is_due(transfer)) continue;
    strict_mpi::complete(*transfer.operation, {});
    forget(transfer.operation);
  }
  for (auto const& transfer : transfers_) {
    if (is_due(transfer) && transfer.issue) transfer.issue();
  }
  std::erase_if(transfers_, is_due);
}

void Window::complete(int target) {
  if (auto const finding = find_conflict(accesses_)) finding->report_and_stop();
  std::erase_if(accesses_, [&](auto const& access) { return includes(target, access.target); });
  issue_transfers(target);
}

void Window::fence() {
  check_window_call(comm_);
  auto accesses = accesses_of_all_ranks();
  accesses_.clear();
  std::erase_if(accesses, [&](auto const& access) { return access.target != rank_; });
  if (auto const finding = find_conflict(accesses)) finding->report_and_stop();
  count_at_targets();
  issue_transfers(every_rank);
  for (auto const& access : accesses) {
    if (!access.writes()) continue;
    Buffer(base_, static_cast<int>(access.last - access.first), MPI_BYTE, Access::write,
           access.first)
        .note_use(CheckedCall::site());
  }
}

std::vector<WindowAccess> Window::accesses_of_all_ranks() const {
  auto const own = static_cast<int>(accesses_.size() * sizeof(WindowAccess));
  std::vector<int> bytes(memory_.size());
  PMPI_Allgather(&own, 1, MPI_INT, bytes.data(), 1, MPI_INT, comm_);
  std::vector<int> offsets(bytes.size() + 1);
  std::partial_sum(bytes.begin(), bytes.end(), offsets.begin() + 1);
  std::vector<WindowAccess> all(offsets.back() / sizeof(WindowAccess));
  PMPI_Allgatherv(accesses_.data(), own, MPI_BYTE, all.data(), bytes.data(), offsets.data(),
                  MPI_BYTE, comm_);
  return all;
}

void Window::count_at_targets() {
  std::vector<Totals> from_others(memory_.size());
  PMPI_Alltoall(not_counted_at_target_.data(), sizeof(Totals), MPI_BYTE, from_others.data(),
                sizeof(Totals), MPI_BYTE, comm_);
  not_counted_at_target_.assign(memory_.size(), {});
  for (auto const& theirs : from_others) {
    message_counts::move(theirs.in, theirs.out);
  }
}

}  // namespace lockstep::strict_mpi
