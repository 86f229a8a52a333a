// One-sided calls. A put or a get is carried out only when its epoch ends or is flushed, as the
// standard allows, so code that uses the values any sooner fails on every run.
#include "strict_mpi/datatype.hpp"
#include "strict_mpi/window.hpp"

using namespace lockstep::strict_mpi;

namespace {

Window* window_of(CheckedCall const& checked, MPI_Win handle, int target = 0) {
  return checked && target != MPI_PROC_NULL ? Window::find(handle) : nullptr;
}

// The two sides of a transfer must match as a send and a receive do.
void check_sides(Buffer const& buffer, Target const& target) {
  auto const remote = bytes_of(target.count, target.type);
  auto const [sent, room] =
      buffer.is_written() ? std::pair(remote, buffer.bytes()) : std::pair(buffer.bytes(), remote);
  auto finding = finding_on_rank("mpi_mismatch") << CheckedCall::site();
  if (sent > room) {
    (finding << " moves " << std::to_string(sent) << " bytes into a place for "
             << std::to_string(room) << ". The two counts and types must agree.")
        .report_and_stop();
  }
  if (sent == 0) return;
  if (auto const types = first_difference(buffer.signature(), signature_of(target.type), sent)) {
    (finding << " names " << types->first.name() << " on this rank and " << types->second.name()
             << " on the target. The two datatypes must agree.")
        .report_and_stop();
  }
}

void start_transfer(Window& window, Buffer const& buffer, Target const& target) {
  check_sides(buffer, target);
  window.start(target, buffer.is_written() ? Access::write : Access::read, buffer.bytes());
}

// False if the caller should simply pass the transfer on to MPI.
bool hold_transfer(Window& window, Buffer const& buffer, Target const& target,
                   WindowAccess::Kind kind, std::function<void()> issue) {
  start_transfer(window, buffer, target);
  if (buffer.bytes() == 0) return false;
  if (buffer.bytes() == bytes_of(target.count, target.type)) window.record_access(target, kind);
  window.hold(target.rank, buffer, std::move(issue));
  return true;
}

// For the calls that return a request, which MPI alone completes.
void note_request(char const* call, MPI_Win handle, void const* data, int count, MPI_Datatype type,
                  Access access, Target const& target) {
  CheckedCall const checked(call);
  auto* const window = window_of(checked, handle, target.rank);
  if (window == nullptr) return;
  Buffer const buffer(data, count, type, access);
  start_transfer(*window, buffer, target);
  buffer.note_use(CheckedCall::site());
}

// For the atomic calls that return the target's old values.
void note_fetch(char const* call, MPI_Win handle, void* result, int count, MPI_Datatype type,
                Target const& target, bool writes, bool has_request = false) {
  CheckedCall const checked(call);
  auto* const window = window_of(checked, handle, target.rank);
  if (window == nullptr) return;
  Buffer const buffer(result, count, type, Access::write);
  check_sides(buffer, target);
  window->start(target, writes ? Access::update : Access::write, buffer.bytes());
  buffer.note_use(CheckedCall::site());
  if (has_request) return;
  window->record_access(target, writes ? WindowAccess::accumulate : WindowAccess::atomic_get);
}

template <class Function>
int defer(Function function, CheckedCall const& checked, auto* data, int count, MPI_Datatype type,
          Access access, Target const& target, MPI_Win handle) {
  if (auto* const window = window_of(checked, handle, target.rank)) {
    auto const issue = [=, own = keep(type), remote = keep(target.type)] {
      function(data, count, *own, target.rank, target.offset, target.count, *remote, handle);
    };
    auto const kind = access == Access::write ? WindowAccess::get : WindowAccess::put;
    if (hold_transfer(*window, {data, count, type, access}, target, kind, issue)) {
      return MPI_SUCCESS;
    }
  }
  return function(data, count, type, target.rank, target.offset, target.count, target.type, handle);
}

int create(CheckedCall const& checked, MPI_Comm comm, Window::Memory memory, MPI_Win* handle,
           std::function<int()> const& make) {
  return checked ? Window::create(comm, memory, handle, make) : make();
}

void open_epoch(CheckedCall const& checked, MPI_Win handle, int target) {
  if (auto* const window = window_of(checked, handle, target)) window->accessible.insert(target);
}

void flush(CheckedCall const& checked, MPI_Win handle, int target) {
  if (auto* const window = window_of(checked, handle, target)) window->complete(target);
}

void close_epoch(CheckedCall const& checked, MPI_Win handle, int target) {
  auto* const window = window_of(checked, handle, target);
  if (window == nullptr) return;
  if (window->accessible.erase(target) == 0) {
    (finding_on_rank("mpi_mismatch") << CheckedCall::site() << " ends an epoch that is not open.")
        .report_and_stop();
  }
  window->complete(target);
}

}  // namespace

#define LOCKSTEP_TARGET int rank, MPI_Aint offset, int target_count, MPI_Datatype target_type
#define LOCKSTEP_TARGET_ARGS rank, offset, target_count, target_type

int MPI_Put(void const* data, int count, MPI_Datatype type, LOCKSTEP_TARGET, MPI_Win window) {
  CheckedCall const checked("MPI_Put");
  return defer(PMPI_Put, checked, data, count, type, Access::read, {LOCKSTEP_TARGET_ARGS}, window);
}

int MPI_Get(void* data, int count, MPI_Datatype type, LOCKSTEP_TARGET, MPI_Win window) {
  CheckedCall const checked("MPI_Get");
  return defer(PMPI_Get, checked, data, count, type, Access::write, {LOCKSTEP_TARGET_ARGS}, window);
}

// MPI keeps atomic calls in order, so none of them is delayed.
int MPI_Accumulate(void const* data, int count, MPI_Datatype type, LOCKSTEP_TARGET, MPI_Op op,
                   MPI_Win window) {
  CheckedCall const checked("MPI_Accumulate");
  if (auto* const known = window_of(checked, window, rank)) {
    hold_transfer(*known, {data, count, type, Access::read}, {LOCKSTEP_TARGET_ARGS},
                  WindowAccess::accumulate, {});
  }
  return PMPI_Accumulate(data, count, type, LOCKSTEP_TARGET_ARGS, op, window);
}

int MPI_Get_accumulate(void const* data, int count, MPI_Datatype type, void* result,
                       int result_count, MPI_Datatype result_type, LOCKSTEP_TARGET, MPI_Op op,
                       MPI_Win window) {
  note_fetch("MPI_Get_accumulate", window, result, result_count, result_type,
             {LOCKSTEP_TARGET_ARGS}, op != MPI_NO_OP);
  return PMPI_Get_accumulate(data, count, type, result, result_count, result_type,
                             LOCKSTEP_TARGET_ARGS, op, window);
}

int MPI_Fetch_and_op(void const* data, void* result, MPI_Datatype type, int rank, MPI_Aint offset,
                     MPI_Op op, MPI_Win window) {
  note_fetch("MPI_Fetch_and_op", window, result, 1, type, {rank, offset, 1, type}, op != MPI_NO_OP);
  return PMPI_Fetch_and_op(data, result, type, rank, offset, op, window);
}

int MPI_Compare_and_swap(void const* data, void const* expected, void* result, MPI_Datatype type,
                         int rank, MPI_Aint offset, MPI_Win window) {
  note_fetch("MPI_Compare_and_swap", window, result, 1, type, {rank, offset, 1, type}, true);
  return PMPI_Compare_and_swap(data, expected, result, type, rank, offset, window);
}

int MPI_Rput(void const* data, int count, MPI_Datatype type, LOCKSTEP_TARGET, MPI_Win window,
             MPI_Request* request) {
  note_request("MPI_Rput", window, data, count, type, Access::read, {LOCKSTEP_TARGET_ARGS});
  return PMPI_Rput(data, count, type, LOCKSTEP_TARGET_ARGS, window, request);
}

int MPI_Rget(void* data, int count, MPI_Datatype type, LOCKSTEP_TARGET, MPI_Win window,
             MPI_Request* request) {
  note_request("MPI_Rget", window, data, count, type, Access::write, {LOCKSTEP_TARGET_ARGS});
  return PMPI_Rget(data, count, type, LOCKSTEP_TARGET_ARGS, window, request);
}

int MPI_Raccumulate(void const* data, int count, MPI_Datatype type, LOCKSTEP_TARGET, MPI_Op op,
                    MPI_Win window, MPI_Request* request) {
  note_request("MPI_Raccumulate", window, data, count, type, Access::read, {LOCKSTEP_TARGET_ARGS});
  return PMPI_Raccumulate(data, count, type, LOCKSTEP_TARGET_ARGS, op, window, request);
}

int MPI_Rget_accumulate(void const* data, int count, MPI_Datatype type, void* result,
                        int result_count, MPI_Datatype result_type, LOCKSTEP_TARGET, MPI_Op op,
                        MPI_Win window, MPI_Request* request) {
  note_fetch("MPI_Rget_accumulate", window, result, result_count, result_type,
             {LOCKSTEP_TARGET_ARGS}, op != MPI_NO_OP, true);
  return PMPI_Rget_accumulate(data, count, type, result, result_count, result_type,
                              LOCKSTEP_TARGET_ARGS, op, window, request);
}

int MPI_Win_create(void* data, MPI_Aint bytes, int unit, MPI_Info info, MPI_Comm comm,
                   MPI_Win* window) {
  CheckedCall const checked("MPI_Win_create");
  if (checked) {
    // Other ranks may write anywhere in a window, unseen by this one.
    Buffer const memory(data, static_cast<int>(bytes), MPI_BYTE, Access::write);
    memory.note_use(CheckedCall::site());
    if (bytes > 0) note_possible_write(data);
  }
  return create(checked, comm, {bytes, unit}, window,
                [&] { return PMPI_Win_create(data, bytes, unit, info, comm, window); });
}

int MPI_Win_allocate(MPI_Aint bytes, int unit, MPI_Info info, MPI_Comm comm, void* base,
                     MPI_Win* window) {
  CheckedCall const checked("MPI_Win_allocate");
  return create(checked, comm, {bytes, unit}, window,
                [&] { return PMPI_Win_allocate(bytes, unit, info, comm, base, window); });
}

int MPI_Win_allocate_shared(MPI_Aint bytes, int unit, MPI_Info info, MPI_Comm comm, void* base,
                            MPI_Win* window) {
  CheckedCall const checked("MPI_Win_allocate_shared");
  return create(checked, comm, {bytes, unit}, window,
                [&] { return PMPI_Win_allocate_shared(bytes, unit, info, comm, base, window); });
}

int MPI_Win_create_dynamic(MPI_Info info, MPI_Comm comm, MPI_Win* window) {
  CheckedCall const checked("MPI_Win_create_dynamic");
  return create(checked, comm, Window::dynamic, window,
                [&] { return PMPI_Win_create_dynamic(info, comm, window); });
}

int MPI_Win_free(MPI_Win* window) {
  CheckedCall const checked("MPI_Win_free");
  if (checked && window != nullptr) Window::release(*window);
  return PMPI_Win_free(window);
}

int MPI_Win_fence(int assertions, MPI_Win window) {
  CheckedCall const checked("MPI_Win_fence");
  if (auto* const known = window_of(checked, window)) {
    known->fence();
    known->in_fence_epoch = (assertions & MPI_MODE_NOSUCCEED) == 0;
  }
  return PMPI_Win_fence(assertions, window);
}

int MPI_Win_lock(int kind, int rank, int assertions, MPI_Win window) {
  CheckedCall const checked("MPI_Win_lock");
  open_epoch(checked, window, rank);
  return PMPI_Win_lock(kind, rank, assertions, window);
}

int MPI_Win_lock_all(int assertions, MPI_Win window) {
  CheckedCall const checked("MPI_Win_lock_all");
  open_epoch(checked, window, Window::every_rank);
  return PMPI_Win_lock_all(assertions, window);
}

int MPI_Win_start(MPI_Group group, int assertions, MPI_Win window) {
  CheckedCall const checked("MPI_Win_start");
  open_epoch(checked, window, Window::every_rank);
  return PMPI_Win_start(group, assertions, window);
}

#define LOCKSTEP_FOR_ONE_RANK(Name, action)  \
  int MPI_##Name(int rank, MPI_Win window) { \
    CheckedCall const checked("MPI_" #Name); \
    action(checked, window, rank);           \
    return PMPI_##Name(rank, window);        \
  }

#define LOCKSTEP_FOR_EVERY_RANK(Name, action)    \
  int MPI_##Name(MPI_Win window) {               \
    CheckedCall const checked("MPI_" #Name);     \
    action(checked, window, Window::every_rank); \
    return PMPI_##Name(window);                  \
  }

LOCKSTEP_FOR_ONE_RANK(Win_unlock, close_epoch)
LOCKSTEP_FOR_ONE_RANK(Win_flush, flush)
LOCKSTEP_FOR_ONE_RANK(Win_flush_local, flush)
LOCKSTEP_FOR_EVERY_RANK(Win_unlock_all, close_epoch)
LOCKSTEP_FOR_EVERY_RANK(Win_complete, close_epoch)
LOCKSTEP_FOR_EVERY_RANK(Win_flush_all, flush)
LOCKSTEP_FOR_EVERY_RANK(Win_flush_local_all, flush)
