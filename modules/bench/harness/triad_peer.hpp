// The triad a(i) = b(i) + 3 * c(i) in OpenMP or CUDA: a peer, and the measure of bandwidth.
#pragma once

#include "harness/comparison.hpp"

namespace lockstep::bench {

struct Triad {
  static constexpr double scale = 3;
  static constexpr double bytes_each = 3 * sizeof(double);
  Kokkos::View<double*> a, b, c;

  explicit Triad(Index n);  // Throws if the arrays do not fit.

  void draw(std::uint64_t seed) const;
  bool is_right(std::uint64_t seed) const;
  std::vector<PeerSetting> peer_settings() const;
};

// The memory of the triad that is set against a rank's work of this many bytes.
double bytes_of_triad_beside(double work);

// Fills in the comparison's peer. The ratio is then our bytes a second over the triad's.
void compare_against_triad(Comparison comparison);

}  // namespace lockstep::bench
