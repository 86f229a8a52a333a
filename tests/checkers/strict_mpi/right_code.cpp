// Right code in many styles, none of which may cause a finding or get a wrong result.
#include <unistd.h>

#include <array>
#include <thread>
#include <vector>

#include "scenarios.hpp"

namespace scenarios {
namespace {

using Three = std::array<int, size>;
using Requests = std::array<MPI_Request, 2>;
constexpr Three ones{1, 1, 1};
constexpr Three places{0, 1, 2};

// Far longer than strict MPI waits before it looks for a deadlock.
void delay() { usleep(150'000); }

void slow_ranks(Ring ring) {
  int token = 0;
  if (ring.rank > 0) MPI_Recv(&token, 1, MPI_INT, ring.previous, 0, MPI_COMM_WORLD, nullptr);
  delay();
  MPI_Send(&++token, 1, MPI_INT, ring.next, 0, MPI_COMM_WORLD);
  if (ring.rank == 0) MPI_Recv(&token, 1, MPI_INT, ring.previous, 0, MPI_COMM_WORLD, nullptr);
  require(token == (ring.rank == 0 ? size : ring.rank + 1));
}

// Two ranks poll hard for longer than a deadlock may last. Rank 0 polls too, between pieces of
// work.
void polls_for_a_slow_rank(Ring ring) {
  int token = 0;
  int done = 0;
  if (ring.rank == 0) {
    for (int piece = 0; piece < 35; ++piece) {
      usleep(100'000);
      MPI_Iprobe(MPI_ANY_SOURCE, 0, MPI_COMM_WORLD, &done, MPI_STATUS_IGNORE);
    }
    token = 7;
  }
  MPI_Request request{};
  MPI_Ibcast(&token, 1, MPI_INT, 0, MPI_COMM_WORLD, &request);
  while (done == 0) {
    MPI_Test(&request, &done, MPI_STATUS_IGNORE);
  }
  require(token == 7);
}

void long_messages(Ring ring) {
  std::vector<int> values(500'000, ring.rank);
  MPI_Sendrecv_replace(values.data(), 500'000, MPI_INT, ring.next, 0, ring.previous, 0,
                       MPI_COMM_WORLD, MPI_STATUS_IGNORE);
  require(values.back() == ring.previous);
}

void short_message_in_a_long_buffer(Ring ring) {
  Three in{-1, -2, -3};
  MPI_Request request{};
  MPI_Status status{};
  MPI_Irecv(in.data(), 3, MPI_INT, MPI_ANY_SOURCE, MPI_ANY_TAG, MPI_COMM_WORLD, &request);
  MPI_Rsend(&ring.rank, 1, MPI_INT, MPI_PROC_NULL, 9, MPI_COMM_WORLD);
  MPI_Ssend(&ring.rank, 1, MPI_INT, ring.next, 9, MPI_COMM_WORLD);
  MPI_Wait(&request, &status);
  int count = 0;
  MPI_Get_count(&status, MPI_INT, &count);
  require(in == Three{ring.previous, -2, -3} && count == 1 && status.MPI_TAG == 9);
}

void interleaved_columns(Ring ring) {
  std::array grid{ring.rank, -1, 5, ring.rank + 10, -1, 5};
  MPI_Datatype column{};
  MPI_Type_vector(2, 1, 3, MPI_INT, &column);
  MPI_Type_commit(&column);
  Requests requests{};
  MPI_Isend(grid.data(), 1, column, ring.next, 0, MPI_COMM_WORLD, requests.data());
  MPI_Irecv(&grid[1], 1, column, ring.previous, 0, MPI_COMM_WORLD, &requests[1]);
  MPI_Type_free(&column);
  grid[2] = 6;
  MPI_Waitall(2, requests.data(), MPI_STATUSES_IGNORE);
  require(grid == std::array{ring.rank, ring.previous, 6, ring.rank + 10, ring.previous + 10, 5});
}

void every_way_to_complete(Ring ring) {
  int in = -1;
  Requests requests{};
  MPI_Send_init(&ring.rank, 1, MPI_INT, ring.next, 0, MPI_COMM_WORLD, requests.data());
  MPI_Recv_init(&in, 1, MPI_INT, MPI_ANY_SOURCE, 0, MPI_COMM_WORLD, &requests[1]);
  for (int way = 0; way < 7; ++way) {
    in = -1;
    MPI_Startall(2, requests.data());
    for (int left = 2; left > 0;) {
      int done = 0;
      std::array<int, 2> which{};
      auto* const all = requests.data();
      if (way == 0) done = MPI_Waitany(2, all, which.data(), MPI_STATUS_IGNORE) + 1;
      if (way == 1) MPI_Waitsome(2, all, &done, which.data(), MPI_STATUSES_IGNORE);
      if (way == 2) MPI_Testany(2, all, which.data(), &done, MPI_STATUS_IGNORE);
      if (way == 3) MPI_Testsome(2, all, &done, which.data(), MPI_STATUSES_IGNORE);
      if (way == 4) MPI_Testall(2, all, &done, MPI_STATUSES_IGNORE);
      if (way == 5) MPI_Test(&all[left - 1], &done, MPI_STATUS_IGNORE);
      if (way == 6) MPI_Request_get_status(all[left - 1], &done, MPI_STATUS_IGNORE);
      left -= way == 4 ? 2 * done : done;
    }
    require(in == ring.previous);
    MPI_Waitall(2, requests.data(), MPI_STATUSES_IGNORE);
  }
  for (auto& request : requests) {
    MPI_Request_free(&request);
  }
}

void first_test_fails(Ring ring) {
  int in = -1;
  int done = 1;
  MPI_Request request{};
  MPI_Irecv(&in, 1, MPI_INT, ring.previous, 0, MPI_COMM_WORLD, &request);
  MPI_Send(&ring.rank, 1, MPI_INT, ring.next, 0, MPI_COMM_WORLD);
  MPI_Barrier(MPI_COMM_WORLD);  // Every message has now arrived.
  MPI_Test(&request, &done, MPI_STATUS_IGNORE);
  require(done == 0);
  MPI_Wait(&request, MPI_STATUS_IGNORE);
  require(in == ring.previous);
}

void buffered_sends_and_probes(Ring ring) {
  std::array<char, 1024> room{};
  MPI_Buffer_attach(room.data(), room.size());
  MPI_Request request{};
  MPI_Bsend(&ring.rank, 1, MPI_INT, ring.next, 1, MPI_COMM_WORLD);
  MPI_Ibsend(&ring.rank, 1, MPI_INT, ring.next, 2, MPI_COMM_WORLD, &request);
  MPI_Wait(&request, MPI_STATUS_IGNORE);
  std::array in{-1, -1};
  MPI_Message message{};
  MPI_Mprobe(MPI_ANY_SOURCE, 2, MPI_COMM_WORLD, &message, MPI_STATUS_IGNORE);
  MPI_Mrecv(in.data(), 1, MPI_INT, &message, MPI_STATUS_IGNORE);
  MPI_Probe(ring.previous, MPI_ANY_TAG, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
  MPI_Recv(&in[1], 1, MPI_INT, ring.previous, 1, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
  void* unused = nullptr;
  int bytes = 0;
  MPI_Buffer_detach(static_cast<void*>(&unused), &bytes);
  require(in == std::array{ring.previous, ring.previous});
}

void freed_and_cancelled_requests(Ring ring) {
  static int const out = 4;
  std::array in{-1, -1};
  MPI_Request request{};
  MPI_Isend(&out, 1, MPI_INT, ring.next, 0, MPI_COMM_WORLD, &request);
  MPI_Request_free(&request);
  MPI_Irecv(&in[1], 1, MPI_INT, MPI_ANY_SOURCE, 5, MPI_COMM_WORLD, &request);
  MPI_Recv(in.data(), 1, MPI_INT, ring.previous, 0, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
  MPI_Cancel(&request);
  MPI_Wait(&request, MPI_STATUS_IGNORE);
  require(in == std::array{4, -1});
}

void collectives_in_place(Ring ring) {
  Three all{};
  all.at(ring.rank) = ring.rank;
  MPI_Allgather(MPI_IN_PLACE, 0, MPI_DATATYPE_NULL, all.data(), 1, MPI_INT, MPI_COMM_WORLD);
  MPI_Alltoall(MPI_IN_PLACE, 0, MPI_DATATYPE_NULL, all.data(), 1, MPI_INT, MPI_COMM_WORLD);
  require(all == Three{ring.rank, ring.rank, ring.rank});
  bool const root = ring.rank == 1;
  MPI_Gatherv(root ? MPI_IN_PLACE : all.data(), 1, MPI_INT, root ? all.data() : nullptr,
              root ? ones.data() : nullptr, root ? places.data() : nullptr, MPI_INT, 1,
              MPI_COMM_WORLD);
  MPI_Scatter(all.data(), 1, MPI_INT, root ? MPI_IN_PLACE : all.data(), 1, MPI_INT, 1,
              MPI_COMM_WORLD);
  MPI_Reduce(root ? MPI_IN_PLACE : all.data(), all.data(), 1, MPI_INT, MPI_SUM, 1, MPI_COMM_WORLD);
  require(all[0] == (root ? 2 : ring.rank));
  int sum = 0;
  MPI_Reduce_scatter(places.data(), &sum, ones.data(), MPI_INT, MPI_SUM, MPI_COMM_WORLD);
  MPI_Scan(MPI_IN_PLACE, &sum, 1, MPI_INT, MPI_SUM, MPI_COMM_WORLD);
  MPI_Exscan(&sum, all.data(), 1, MPI_INT, MPI_MAX, MPI_COMM_WORLD);
  require(sum == ring.rank * (ring.rank + 1) / 2 * size && (ring.rank != 2 || all[0] == size));
}

void nonblocking_collectives(Ring ring) {
  int value = ring.rank;
  int sum = 0;
  Requests requests{};
  if (ring.rank == 2) delay();
  MPI_Ibcast(&value, 1, MPI_INT, 1, MPI_COMM_WORLD, requests.data());
  MPI_Iallreduce(&ring.rank, &sum, 1, MPI_INT, MPI_SUM, MPI_COMM_WORLD, &requests[1]);
  MPI_Barrier(MPI_COMM_WORLD);
  MPI_Wait(&requests.at(ring.rank % 2), MPI_STATUS_IGNORE);
  MPI_Wait(&requests.at(1 - ring.rank % 2), MPI_STATUS_IGNORE);
  require(value == 1 && sum == 3);
}

void other_communicators(Ring ring) {
  MPI_Comm half{};
  MPI_Comm bridge{};
  MPI_Comm line{};
  MPI_Comm_split(MPI_COMM_WORLD, ring.rank % 2, -ring.rank, &half);
  int value = ring.rank;
  if (ring.rank != 1) MPI_Bcast(&value, 1, MPI_INT, 0, half);
  MPI_Intercomm_create(half, 0, MPI_COMM_WORLD, ring.rank == 1 ? 2 : 1, 0, &bridge);
  MPI_Barrier(bridge);
  if (ring.rank == 0) MPI_Send(&value, 1, MPI_INT, 0, 0, bridge);
  if (ring.rank == 1) MPI_Recv(&value, 1, MPI_INT, 1, 0, bridge, MPI_STATUS_IGNORE);
  int const periodic = 0;
  MPI_Cart_create(MPI_COMM_WORLD, 1, &size, &periodic, 0, &line);
  std::array in{-1, -1};
  MPI_Neighbor_allgather(&ring.rank, 1, MPI_INT, in.data(), 1, MPI_INT, line);
  require(value == 2 && in == std::array{ring.rank - 1, ring.rank == 2 ? -1 : ring.next});
  for (auto* comm : {&half, &bridge, &line}) {
    MPI_Comm_free(comm);
  }
}

void one_sided(Ring ring) {
  int* in = nullptr;
  MPI_Win window{};
  MPI_Win_allocate(sizeof(int), sizeof(int), MPI_INFO_NULL, MPI_COMM_WORLD, static_cast<void*>(&in),
                   &window);
  MPI_Win_fence(0, window);
  MPI_Put(&ring.rank, 1, MPI_INT, ring.next, 0, 1, MPI_INT, window);
  MPI_Win_fence(0, window);
  require(*in == ring.previous);
  MPI_Win_free(&window);
}

void from_another_thread(Ring ring) {
  std::thread([&] { MPI_Bcast(&ring.rank, 1, MPI_INT, 2, MPI_COMM_WORLD); }).join();
  require(ring.rank == 2);
}

#if MPI_VERSION >= 4 || OMPI_MAJOR_VERSION >= 5
void nonblocking_exchange(Ring ring) {
  MPI_Request request{};
  MPI_Isendrecv_replace(&ring.rank, 1, MPI_INT, ring.next, 0, ring.previous, 0, MPI_COMM_WORLD,
                        &request);
  MPI_Wait(&request, MPI_STATUS_IGNORE);
  require(ring.rank == ring.previous);
}
#endif

}  // namespace

Table right_code() {
  return {
#if MPI_VERSION >= 4 || OMPI_MAJOR_VERSION >= 5
    {"nonblocking_exchange", nonblocking_exchange},
#endif
        {"slow_ranks", slow_ranks}, {"polls_for_a_slow_rank", polls_for_a_slow_rank},
        {"long_messages", long_messages},
        {"short_message_in_a_long_buffer", short_message_in_a_long_buffer},
        {"interleaved_columns", interleaved_columns},
        {"every_way_to_complete", every_way_to_complete}, {"first_test_fails", first_test_fails},
        {"buffered_sends_and_probes", buffered_sends_and_probes},
        {"freed_and_cancelled_requests", freed_and_cancelled_requests},
        {"collectives_in_place", collectives_in_place},
        {"nonblocking_collectives", nonblocking_collectives},
        {"other_communicators", other_communicators}, {"one_sided", one_sided}, {
      "from_another_thread", from_another_thread
    }
  };
}

}  // namespace scenarios
