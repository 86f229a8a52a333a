// The heart of strict MPI. Every blocking call becomes a request and a wait of our own, so that a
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
constexpr std::chrono::milliseconds patience{50};

// Each wrapper starts with one. It is false where the call should go straight to MPI: outside the
// student's function, in a timed call, and inside another wrapper.
class Watch {
 public:
  explicit Watch(char const* call);
  Watch(Watch const&) = delete;
  Watch& operator=(Watch const&) = delete;
  ~Watch();

  explicit operator bool() const { return strict_; }
  static Origin const& origin();
  static std::int64_t calls_so_far();
  static bool is_on_this_thread();

 private:
  bool strict_ = false;
};

// Begins "On rank 2, ".
Complaint complain(char const* kind);

struct Operation {
  Role role = Role::send;
  std::shared_ptr<Communicator> communicator{};
  Channel channel{};
  std::int64_t number = 0;
  Origin origin = Watch::origin();
  MPI_Request request = MPI_REQUEST_NULL;

  // MPI owns these until the request is completed. `expected` is what each must still hold then,
  // where we can know. A message itself travels from or to `parcel`, so that it reaches the
  // student's buffer no sooner than the standard promises.
  std::vector<Buffer> buffers{};
  std::vector<std::optional<std::vector<char>>> expected{};
  std::optional<std::vector<char>> parcel{};

  bool persistent = false;
  bool local = false;   // It finishes whatever the other ranks do.
  bool orphan = false;  // Nobody holds its request, so the monitor completes it.
  bool active = false;
  bool finished = false;
  bool tested = false;
  MPI_Status status{};

  std::shared_ptr<Operation> agreement{};  // A collective's check, which must finish too.
  std::function<void()> on_finish{};
};
using Handle = std::shared_ptr<Operation>;

// Checks buffers that MPI is about to use, against each other and those of pending requests.
void claim(std::vector<Buffer> const& buffers);

void lend_buffers(Operation& operation);  // Before a call that returns while MPI still owns them.
void track(Handle const& operation);      // Once it has its request.
Handle find_operation(MPI_Request request);
void check_usable(MPI_Request request);  // That a call has set it, and none has used it up.
bool has_finished(Operation& operation);

// The student's code has learnt that the operation is over. `forget` also drops its request.
void complete(Operation& operation, MPI_Status const& status);
void forget(Handle const& operation);

// Returns once `ready`, or ends the process if that can never be. An empty `awaited` says that
// the wait depends on something untracked, and so proves nothing.
void wait_until(std::function<bool()> const& ready, std::vector<Handle> const& awaited);

// The two steps of a long wait. The first says whether any operation has newly finished.
bool catch_up();
void report_wait(std::vector<Handle> const& awaited);

// Waits for operations that a blocking call started for itself.
void finish(std::vector<Handle> const& operations);

// For the world.
void start_monitor(MPI_Comm control);
void nap(int polls_so_far);

}  // namespace lockstep::strict_mpi
