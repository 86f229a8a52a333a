// One-sided transfers are counted, on the rank that asks for them, and their buffers are shown to
// the model GPU. Their epochs are not checked.
#include "strict_mpi/message_counts.hpp"
#include "strict_mpi/monitor.hpp"

using namespace lockstep::strict_mpi;

namespace {

void note_transfer(char const* call, Access access, void const* data, int count, MPI_Datatype type,
                   int target) {
  Watch const watch(call);
  if (!watch || target == MPI_PROC_NULL) return;
  Buffer const buffer(data, count, type, access);
  claim({buffer});
  (buffer.is_written() ? message_counts::move_in : message_counts::move_out)(buffer.bytes());
}

}  // namespace

int MPI_Put(void const* data, int count, MPI_Datatype type, int target, MPI_Aint offset,
            int target_count, MPI_Datatype target_type, MPI_Win window) {
  note_transfer("MPI_Put", Access::read, data, count, type, target);
  return PMPI_Put(data, count, type, target, offset, target_count, target_type, window);
}

int MPI_Get(void* data, int count, MPI_Datatype type, int target, MPI_Aint offset, int target_count,
            MPI_Datatype target_type, MPI_Win window) {
  note_transfer("MPI_Get", Access::write, data, count, type, target);
  return PMPI_Get(data, count, type, target, offset, target_count, target_type, window);
}

int MPI_Accumulate(void const* data, int count, MPI_Datatype type, int target, MPI_Aint offset,
                   int target_count, MPI_Datatype target_type, MPI_Op op, MPI_Win window) {
  note_transfer("MPI_Accumulate", Access::read, data, count, type, target);
  return PMPI_Accumulate(data, count, type, target, offset, target_count, target_type, op, window);
}

// Other ranks may write anywhere in a window, unseen by this one.
int MPI_Win_create(void* data, MPI_Aint bytes, int unit, MPI_Info info, MPI_Comm comm,
                   MPI_Win* window) {
  if (Watch const watch("MPI_Win_create"); watch) {
    Buffer(data, static_cast<int>(bytes), MPI_BYTE, Access::write).note_use(Watch::origin());
  }
  return PMPI_Win_create(data, bytes, unit, info, comm, window);
}
