// The model GPU does not have this class. Including the header without using it is harmless.
#pragma once

#include <Kokkos_Core.hpp>
