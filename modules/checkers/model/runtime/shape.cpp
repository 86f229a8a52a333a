#include "model/runtime/shape.hpp"

#include <algorithm>

#include "model/runtime/findings.hpp"

namespace lockstep::model {
namespace {

using std::to_string;

[[noreturn]] void refuse(Launch const& launch, std::string const& why) {
  stop("bad_launch", "A GPU would not launch " + launch.name + ": " + why);
}

std::int64_t tiles_along(Shape const& shape, int k) {
  return (shape.end[k] - shape.begin[k] + shape.tile[k] - 1) / shape.tile[k];
}

void check_bounds(Launch const& launch) {
  Shape const& shape = launch.shape;
  for (int k = 0; k < shape.rank; ++k) {
    auto const range =
        "its range, from " + to_string(shape.begin[k]) + " to " + to_string(shape.end[k]) + ", ";
    if (shape.end[k] < shape.begin[k]) {
      refuse(launch, range + "ends before it begins. Is it worked out by subtracting from an " +
                         "extent that can be 0?");
    }
    if (shape.kind == Shape::range &&
        (shape.begin[k] < shape.lowest_index ||
         (shape.end[k] > 0 && static_cast<std::uint64_t>(shape.end[k]) > shape.highest_index))) {
      refuse(launch,
             range + "does not fit the policy's index type, which by default is 32 bits " +
                 "and unsigned on a GPU. Add Kokkos::IndexType<std::int64_t> to the policy.");
    }
  }
}

void plan_tiles(Launch& launch) {
  Shape& shape = launch.shape;
  int const fastest = shape.inner == Order::left ? 0 : shape.rank - 1;
  std::int64_t threads = 1;
  launch.teams = 1;
  for (int k = 0; k < shape.rank; ++k) {
    if (shape.tile[k] <= 0) shape.tile[k] = k == fastest ? 16 : 2;
    if (launch.on_host) shape.tile[k] = 1;
    threads *= shape.tile[k];
    launch.teams *= tiles_along(shape, k);
  }
  constexpr int largest_tile = 512;
  if (threads > largest_tile) {
    refuse(launch, "its tile has " + to_string(threads) + " elements. Each tile becomes a block " +
                       "with a thread for every element, and Kokkos allows " +
                       to_string(largest_tile) + ". Choose a smaller tile, or leave it to Kokkos.");
  }
  launch.block = static_cast<int>(threads);
}

void plan_teams(Launch& launch) {
  Shape const& shape = launch.shape;
  int const largest = launch.on_host           ? 1
                      : shape.launch_bound > 0 ? std::min(shape.launch_bound, largest_team)
                                               : largest_team;
  launch.teams = shape.end[0];
  launch.block = shape.team_size * shape.vector_length;
  if (shape.team_size < 1 || shape.team_size > largest || launch.block > largest) {
    refuse(launch, "it asks for teams of " + to_string(shape.team_size) + " threads with " +
                       "a vector length of " + to_string(shape.vector_length) +
                       ". Their product must be from 1 to " + to_string(largest) +
                       " here. Use Kokkos::AUTO, or keep within team_size_max.");
  }
  for (int level = 0; level < 2; ++level) {
    auto const bytes = shape.team_scratch[level] + shape.team_size * shape.thread_scratch[level];
    launch.scratch_bytes[level] = bytes;
    if (bytes > largest_scratch[level]) {
      refuse(launch, "each team asks for " + to_string(bytes) + " bytes of scratch at level " +
                         to_string(level) + ", which holds " + to_string(largest_scratch[level]) +
                         ". Work on a smaller tile at a time.");
    }
  }
}

// A loop's block runs fastest along dimension 0 whatever the iteration order, as in Kokkos 3 and 4.
bool index_in_tile(Launch const& launch, std::int64_t tile, std::int64_t thread,
                   std::int64_t* index) {
  Shape const& shape = launch.shape;
  bool const reversed =
      shape.inner == Order::right && (launch.kernel->pattern == Pattern::reduce || launch.on_host);
  bool inside = true;
  for (int step = 0; step < shape.rank; ++step) {
    int const k = reversed ? shape.rank - 1 - step : step;
    index[k] =
        shape.begin[k] + tile % tiles_along(shape, k) * shape.tile[k] + thread % shape.tile[k];
    tile /= tiles_along(shape, k);
    thread /= shape.tile[k];
    inside = inside && index[k] < shape.end[k];
  }
  return inside;
}

}  // namespace

void plan_grid(Launch& launch) {
  check_bounds(launch);
  Shape const& shape = launch.shape;
  if (shape.kind == Shape::tiles) {
    plan_tiles(launch);
  } else if (shape.kind == Shape::teams) {
    plan_teams(launch);
  } else {
    launch.block = usual_team;
    launch.teams = (shape.end[0] - shape.begin[0] + usual_team - 1) / usual_team;
  }
  launch.id_stride = (launch.block + warp_width - 1) / warp_width * warp_width;
  constexpr std::int64_t most_threads = std::int64_t{1} << 31;
  if (launch.teams > most_threads / launch.id_stride) decline("kernels of over 2^31 threads");
}

bool Launch::index_of(std::uint32_t id, std::int64_t* index) const {
  if (shape.kind == Shape::tiles)
    return index_in_tile(*this, id / id_stride, id % id_stride, index);
  index[0] = shape.begin[0] + id;
  return shape.kind == Shape::teams || index[0] < shape.end[0];
}

std::string Launch::thread_name(std::uint32_t id) const {
  if (shape.kind == Shape::teams) {
    auto const thread = static_cast<int>(id % id_stride);
    auto const lane = "vector lane " + to_string(thread % shape.vector_length) + " of ";
    return (shape.vector_length > 1 ? lane : "") + "thread " +
           to_string(thread / shape.vector_length) + " of team " + to_string(id / id_stride);
  }
  std::array<std::int64_t, max_rank> index{};
  index_of(id, index.data());
  std::string indices = to_string(index[0]);
  for (int k = 1; k < shape.rank; ++k) {
    indices += ", " + to_string(index[k]);
  }
  return "iteration " + (shape.rank > 1 ? "(" + indices + ")" : indices);
}

}  // namespace lockstep::model
