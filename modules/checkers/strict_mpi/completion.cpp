// The calls that complete a request. A wait first waits in the monitor, and then lets MPI's own
// call, which no longer blocks, produce the results.
#include <algorithm>
#include <numeric>

#include "strict_mpi/monitor.hpp"
#include "strict_mpi/polling.hpp"

using namespace lockstep::strict_mpi;

namespace {

// The requests of one call, remembered because MPI clears those that it completes.
class Requests {
 public:
  Requests(int count, MPI_Request const* requests) : statuses_(std::max(count, 0) + 1) {
    if (count > 0) check_not_null(requests);
    requests_.assign(requests, requests + std::max(count, 0));
    for (auto request = requests_.begin(); request != requests_.end(); ++request) {
      check_usable(*request);
      auto const operation = find_operation(*request);
      if (!operation || operation->local ||
          std::find(requests_.begin(), request, *request) == request)
        continue;
      (finding_on_rank("mpi_leak") << CheckedCall::site() << " was given the request of "
                                   << operation->site << " twice. Keep each request in one place.")
          .report_and_stop();
    }
  }

  MPI_Status* statuses() { return statuses_.data(); }

  void await_all() const {
    wait_until([&] { return std::all_of(requests_.begin(), requests_.end(), is_ready); },
               operations());
  }

  void await_any() const {
    auto const live = live_requests();
    if (live.empty()) return;
    auto const awaited = operations();
    wait_until([&] { return std::any_of(live.begin(), live.end(), is_ready); },
               awaited.size() == live.size() ? awaited : std::vector<Handle>{});
  }

  // A first test always fails, so code that takes its success for granted fails on every run.
  bool is_first_test() const {
    auto const active = operations();
    bool const first = !active.empty() && std::ranges::none_of(active, &Operation::tested);
    for (auto const& operation : active) {
      operation->tested = true;
    }
    return first;
  }

  // Call it before `record`. A test of completed requests succeeds, but tells its loop nothing new.
  void note_test(bool succeeded) const {
    auto const polled = operations();
    if (polled.size() != live_requests().size()) return;
    if (!succeeded || polled.empty()) note_failed_poll(polled);
  }

  // MPI has completed the requests at these indices, and put their statuses in that order.
  void record(int count, int const* indices, MPI_Status* out) {
    for (int k = 0; k < count; ++k) {
      if (out != MPI_STATUSES_IGNORE) out[k] = statuses_[k];
      if (indices[k] == MPI_UNDEFINED) continue;
      auto const operation = find_operation(requests_[indices[k]]);
      if (!operation) continue;
      complete(*operation, statuses_[k]);
      if (!operation->persistent) forget(operation);
    }
  }

  void record_all(MPI_Status* out) {
    std::vector<int> indices(requests_.size());
    std::iota(indices.begin(), indices.end(), 0);
    record(static_cast<int>(indices.size()), indices.data(), out);
  }

 private:
  std::vector<MPI_Request> live_requests() const {
    auto live = requests_;
    std::erase_if(live, [](MPI_Request request) {
      auto const operation = find_operation(request);
      return request == MPI_REQUEST_NULL || (operation && !operation->active);
    });
    return live;
  }

  static bool is_ready(MPI_Request request) {
    if (auto const operation = find_operation(request)) return has_finished(*operation);
    int done = 0;
    PMPI_Request_get_status(request, &done, MPI_STATUS_IGNORE);
    return done != 0;
  }

  std::vector<Handle> operations() const {
    std::vector<Handle> active;
    for (auto const request : requests_) {
      auto const operation = find_operation(request);
      if (operation && operation->active) active.push_back(operation);
    }
    return active;
  }

  std::vector<MPI_Request> requests_;
  std::vector<MPI_Status> statuses_;
};

MPI_Status* as_array(MPI_Status* status) {
  return status == MPI_STATUS_IGNORE ? MPI_STATUSES_IGNORE : status;
}

int not_yet(int* done, int* index = nullptr) {
  *done = 0;
  if (index != nullptr) *index = MPI_UNDEFINED;
  return MPI_SUCCESS;
}

}  // namespace

int MPI_Wait(MPI_Request* request, MPI_Status* status) {
  CheckedCall const checked("MPI_Wait");
  if (!checked) return PMPI_Wait(request, status);
  Requests held(1, request);
  held.await_all();
  auto const result = PMPI_Wait(request, held.statuses());
  held.record_all(as_array(status));
  return result;
}

int MPI_Waitall(int count, MPI_Request* requests, MPI_Status* statuses) {
  CheckedCall const checked("MPI_Waitall");
  if (!checked) return PMPI_Waitall(count, requests, statuses);
  Requests held(count, requests);
  held.await_all();
  auto const result = PMPI_Waitall(count, requests, held.statuses());
  held.record_all(statuses);
  return result;
}

int MPI_Waitany(int count, MPI_Request* requests, int* index, MPI_Status* status) {
  CheckedCall const checked("MPI_Waitany");
  if (!checked) return PMPI_Waitany(count, requests, index, status);
  Requests held(count, requests);
  held.await_any();
  auto const result = PMPI_Waitany(count, requests, index, held.statuses());
  held.record(1, index, as_array(status));
  return result;
}

int MPI_Waitsome(int count, MPI_Request* requests, int* done, int* indices, MPI_Status* statuses) {
  CheckedCall const checked("MPI_Waitsome");
  if (!checked) return PMPI_Waitsome(count, requests, done, indices, statuses);
  Requests held(count, requests);
  held.await_any();
  auto const result = PMPI_Waitsome(count, requests, done, indices, held.statuses());
  if (*done != MPI_UNDEFINED) held.record(*done, indices, statuses);
  return result;
}

int MPI_Test(MPI_Request* request, int* done, MPI_Status* status) {
  CheckedCall const checked("MPI_Test");
  if (!checked) return PMPI_Test(request, done, status);
  Requests held(1, request);
  if (held.is_first_test()) return not_yet(done);
  auto const result = PMPI_Test(request, done, held.statuses());
  held.note_test(*done != 0);
  if (*done != 0) held.record_all(as_array(status));
  return result;
}

int MPI_Testall(int count, MPI_Request* requests, int* done, MPI_Status* statuses) {
  CheckedCall const checked("MPI_Testall");
  if (!checked) return PMPI_Testall(count, requests, done, statuses);
  Requests held(count, requests);
  if (held.is_first_test()) return not_yet(done);
  auto const result = PMPI_Testall(count, requests, done, held.statuses());
  held.note_test(*done != 0);
  if (*done != 0) held.record_all(statuses);
  return result;
}

int MPI_Testany(int count, MPI_Request* requests, int* index, int* done, MPI_Status* status) {
  CheckedCall const checked("MPI_Testany");
  if (!checked) return PMPI_Testany(count, requests, index, done, status);
  Requests held(count, requests);
  if (held.is_first_test()) return not_yet(done, index);
  auto const result = PMPI_Testany(count, requests, index, done, held.statuses());
  held.note_test(*done != 0);
  if (*done != 0) held.record(1, index, as_array(status));
  return result;
}

int MPI_Testsome(int count, MPI_Request* requests, int* done, int* indices, MPI_Status* statuses) {
  CheckedCall const checked("MPI_Testsome");
  if (!checked) return PMPI_Testsome(count, requests, done, indices, statuses);
  Requests held(count, requests);
  if (held.is_first_test()) return not_yet(done);
  auto const result = PMPI_Testsome(count, requests, done, indices, held.statuses());
  held.note_test(*done != 0);
  if (*done != MPI_UNDEFINED) held.record(*done, indices, statuses);
  return result;
}

// This says that the buffer is free again, and leaves the request to be waited for or freed.
int MPI_Request_get_status(MPI_Request request, int* done, MPI_Status* status) {
  CheckedCall const checked("MPI_Request_get_status");
  if (!checked) return PMPI_Request_get_status(request, done, status);
  Requests const held(1, &request);
  if (held.is_first_test()) return not_yet(done);
  MPI_Status seen{};
  auto const result = PMPI_Request_get_status(request, done, &seen);
  held.note_test(*done != 0);
  if (*done == 0) return result;
  if (status != MPI_STATUS_IGNORE) *status = seen;
  if (auto const operation = find_operation(request)) complete(*operation, seen);
  return result;
}

// A pending operation still has to finish, so the monitor takes over its request.
int MPI_Request_free(MPI_Request* request) {
  CheckedCall const checked("MPI_Request_free");
  if (checked) check_not_null(request);
  if (checked) check_usable(*request);
  auto const operation = find_operation(*request);
  if (operation && operation->active) {
    operation->detached = true;
    *request = MPI_REQUEST_NULL;
    return MPI_SUCCESS;
  }
  if (operation) forget(operation);
  return PMPI_Request_free(request);
}
