// The core of strict MPI. Every blocking call becomes a request and a wait of our own, so that a
// rank which waits can still tell rank 0 what it is waiting for.
#pragma once

#include <mpi.h>

#include <chrono>
#include <functional>
#include <memory>
#include <optional>
#include <vector>

#include "strict_mpi/buffer.hpp"
#include "strict_mpi/communicator.hpp"
#include "strict_mpi/rank_report.hpp"

namespace lockstep::strict_mpi {

// A wait shorter than this is not worth a report. No verdict depends on it.
constexpr std::chrono::milliseconds report_interval{10};

// Each wrapper starts with one. It is false where the call should go straight to MPI: outside the
// student's function, in a timed call, and inside another wrapper.
class CheckedCall {
 public:
  explicit CheckedCall(char const* call);
  CheckedCall(CheckedCall const&) = delete;
  CheckedCall& operator=(CheckedCall const&) = delete;
  ~CheckedCall();

  explicit operator bool() const { return strict_; }
  static CallSite const& site();
  static std::int64_t calls_so_far();
  static bool is_on_this_thread();

 private:
  bool strict_ = false;
};

// Begins "On rank 2, ".
Finding finding_on_rank(char const* kind);

struct Operation {
  Role role = Role::send;
  std::shared_ptr<Communicator> communicator{};
  Channel channel{};
  std::int64_t number = 0;
  CallSite site = CheckedCall::site();
  MPI_Request request = MPI_REQUEST_NULL;

  // MPI owns these until the request is completed. `expected` is what each must still hold then,
  // where we can know. A message itself travels from or to `staging`, so that it reaches the
  // student's buffer no sooner than the standard promises.
  std::vector<Buffer> buffers{};
  std::vector<std::optional<std::vector<char>>> expected{};
  std::optional<std::vector<char>> staging{};

  std::int64_t order = 0;  // A receive's place among the operations that this rank has started.
  bool awaits_choice = false;
  bool persistent = false;
  bool local = false;     // It finishes whatever the other ranks do.
  bool detached = false;  // Nobody holds its request, so the monitor completes it.
  bool active = false;
  bool finished = false;
  bool tested = false;
  MPI_Status status{};

  std::shared_ptr<Operation> check{};  // A collective's check, which must finish too.
  std::function<void()> on_finish{};
};
using Handle = std::shared_ptr<Operation>;

// Checks buffers that MPI is about to use, against each other and those of pending requests.
void check_buffers(std::vector<Buffer> const& buffers);

void guard_buffers(Operation& operation);  // Before a call that returns while MPI still owns them.
void track(Handle const& operation);       // Once it has its request.
Handle find_operation(MPI_Request request);
void check_usable(MPI_Request request);  // That a call has set it, and none has used it up.
void check_not_null(MPI_Request const* request);
bool has_finished(Operation& operation);

// The student's code has learned that the operation is over. `forget` also drops its request.
void complete(Operation& operation, MPI_Status const& status);
void forget(Handle const& operation);

// Returns once `ready`, or ends the process if that can never be. An empty `awaited` says that
// the wait depends on something untracked, and so proves nothing.
void wait_until(std::function<bool()> const& ready, std::vector<Handle> const& awaited);

void count_wait();  // For a call that blocks without wait_until.

// The two steps of a long wait. The first says whether any operation has newly finished.
bool update_operations();
void report_wait(std::vector<Handle> const& awaited);

// Waits for operations that a blocking call started for itself.
void finish(std::vector<Handle> const& operations);

// For the program that starts MPI.
void start_monitor(MPI_Comm control);
void back_off(int polls_so_far);

}  // namespace lockstep::strict_mpi
