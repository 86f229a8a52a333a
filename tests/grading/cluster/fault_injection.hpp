// Goes before the solution of ring, in place of its MPI_Comm_size. Each rank leaves a file that
// says where it ran, and the last of several does what LOCKSTEP_INJECTED_FAULT says.
#pragma once

#include <mpi.h>
#include <sched.h>
#include <unistd.h>

#include <array>
#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <string>

inline void size_and_fault(MPI_Comm comm, int* size) {
  int rank = 0;
  MPI_Comm_rank(comm, &rank);
  MPI_Comm_size(comm, size);
  std::array<char, 256> host{};
  gethostname(host.data(), host.size() - 1);
  auto const leave_mark = [&](std::string const& what) {
    auto const file = std::string(std::getenv("LOCKSTEP_MARKS")) + "/" + what + host.data();
    std::fclose(std::fopen(file.c_str(), "w"));
  };
  leave_mark("mpi" + std::to_string(OMPI_MAJOR_VERSION) + "-" + std::to_string(rank) + "of" +
             std::to_string(*size) + "-");
  cpu_set_t cores;
  sched_getaffinity(0, sizeof cores, &cores);
  leave_mark(std::to_string(CPU_COUNT(&cores)) + "-cores-");
  if (rank == 0 || rank != *size - 1) return;
  std::string const fault = std::getenv("LOCKSTEP_INJECTED_FAULT");
  if (fault == "die") std::raise(SIGKILL);
  if (fault == "hang") leave_mark("hanging-");
  while (fault == "hang")
    pause();
}

#define MPI_Comm_size size_and_fault  // NOLINT(readability-identifier-naming)
