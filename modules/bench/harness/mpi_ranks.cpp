#include <mpi.h>

#include "harness/ranks.hpp"

namespace lockstep::bench::ranks {
namespace {

double combined(double value, MPI_Op operation) {
  MPI_Allreduce(MPI_IN_PLACE, &value, 1, MPI_DOUBLE, operation, MPI_COMM_WORLD);
  return value;
}

int size_of(MPI_Comm comm) {
  int size = 0;
  MPI_Comm_size(comm, &size);
  return size;
}

}  // namespace

void start(int& argc, char**& argv) {
  int provided = 0;
  MPI_Init_thread(&argc, &argv, MPI_THREAD_SERIALIZED, &provided);
}

void stop() { MPI_Finalize(); }

bool is_first() {
  int rank = 0;
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);
  return rank == 0;
}

int count() { return size_of(MPI_COMM_WORLD); }

int count_on_this_host() {
  MPI_Comm host = MPI_COMM_NULL;
  MPI_Comm_split_type(MPI_COMM_WORLD, MPI_COMM_TYPE_SHARED, 0, MPI_INFO_NULL, &host);
  int const size = size_of(host);
  MPI_Comm_free(&host);
  return size;
}

void barrier() { MPI_Barrier(MPI_COMM_WORLD); }
double largest(double value) { return combined(value, MPI_MAX); }
double sum(double value) { return combined(value, MPI_SUM); }

}  // namespace lockstep::bench::ranks
