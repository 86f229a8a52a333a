// A barrier across all the teams of one kernel, like CUDA's grid.sync().
#pragma once

#include <Kokkos_Core.hpp>

#include "warp/warp.hpp"

namespace lockstep::warp {

// How many teams of this size are sure to run at the same time: one for each multiprocessor of a
// GPU. A team beyond that may not start until another ends, so waiting for it can hang.
inline int resident_teams([[maybe_unused]] int team_size) {
#if defined(LOCKSTEP_MODEL)
  return model::gpu().multiprocessors;
#elif defined(KOKKOS_ENABLE_CUDA)
  return Kokkos::Cuda().cuda_device_prop().multiProcessorCount;
#elif defined(KOKKOS_ENABLE_HIP)
  return Kokkos::DefaultExecutionSpace().hip_device_prop().multiProcessorCount;
#else
  int const teams = Kokkos::DefaultExecutionSpace().concurrency() / team_size;
  return teams > 0 ? teams : 1;
#endif
}

// Make one on the host for each launch of at most resident_teams() teams, and capture it.
class GridBarrier {
 public:
  // Every thread of every team calls this. Afterwards each sees all that the others wrote before.
  template <class Team>
  KOKKOS_INLINE_FUNCTION void wait(Team const& team) const {
    if (team.league_size() * (on_gpu ? 1 : team.team_size()) > room_) {
      Kokkos::abort("A GridBarrier would hang: launch at most warp::resident_teams() teams.");
    }
    team.team_barrier();
    Kokkos::single(Kokkos::PerTeam(team), [&] {
      auto const teams = static_cast<unsigned>(team.league_size());
      Kokkos::memory_fence();
      unsigned const round = Kokkos::atomic_fetch_add(&arrivals_(), 1U) / teams;
      while (Kokkos::atomic_load(&arrivals_()) / teams == round) {
      }
      Kokkos::memory_fence();
    });
    team.team_barrier();
  }

 private:
  int room_ = resident_teams(1);
  Kokkos::View<unsigned> arrivals_{"warp::GridBarrier::arrivals"};
};

}  // namespace lockstep::warp
