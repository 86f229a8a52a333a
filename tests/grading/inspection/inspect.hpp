// Many small programs in one answer, so that one run of a compiler serves for all.
#pragma once

#include <cstdlib>

#include <string>

#include "grader/answer_build.hpp"
#include "harness/catch.hpp"
#include "support/files.hpp"

namespace lockstep::tests {

// Builds this text, followed by an empty answer to axpy, and returns what the inspection found.
inline inspection::Report inspect(std::string const& text, std::string const& preset) {
  auto course = course::Course::from_environment();
  course.build = fs::path(std::getenv("LOCKSTEP_BIN")).parent_path().parent_path();
  auto const lab = course.lab("axpy");
  TemporaryFolder const drivers;
  auto const answer =
      text +
      "#include \"axpy.hpp\"\n"
      "void lab::axpy(double, Kokkos::View<double const*>, Kokkos::View<double*>) {}\n";
  auto const build = grader::build_answer(lab, {answer, "axpy.cpp"}, preset,
                                          toolchain::prepare(course, preset, {lab}).at(0),
                                          {.drivers = drivers.path()});
  INFO(build.output.substr(0, 4000));
  REQUIRE_FALSE(build.driver.empty());
  return build.inspection;
}

}  // namespace lockstep::tests
