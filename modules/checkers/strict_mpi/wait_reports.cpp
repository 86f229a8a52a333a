#include "strict_mpi/wait_reports.hpp"

#include <algorithm>
#include <optional>
#include <vector>

#include "journal/journal.hpp"
#include "strict_mpi/diagnosis.hpp"
#include "strict_mpi/monitor.hpp"

namespace lockstep::strict_mpi::wait_reports {
namespace {

enum Tag { report_tag = 1, release_tag };

MPI_Comm control = MPI_COMM_NULL;
std::string last_report;
MPI_Request report_request = MPI_REQUEST_NULL;
std::vector<std::optional<Report>> reports;  // On rank 0, the latest of each rank.

bool is_done(MPI_Request& request) {
  int done = 0;
  PMPI_Test(&request, &done, MPI_STATUS_IGNORE);
  return done != 0;
}

// True once rank 0 has been sent this report. Only one travels at a time.
bool send_report(Report const& report) {
  if (!is_done(report_request)) return false;
  auto bytes = encode(report);
  if (bytes == last_report) return true;
  last_report = std::move(bytes);
  PMPI_Issend(last_report.data(), static_cast<int>(last_report.size()), MPI_BYTE, 0, report_tag,
              control, &report_request);
  return true;
}

void receive_reports() {
  while (true) {
    int waiting = 0;
    MPI_Status status{};
    PMPI_Iprobe(MPI_ANY_SOURCE, report_tag, control, &waiting, &status);
    if (waiting == 0) return;
    int size = 0;
    PMPI_Get_count(&status, MPI_BYTE, &size);
    std::string bytes(size, '\0');
    PMPI_Recv(bytes.data(), size, MPI_BYTE, status.MPI_SOURCE, report_tag, control,
              MPI_STATUS_IGNORE);
    reports[status.MPI_SOURCE] = decode(bytes);
  }
}

// On rank 0. True once every rank has returned, with nothing amiss.
bool review_reports(Report const& own) {
  receive_reports();
  reports[0] = own;
  std::vector<Report> all;
  for (auto const& report : reports) {
    if (!report) return false;
    all.push_back(*report);
  }
  if (auto const complaint = diagnose(all)) complaint->report_and_stop();
  if (!std::all_of(all.begin(), all.end(), [](auto& one) { return one.returned; })) return false;
  journal::count("message_rounds", message_rounds(all));
  return true;
}

}  // namespace

void start(MPI_Comm own_communicator) {
  control = own_communicator;
  reports.resize(communicator_of(control)->size());
}

void open() {
  last_report.clear();
  std::fill(reports.begin(), reports.end(), std::nullopt);
}

void answer(Report const& report) {
  world_rank() == 0 ? review_reports(report) : send_report(report);
}

void close(Report const& report) {
  if (world_rank() == 0) {
    for (int polls = 0; !review_reports(report); ++polls) {
      nap(polls);
    }
    for (int rank = 1; rank < static_cast<int>(reports.size()); ++rank) {
      PMPI_Send(nullptr, 0, MPI_BYTE, rank, release_tag, control);
    }
    return;
  }
  MPI_Request release{};
  PMPI_Irecv(nullptr, 0, MPI_BYTE, 0, release_tag, control, &release);
  for (int polls = 0; !send_report(report); ++polls) {
    nap(polls);
  }
  for (int polls = 0; !is_done(release); ++polls) {
    nap(polls);
  }
  PMPI_Wait(&report_request, MPI_STATUS_IGNORE);
}

}  // namespace lockstep::strict_mpi::wait_reports
