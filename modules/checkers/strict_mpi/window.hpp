// A window for one-sided communication: its open epochs, and this rank's unfinished transfers.
#pragma once

#include <mpi.h>

#include <functional>
#include <set>
#include <vector>

#include "strict_mpi/monitor.hpp"
#include "strict_mpi/traffic.hpp"
#include "strict_mpi/window_access.hpp"

namespace lockstep::strict_mpi {

// The part of another rank's window that a call names.
struct Target {
  int rank;
  MPI_Aint offset;  // In that rank's displacement units.
  int count;
  MPI_Datatype type;
};

class Window {
 public:
  static constexpr int every_rank = MPI_ANY_SOURCE;

  // One rank's part. A dynamic window has no size, and its offsets are addresses.
  struct Memory {
    MPI_Aint bytes;
    MPI_Aint unit;
  };
  static constexpr Memory dynamic{-1, 1};

  // These are collective. `make` calls the constructor of MPI.
  static int create(MPI_Comm comm, Memory memory, MPI_Win* handle,
                    std::function<int()> const& make);
  static void release(MPI_Win handle);

  // Null for a window that was made where calls are not checked.
  static Window* find(MPI_Win handle);

  // Reports a transfer that was started and never completed.
  static void check_all_complete();

  // Checks the epoch and the bounds of a transfer, and counts it.
  void start(Target const& target, Access direction, std::size_t bytes);
  void record_access(Target const& target, WindowAccess::Kind kind);

  // The buffer belongs to MPI until the transfer is completed. `issue`, if given, is called then.
  void hold(int target, Buffer const& buffer, std::function<void()> issue);

  // Call these just before MPI's own call that ends an epoch or flushes it.
  void complete(int target);
  void fence();

  bool in_fence_epoch = false;
  std::set<int> accessible;  // The targets of open lock and start epochs, or every_rank.

 private:
  struct Transfer {
    int target;
    Handle operation;
    std::function<void()> issue;
  };
  struct Totals {
    Traffic out;
    Traffic in;
  };

  void issue_transfers(int target);
  void check_complete() const;
  void count_at_targets();
  std::vector<WindowAccess> accesses_of_all_ranks() const;

  MPI_Comm comm_ = MPI_COMM_NULL;  // Our own, for the checks.
  int rank_ = 0;
  char* base_ = nullptr;
  std::vector<Memory> memory_;
  std::vector<Transfer> transfers_;
  std::vector<WindowAccess> accesses_;
  std::vector<Totals> not_counted_at_target_;
};

}  // namespace lockstep::strict_mpi
