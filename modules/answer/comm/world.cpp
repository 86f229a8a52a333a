// Makes the driver's world the ranks of an MPI job.
#include "driver/world.hpp"

#include <mpi.h>

#include <algorithm>
#include <array>

#include "comm/comm.hpp"
#include "journal/journal.hpp"
#include "strict_mpi/monitor.hpp"
#include "strict_mpi/variables.hpp"

namespace lockstep::comm {
namespace {

using namespace strict_mpi;

// The driver's own messages cannot meet the student's here, whatever their tags.
MPI_Comm driver_comm = MPI_COMM_NULL;

// NOLINTNEXTLINE(readability-non-const-parameter): MPI fixes the signature.
void on_error(MPI_Comm* /*comm*/, int* code, ...) {
  int kind = 0;
  PMPI_Error_class(*code, &kind);
  auto const site = CallSite::here("the call");
  if (kind == MPI_ERR_TRUNCATE) {
    (finding_on_rank("mpi_mismatch")
     << site << " met a message that is longer than the count given to "
     << "its receive. Check that the counts, types and tags agree.")
        .report_and_stop();
  }
  std::array<char, MPI_MAX_ERROR_STRING> text{};
  int length = 0;
  PMPI_Error_string(*code, text.data(), &length);
  (finding_on_rank("crash") << "MPI refused " << site << " (" << text.data() << ").")
      .report_and_stop();
}

void start(int& argc, char**& argv) {
  int provided = 0;
  PMPI_Init_thread(&argc, &argv, MPI_THREAD_SERIALIZED, &provided);
  PMPI_Comm_dup(MPI_COMM_WORLD, &driver_comm);
  MPI_Errhandler handler{};
  PMPI_Comm_create_errhandler(on_error, &handler);
  PMPI_Comm_set_errhandler(MPI_COMM_WORLD, handler);
  PMPI_Comm_set_errhandler(MPI_COMM_SELF, handler);
  PMPI_Errhandler_free(&handler);
  start_monitor(driver_comm);
}

// MPI's own waits spin. Around a timed call the sleeps stay short, since the judge's clock sees
// them.
void sleep_until_done(MPI_Request& request) {
  constexpr int most_polls_counted_when_timed = 10;
  int done = 0;
  for (int polls = 0; PMPI_Test(&request, &done, MPI_STATUS_IGNORE), done == 0; ++polls) {
    back_off(journal::timing() ? std::min(polls, most_polls_counted_when_timed) : polls);
  }
}

void barrier() {
  if (journal::timing()) {
    PMPI_Barrier(driver_comm);  // The ranks must leave together, and each has a core to spin on.
    return;
  }
  MPI_Request request{};
  PMPI_Ibarrier(driver_comm, &request);
  sleep_until_done(request);
}

void broadcast(std::string& text) {
  std::array<char, 256> line{};  // A mode and the name of an entry.
  text.copy(line.data(), line.size() - 1);
  MPI_Request request{};
  PMPI_Ibcast(line.data(), line.size(), MPI_CHAR, 0, driver_comm, &request);
  sleep_until_done(request);
  text = line.data();
}

[[maybe_unused]] bool const installed = [] {
  driver::world = {.start = start,
                   .stop = [] { PMPI_Finalize(); },
                   .rank = world_rank,
                   .size = [] { return communicator_of(driver_comm)->size(); },
                   .barrier = barrier,
                   .broadcast = broadcast,
                   .uses_mpi = true,
                   .in_strict_mpi = CheckedCall::is_on_this_thread};
  return true;
}();

double (*clock_of_the_lab)() = PMPI_Wtime;

int refuse(char const* call) {
  (finding_on_rank("crash") << "your code called " << CallSite::here(call)
                            << ". The program around your function starts and stops MPI.")
      .report_and_stop();
}

}  // namespace

// comm/typed_mpi.hpp declares this. Its macros keep it from being included here.
void declare_buffer(void const* address, bool is_real, std::size_t number_bytes,
                    std::size_t variable_bytes) {
  BasicType const type{is_real ? BasicType::real : BasicType::integer,
                       static_cast<std::uint16_t>(number_bytes)};
  declare_variable({address, type, variable_bytes});
}

void replace_clock(double (*seconds)()) { clock_of_the_lab = seconds; }

}  // namespace lockstep::comm

double MPI_Wtime() { return lockstep::comm::clock_of_the_lab(); }

int MPI_Init(int* /*argc*/, char*** /*argv*/) { return lockstep::comm::refuse("MPI_Init"); }

int MPI_Init_thread(int* /*argc*/, char*** /*argv*/, int /*required*/, int* /*provided*/) {
  return lockstep::comm::refuse("MPI_Init_thread");
}

int MPI_Finalize() { return lockstep::comm::refuse("MPI_Finalize"); }
