#pragma once

// Marks a function that reads only its own arguments and is a few instructions on a GPU. The model
// GPU does not count its branches against the answer.
#ifdef LOCKSTEP_MODEL
#define LOCKSTEP_UNCOUNTED_FUNCTION KOKKOS_INLINE_FUNCTION LOCKSTEP_UNSEEN
#else
#define LOCKSTEP_UNCOUNTED_FUNCTION KOKKOS_INLINE_FUNCTION
#endif
