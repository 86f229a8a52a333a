// Runs the built `lab` as a student would, with progress of its own.
#pragma once

#include <cstdlib>
#include <string>
#include <vector>

#include "results/lab_result.hpp"
#include "support/files.hpp"
#include "support/process.hpp"

namespace lockstep::tests {

struct Student {
  TemporaryFolder home;
  fs::path root = std::getenv("LOCKSTEP_ROOT");
  fs::path build = fs::path(std::getenv("LOCKSTEP_BIN")).parent_path().parent_path();
  fs::path file = home.path() / "ma réponse.cpp";

  Command command(std::vector<std::string> words) const {
    words.insert(words.begin(), fs::path(std::getenv("LOCKSTEP_BIN")) / "lab");
    return {words,
            root,
            {{"LOCKSTEP_ROOT", root},
             {"LOCKSTEP_BUILD_DIR", build},
             {"LOCKSTEP_STATE_DIR", home.path() / "state"}}};
  }

  Outcome lab(std::vector<std::string> const& words) const { return run(command(words)); }

  // An answer to axpy, whose body begins on line 5.
  void save(std::string const& body) const {
    write_file(
        file,
        "#include <mutex>\n#include <vector>\n#include \"axpy.hpp\"\n"
        "void lab::axpy(double a, Kokkos::View<double const*> x, Kokkos::View<double*> y) {\n" +
            body + "\n}\n");
  }

  Command check_one_case() const {
    return command({"check", "axpy", "--file", file, "--preset=openmp", "--case=small", "--json"});
  }

  Finding finding_for(std::string const& body) const {
    save(body);
    return results_from_json(run(check_one_case()).out).at(0).findings.at(0);
  }
};

}  // namespace lockstep::tests
