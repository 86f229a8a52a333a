// pingpong: time round trips of an empty message and of a long one, and fit a line through the two.
#include "pingpong.hpp"

#include <array>
#include <vector>

namespace {

// One end of the link. The end that `starts` sends first.
struct Endpoint {
  MPI_Comm comm;
  int partner;
  bool starts;

  void round_trip(std::vector<char>& message) const {
    int const bytes = static_cast<int>(message.size());
    if (starts) MPI_Send(message.data(), bytes, MPI_CHAR, partner, 0, comm);
    MPI_Recv(message.data(), bytes, MPI_CHAR, partner, 0, comm, MPI_STATUS_IGNORE);
    if (!starts) MPI_Send(message.data(), bytes, MPI_CHAR, partner, 0, comm);
  }

  double one_way_seconds(int bytes, int trips) const {
    std::vector<char> message(bytes);
    round_trip(message);  // Untimed: it sets up the connection, and waits for a late partner.
    double const start = MPI_Wtime();
    for (int trip = 0; trip < trips; ++trip) {
      round_trip(message);
    }
    return (MPI_Wtime() - start) / (2 * trips);
  }
};

}  // namespace

lab::Link lab::measure_link(MPI_Comm comm, int first, int second) {
  constexpr int long_message = 256 * 1024;
  int rank = 0;
  MPI_Comm_rank(comm, &rank);

  std::array<double, 2> seconds{};
  if (rank == first || rank == second) {
    Endpoint const endpoint{comm, rank == first ? second : first, rank == first};
    seconds = {endpoint.one_way_seconds(0, 20), endpoint.one_way_seconds(long_message, 5)};
  }
  MPI_Bcast(seconds.data(), 2, MPI_DOUBLE, first, comm);
  return {.latency = seconds[0], .bandwidth = long_message / (seconds[1] - seconds[0])};
}
