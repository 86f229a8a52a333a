// allreduce: recursive doubling saves latencies, and the ring saves bytes.
#include "allreduce.hpp"

#include <bit>
#include <vector>

namespace {

// Either end may be MPI_PROC_NULL, which makes that half of the exchange do nothing.
void exchange(MPI_Comm comm, std::span<double const> out, int to, std::span<double> in, int from) {
  MPI_Sendrecv(out.data(), static_cast<int>(out.size()), MPI_DOUBLE, to, 0,  //
               in.data(), static_cast<int>(in.size()), MPI_DOUBLE, from, 0, comm,
               MPI_STATUS_IGNORE);
}

void exchange_and_add(MPI_Comm comm, std::span<double const> out, int to, std::span<double> sum,
                      int from) {
  std::vector<double> incoming(sum.size());
  exchange(comm, out, to, incoming, from);
  for (std::size_t i = 0; i < sum.size(); ++i) {
    sum[i] += incoming[i];
  }
}

}  // namespace

void lab::allreduce_short(MPI_Comm comm, std::span<double> values) {
  int rank = 0;
  int size = 0;
  MPI_Comm_rank(comm, &rank);
  MPI_Comm_size(comm, &size);

  // Doubling needs a power of two. Each rank past it gives its values to one below it.
  auto const power_of_two = static_cast<int>(std::bit_floor(static_cast<unsigned>(size)));
  if (rank >= power_of_two) {
    exchange(comm, values, rank - power_of_two, {}, MPI_PROC_NULL);
    exchange(comm, {}, MPI_PROC_NULL, values, rank - power_of_two);
    return;
  }
  int const extra = rank + power_of_two;
  if (extra < size) exchange_and_add(comm, {}, MPI_PROC_NULL, values, extra);

  for (int bit = 1; bit < power_of_two; bit *= 2) {
    exchange_and_add(comm, values, rank ^ bit, values, rank ^ bit);
  }

  if (extra < size) exchange(comm, values, extra, {}, MPI_PROC_NULL);
}

void lab::allreduce_long(MPI_Comm comm, std::span<double> values) {
  int rank = 0;
  int size = 0;
  MPI_Comm_rank(comm, &rank);
  MPI_Comm_size(comm, &size);
  int const next = (rank + 1) % size;
  int const previous = (rank + size - 1) % size;

  auto const start = [&](int number) { return values.size() * number / size; };
  auto const piece = [&](int unwrapped) {
    int const number = (unwrapped + size) % size;
    return values.subspan(start(number), start(number + 1) - start(number));
  };

  // Each piece gains one rank's values a step. This rank ends with the whole sum of piece rank + 1.
  for (int step = 0; step < size - 1; ++step) {
    exchange_and_add(comm, piece(rank - step), next, piece(rank - step - 1), previous);
  }
  // The finished pieces go round once more.
  for (int step = 0; step < size - 1; ++step) {
    exchange(comm, piece(rank + 1 - step), next, piece(rank - step), previous);
  }
}
