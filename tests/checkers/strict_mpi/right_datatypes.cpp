// Right uses of datatypes, windows and wildcards, none of which may cause a finding.
#include <array>
#include <cstddef>
#include <cstdint>

#include "scenarios.hpp"

namespace scenarios {
namespace {

struct Particle {
  int id;
  double mass;
};

MPI_Datatype particle_type() {
  std::array const lengths{1, 1};
  std::array<MPI_Aint, 2> const offsets{offsetof(Particle, id), offsetof(Particle, mass)};
  std::array const types{MPI_INT, MPI_DOUBLE};
  MPI_Datatype type{};
  MPI_Type_create_struct(2, lengths.data(), offsets.data(), types.data(), &type);
  MPI_Type_commit(&type);
  return type;
}

void equal_signatures(Ring ring) {
  auto const shift = [&](auto const* out, int count, MPI_Datatype type, auto* in, int room,
                         MPI_Datatype in_type) {
    ::MPI_Sendrecv(out, count, type, ring.next, 0, in, room, in_type, ring.previous, 0,
                   MPI_COMM_WORLD, MPI_STATUS_IGNORE);
  };
  auto particle = particle_type();
  MPI_Datatype pair{};
  MPI_Type_contiguous(2, particle, &pair);
  MPI_Type_commit(&pair);
  std::array<Particle, 2> const out{{{ring.rank, 1.5}, {7, 2.5}}};
  std::array<Particle, 2> in{};
  shift(&out[0].id, 2, particle, in.data(), 1, pair);
  require(in[0].id == ring.previous && in[1].mass == 2.5);
  shift(&out[1].id, 1, MPI_INT, in.data(), 1, particle);  // Only the start of an element.
  shift(&out[0].mass, sizeof(double), MPI_BYTE, &in[1].mass, sizeof(double), MPI_CHAR);
  require(in[0].id == 7 && in[1].mass == 1.5);
  std::size_t const length = 9;
  std::int64_t received = 0;
  shift(&length, 1, MPI_LONG, &received, 1, MPI_INT64_T);
  require(received == 9);
  MPI_Bcast(nullptr, 0, MPI_INT, 0, MPI_COMM_WORLD);
  MPI_Type_free(&pair);
  MPI_Type_free(&particle);
}

// The second receive is completed first, and each must still be compared with its own send.
void two_datatypes_with_one_tag(Ring ring) {
  Particle const out{ring.rank, 0.5};
  Particle in{};
  std::array<MPI_Request, 2> requests{};
  MPI_Irecv(&in.id, 1, MPI_INT, ring.previous, 0, MPI_COMM_WORLD, requests.data());
  MPI_Irecv(&in.mass, 1, MPI_DOUBLE, MPI_ANY_SOURCE, MPI_ANY_TAG, MPI_COMM_WORLD, &requests[1]);
  MPI_Send(&out.id, 1, MPI_INT, ring.next, 0, MPI_COMM_WORLD);
  MPI_Send(&out.mass, 1, MPI_DOUBLE, ring.next, 0, MPI_COMM_WORLD);
  MPI_Wait(&requests[1], MPI_STATUS_IGNORE);
  MPI_Wait(requests.data(), MPI_STATUS_IGNORE);
  require(in.id == ring.previous && in.mass == 0.5);
}

// On an axis of one rank, both neighbours are the rank itself.
void same_neighbour_on_both_sides(Ring /*ring*/) {
  std::array const shape{size, 1};
  std::array const ones{1, 1, 1, 1};
  std::array const places{0, 1, 2, 3};
  std::array<int, 4> in{};
  MPI_Comm grid{};
  MPI_Cart_create(MPI_COMM_WORLD, 2, shape.data(), ones.data(), 0, &grid);
  MPI_Neighbor_alltoallv(places.data(), ones.data(), places.data(), MPI_INT, in.data(), ones.data(),
                         places.data(), MPI_INT, grid);
  require(in == std::array{1, 0, 3, 2});
  MPI_Comm_free(&grid);
}

// The lower sender's message is there first, and the higher sender's must still be chosen.
void highest_sender_first(Ring ring) {
  for (int const root : {0, 1}) {
    int const low = 1 - root;
    MPI_Request request = MPI_REQUEST_NULL;
    if (ring.rank == low) MPI_Isend(&ring.rank, 1, MPI_INT, root, 0, MPI_COMM_WORLD, &request);
    MPI_Barrier(MPI_COMM_WORLD);
    if (ring.rank == 2) MPI_Send(&ring.rank, 1, MPI_INT, root, 0, MPI_COMM_WORLD);
    for (int const expected : {2, low}) {
      int sender = -1;
      if (ring.rank != root) break;
      MPI_Recv(&sender, 1, MPI_INT, MPI_ANY_SOURCE, 0, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
      require(sender == expected);
    }
    MPI_Wait(&request, MPI_STATUS_IGNORE);
  }
}

void every_kind_of_epoch(Ring ring) {
  std::array memory{ring.rank, -1, 0, 0};
  int const one = 1;
  int got = 0;
  MPI_Win window{};
  MPI_Win_create(memory.data(), sizeof(memory), sizeof(int), MPI_INFO_NULL, MPI_COMM_WORLD,
                 &window);
  MPI_Win_fence(MPI_MODE_NOPRECEDE, window);
  MPI_Get(&got, 1, MPI_INT, 2, 0, 1, MPI_INT, window);
  MPI_Put(&ring.rank, 1, MPI_INT, ring.next, 1, 1, MPI_INT, window);
  MPI_Put(&one, 1, MPI_INT, MPI_PROC_NULL, 99, 1, MPI_INT, window);
  MPI_Accumulate(&one, 1, MPI_INT, 0, 2, 1, MPI_INT, MPI_SUM, window);
  MPI_Barrier(MPI_COMM_WORLD);
  require(got == -1 && memory[1] == -1);  // Poisoned, and not yet put.
  MPI_Win_fence(MPI_MODE_NOSUCCEED, window);
  require(got == 2 && memory[1] == ring.previous && memory[2] == (ring.rank == 0 ? size : 0));

  MPI_Win_lock(MPI_LOCK_EXCLUSIVE, 0, 0, window);
  MPI_Get(&got, 1, MPI_INT, 0, 3, 1, MPI_INT, window);
  MPI_Win_flush(0, window);
  MPI_Put(&++got, 1, MPI_INT, 0, 3, 1, MPI_INT, window);
  MPI_Win_unlock(0, window);
  MPI_Barrier(MPI_COMM_WORLD);
  MPI_Win_lock_all(0, window);
  MPI_Fetch_and_op(&one, &got, MPI_INT, 0, 3, MPI_NO_OP, window);
  MPI_Win_unlock_all(window);
  require(got == size);
  MPI_Barrier(MPI_COMM_WORLD);

  MPI_Group everyone{};
  MPI_Comm_group(MPI_COMM_WORLD, &everyone);
  MPI_Win_post(everyone, 0, window);
  MPI_Win_start(everyone, 0, window);
  MPI_Put(&ring.rank, 1, MPI_INT, ring.previous, 1, 1, MPI_INT, window);
  MPI_Win_complete(window);
  MPI_Win_wait(window);
  require(memory[1] == ring.next);
  MPI_Group_free(&everyone);
  MPI_Win_free(&window);
}

void objects_not_freed(Ring ring) {
  static int out = 0;
  MPI_Comm copy{};
  MPI_Win window{};
  MPI_Request request{};
  void* base = nullptr;
  particle_type();
  MPI_Comm_dup(MPI_COMM_WORLD, &copy);
  MPI_Win_allocate(4, 1, MPI_INFO_NULL, copy, static_cast<void*>(&base), &window);
  MPI_Send_init(&out, 1, MPI_INT, ring.next, 0, copy, &request);
}

}  // namespace

Table right_datatypes() {
  return {{"equal_signatures", equal_signatures},
          {"two_datatypes_with_one_tag", two_datatypes_with_one_tag},
          {"same_neighbour_on_both_sides", same_neighbour_on_both_sides},
          {"highest_sender_first", highest_sender_first},
          {"every_kind_of_epoch", every_kind_of_epoch},
          {"objects_not_freed", objects_not_freed}};
}

}  // namespace scenarios
