// For a lab whose lesson is to write what a library already has.
#pragma once

#include <fmt/core.h>

#include <initializer_list>
#include <string>

#include "judge/request.hpp"
#include "judge/verdict.hpp"

namespace lockstep::judge {

// In an Efficient case on the model GPU: fails if the answer called one of these algorithms.
inline void expect_no_call_of(std::initializer_list<char const*> algorithms, Reply const& reply) {
  for (std::string const name : algorithms) {
    if (!reply.has_count("library_calls." + name) || reply.count("library_calls." + name) == 0)
      continue;
    fail("inefficient", fmt::format("The work is done by Kokkos's {}.", name),
         "That is a good choice in a real program, but these marks are for a kernel of your own.");
  }
}

}  // namespace lockstep::judge
