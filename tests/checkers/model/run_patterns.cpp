// Runs the access patterns. On the model, their counts go to standard error.
#include "patterns.hpp"

#ifdef LOCKSTEP_MODEL
#include "journal/journal.hpp"
#endif

int main() {
  Kokkos::ScopeGuard const kokkos;
  pattern::run_all();
  Kokkos::fence();
#ifdef LOCKSTEP_MODEL
  lockstep::journal::end_instruments();
#endif
}
