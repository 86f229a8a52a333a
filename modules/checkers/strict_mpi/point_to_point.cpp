// Sends, receives and probes. A standard send becomes a synchronous one, as the standard allows, so
// code that counts on MPI to buffer its messages deadlocks at every size.
#include <map>

#include "strict_mpi/any_source.hpp"
#include "strict_mpi/message_counts.hpp"
#include "strict_mpi/message_types.hpp"
#include "strict_mpi/monitor.hpp"
#include "strict_mpi/polling.hpp"

using namespace lockstep::strict_mpi;

namespace {

using Post = int (*)(void const*, int, MPI_Datatype, int, int, MPI_Comm, MPI_Request*);

struct Message {
  void const* data;
  int count;
  MPI_Datatype type;
  int peer;
  int tag;
  MPI_Comm comm;
  std::optional<Signature> signature{};  // Of the original, if this is a packed copy.
};

// `blocking`: the wrapper waits for it. `persistent`: MPI_Start begins it.
enum class Style { blocking, immediate, persistent };

int post_receive(void const* data, int count, MPI_Datatype type, int source, int tag, MPI_Comm comm,
                 MPI_Request* request) {
  return PMPI_Irecv(const_cast<void*>(data), count, type, source, tag, comm, request);
}

int prepare_receive(void const* data, int count, MPI_Datatype type, int source, int tag,
                    MPI_Comm comm, MPI_Request* request) {
  return PMPI_Recv_init(const_cast<void*>(data), count, type, source, tag, comm, request);
}

Handle describe(Role role, Message const& message) {
  auto operation = std::make_shared<Operation>(Operation{role, communicator_of(message.comm)});
  operation->local = message.peer == MPI_PROC_NULL;
  bool const sends = role == Role::send;
  if (operation->local && !sends && message.count > 0) note_possible_write(message.data);
  if (operation->local) return operation;
  operation->channel = sends ? operation->communicator->channel_to(message.peer, message.tag)
                             : operation->communicator->channel_from(message.peer, message.tag);
  operation->buffers.emplace_back(message.data, message.count, message.type,
                                  sends ? Access::read : Access::write);
  return operation;
}

void begin(Operation& operation, Style style, std::optional<Signature> const& signature = {}) {
  if (operation.buffers.empty()) return;
  check_buffers(operation.buffers);
  if (style != Style::blocking) guard_buffers(operation);
  operation.order = message_types::next_in_order();
  if (operation.role != Role::send) return;
  auto const& buffer = operation.buffers[0];
  message_types::record(
      Role::send, *operation.communicator, operation.order,
      {operation.channel, signature.value_or(buffer.signature()), buffer.bytes(), operation.site});
  operation.number = message_counts::send(operation.channel, buffer.bytes(), CheckedCall::site());
}

Handle start(Role role, Style style, Post post, Message message) {
  auto operation = describe(role, message);
  operation->persistent = style == Style::persistent;
  operation->local = operation->local || post == PMPI_Ibsend || post == PMPI_Bsend_init;
  if (style != Style::blocking && !operation->buffers.empty()) {
    auto const& staging = operation->staging.emplace(operation->buffers[0].bytes());
    message.data = staging.data();
    message.count = static_cast<int>(staging.size());
    message.type = MPI_PACKED;
  }
  if (!operation->persistent) begin(*operation, style, message.signature);
  post(message.data, message.count, message.type, message.peer, message.tag, message.comm,
       &operation->request);
  track(operation);
  return operation;
}

int start_request(Role role, Style style, Post post, Message const& message, MPI_Request* request) {
  check_not_null(request);
  // Nothing is moved, and MPI gives all such operations one shared request.
  if (message.peer == MPI_PROC_NULL) {
    if (role == Role::receive && message.count > 0) note_possible_write(message.data);
    return post(message.data, message.count, message.type, message.peer, message.tag, message.comm,
                request);
  }
  *request = start(role, style, post, message)->request;
  return MPI_SUCCESS;
}

int give_status(Operation const& receive, MPI_Status* status) {
  if (status != MPI_STATUS_IGNORE) *status = receive.status;
  return MPI_SUCCESS;
}

Handle start_blocking_receive(Message message) {
  message.peer = any_source::choose(message.peer, message.tag, message.comm);
  return start(Role::receive, Style::blocking, post_receive, message);
}

int exchange(Message const& out, Message const& in, MPI_Status* status) {
  auto const send = start(Role::send, Style::blocking, PMPI_Issend, out);
  auto const receive = start_blocking_receive(in);
  finish({receive, send});
  return give_status(*receive, status);
}

Handle describe_probe(int source, int tag, MPI_Comm comm) {
  return describe(Role::receive, {nullptr, 0, MPI_BYTE, source, tag, comm});
}

// Waits as a receive would, and leaves the message where it is. Returns the source to probe.
int await_message(int source, int tag, MPI_Comm comm) {
  source = any_source::choose(source, tag, comm);
  int found = 0;
  wait_until(
      [&] {
        PMPI_Iprobe(source, tag, comm, &found, MPI_STATUS_IGNORE);
        return found != 0;
      },
      {describe_probe(source, tag, comm)});
  return source;
}

struct Match {
  std::shared_ptr<Communicator> communicator;
  Channel channel;
  std::int64_t order;
};
std::map<MPI_Message, Match> matches;  // Those that are not yet received.

// A matched probe takes the message out of its channel, so that is when it counts as received.
void note_match(MPI_Comm comm, MPI_Message message, MPI_Status const& matched, MPI_Status* status) {
  if (status != MPI_STATUS_IGNORE) *status = matched;
  if (matched.MPI_SOURCE == MPI_PROC_NULL) return;
  auto const communicator = communicator_of(comm);
  auto const channel = communicator->channel_from(matched.MPI_SOURCE, matched.MPI_TAG);
  int bytes = 0;
  PMPI_Get_count(&matched, MPI_BYTE, &bytes);
  message_counts::arrive(channel);
  message_counts::deliver(channel, bytes);
  auto const order = message_types::next_in_order();
  message_types::record(Role::receive, *communicator, order, {channel});
  matches.insert_or_assign(message, Match{communicator, channel, order});
}

Handle receive_matched(void* data, int count, MPI_Datatype type, MPI_Message* message) {
  auto operation = std::make_shared<Operation>(Operation{.role = Role::receive, .local = true});
  if (*message != MPI_MESSAGE_NO_PROC) {
    operation->buffers.emplace_back(data, count, type, Access::write);
  }
  check_buffers(operation->buffers);
  if (auto const match = matches.extract(*message)) {
    auto const& [communicator, channel, order] = match.mapped();
    message_types::record(Role::receive, *communicator, order,
                          {channel, operation->buffers[0].signature(), 0, operation->site});
  }
  PMPI_Imrecv(data, count, type, message, &operation->request);
  track(operation);
  return operation;
}

}  // namespace

#define LOCKSTEP_SEND(Name, post)                                                                  \
  int MPI_##Name(void const* data, int count, MPI_Datatype type, int to, int tag, MPI_Comm comm) { \
    CheckedCall const checked("MPI_" #Name);                                                       \
    if (!checked) return PMPI_##Name(data, count, type, to, tag, comm);                            \
    finish({start(Role::send, Style::blocking, post, {data, count, type, to, tag, comm})});        \
    return MPI_SUCCESS;                                                                            \
  }

#define LOCKSTEP_REQUEST(Name, Data, role, style, post)                                     \
  int MPI_##Name(Data data, int count, MPI_Datatype type, int peer, int tag, MPI_Comm comm, \
                 MPI_Request* request) {                                                    \
    CheckedCall const checked("MPI_" #Name);                                                \
    if (!checked) return PMPI_##Name(data, count, type, peer, tag, comm, request);          \
    return start_request(role, style, post, {data, count, type, peer, tag, comm}, request); \
  }

LOCKSTEP_SEND(Send, PMPI_Issend)
LOCKSTEP_SEND(Ssend, PMPI_Issend)
LOCKSTEP_SEND(Rsend, PMPI_Issend)
LOCKSTEP_REQUEST(Isend, void const*, Role::send, Style::immediate, PMPI_Issend)
LOCKSTEP_REQUEST(Issend, void const*, Role::send, Style::immediate, PMPI_Issend)
LOCKSTEP_REQUEST(Irsend, void const*, Role::send, Style::immediate, PMPI_Issend)
LOCKSTEP_REQUEST(Ibsend, void const*, Role::send, Style::immediate, PMPI_Ibsend)
LOCKSTEP_REQUEST(Irecv, void*, Role::receive, Style::immediate, post_receive)
LOCKSTEP_REQUEST(Send_init, void const*, Role::send, Style::persistent, PMPI_Ssend_init)
LOCKSTEP_REQUEST(Ssend_init, void const*, Role::send, Style::persistent, PMPI_Ssend_init)
LOCKSTEP_REQUEST(Rsend_init, void const*, Role::send, Style::persistent, PMPI_Ssend_init)
LOCKSTEP_REQUEST(Bsend_init, void const*, Role::send, Style::persistent, PMPI_Bsend_init)
LOCKSTEP_REQUEST(Recv_init, void*, Role::receive, Style::persistent, prepare_receive)

int MPI_Bsend(void const* data, int count, MPI_Datatype type, int to, int tag, MPI_Comm comm) {
  CheckedCall const checked("MPI_Bsend");
  if (checked) begin(*describe(Role::send, {data, count, type, to, tag, comm}), Style::blocking);
  return PMPI_Bsend(data, count, type, to, tag, comm);
}

int MPI_Recv(void* data, int count, MPI_Datatype type, int from, int tag, MPI_Comm comm,
             MPI_Status* status) {
  CheckedCall const checked("MPI_Recv");
  if (!checked) return PMPI_Recv(data, count, type, from, tag, comm, status);
  auto const receive = start_blocking_receive({data, count, type, from, tag, comm});
  finish({receive});
  return give_status(*receive, status);
}

int MPI_Sendrecv(void const* out, int out_count, MPI_Datatype out_type, int to, int out_tag,
                 void* in, int in_count, MPI_Datatype in_type, int from, int in_tag, MPI_Comm comm,
                 MPI_Status* status) {
  CheckedCall const checked("MPI_Sendrecv");
  if (!checked) {
    return PMPI_Sendrecv(out, out_count, out_type, to, out_tag, in, in_count, in_type, from, in_tag,
                         comm, status);
  }
  if (to != MPI_PROC_NULL && from != MPI_PROC_NULL) {
    check_buffers(
        {{out, out_count, out_type, Access::read}, {in, in_count, in_type, Access::write}});
  }
  return exchange({out, out_count, out_type, to, out_tag, comm},
                  {in, in_count, in_type, from, in_tag, comm}, status);
}

int MPI_Sendrecv_replace(void* data, int count, MPI_Datatype type, int to, int out_tag, int from,
                         int in_tag, MPI_Comm comm, MPI_Status* status) {
  CheckedCall const checked("MPI_Sendrecv_replace");
  if (!checked) {
    return PMPI_Sendrecv_replace(data, count, type, to, out_tag, from, in_tag, comm, status);
  }
  Buffer const out(data, to == MPI_PROC_NULL ? 0 : count, type, Access::read);
  check_buffers({out});
  auto const copy = out.pack();
  return exchange(
      {copy.data(), static_cast<int>(copy.size()), MPI_PACKED, to, out_tag, comm, out.signature()},
      {data, count, type, from, in_tag, comm}, status);
}

int MPI_Start(MPI_Request* request) {
  CheckedCall const checked("MPI_Start");
  return checked ? MPI_Startall(1, request) : PMPI_Start(request);
}

int MPI_Startall(int count, MPI_Request* requests) {
  CheckedCall const checked("MPI_Startall");
  if (checked && count > 0) check_not_null(requests);
  for (int i = 0; i < count; ++i) {
    if (checked) check_usable(requests[i]);
    auto const operation = find_operation(requests[i]);
    if (!operation) continue;
    if (operation->active) {
      (finding_on_rank("mpi_leak")
       << CheckedCall::site() << " starts the request of " << operation->site
       << ", which is still pending. Wait for it first.")
          .report_and_stop();
    }
    begin(*operation, Style::persistent);
    operation->active = true;
    operation->finished = false;
    operation->tested = false;
  }
  return PMPI_Startall(count, requests);
}

int MPI_Probe(int from, int tag, MPI_Comm comm, MPI_Status* status) {
  CheckedCall const checked("MPI_Probe");
  if (checked) from = await_message(from, tag, comm);
  return PMPI_Probe(from, tag, comm, status);
}

int MPI_Iprobe(int from, int tag, MPI_Comm comm, int* found, MPI_Status* status) {
  CheckedCall const checked("MPI_Iprobe");
  auto const result = PMPI_Iprobe(from, tag, comm, found, status);
  if (checked && *found == 0) note_failed_poll({describe_probe(from, tag, comm)});
  return result;
}

int MPI_Mprobe(int from, int tag, MPI_Comm comm, MPI_Message* message, MPI_Status* status) {
  CheckedCall const checked("MPI_Mprobe");
  if (!checked) return PMPI_Mprobe(from, tag, comm, message, status);
  from = await_message(from, tag, comm);
  MPI_Status matched{};
  auto const result = PMPI_Mprobe(from, tag, comm, message, &matched);
  note_match(comm, *message, matched, status);
  return result;
}

int MPI_Improbe(int from, int tag, MPI_Comm comm, int* found, MPI_Message* message,
                MPI_Status* status) {
  CheckedCall const checked("MPI_Improbe");
  if (!checked) return PMPI_Improbe(from, tag, comm, found, message, status);
  MPI_Status matched{};
  auto const result = PMPI_Improbe(from, tag, comm, found, message, &matched);
  if (*found != 0) note_match(comm, *message, matched, status);
  if (*found == 0) note_failed_poll({describe_probe(from, tag, comm)});
  return result;
}

int MPI_Mrecv(void* data, int count, MPI_Datatype type, MPI_Message* message, MPI_Status* status) {
  CheckedCall const checked("MPI_Mrecv");
  if (!checked) return PMPI_Mrecv(data, count, type, message, status);
  auto const receive = receive_matched(data, count, type, message);
  finish({receive});
  return give_status(*receive, status);
}

int MPI_Imrecv(void* data, int count, MPI_Datatype type, MPI_Message* message,
               MPI_Request* request) {
  CheckedCall const checked("MPI_Imrecv");
  if (!checked) return PMPI_Imrecv(data, count, type, message, request);
  check_not_null(request);
  *request = receive_matched(data, count, type, message)->request;
  return MPI_SUCCESS;
}

#if MPI_VERSION >= 4 || OMPI_MAJOR_VERSION >= 5

namespace {

// The send goes from a copy and is left to the monitor, so the receive's request stands for both.
int start_exchange(Message const& out, Message const& in, MPI_Request* request) {
  start(Role::send, Style::immediate, PMPI_Issend, out)->detached = true;
  return start_request(Role::receive, Style::immediate, post_receive, in, request);
}

}  // namespace

int MPI_Isendrecv(void const* out, int out_count, MPI_Datatype out_type, int to, int out_tag,
                  void* in, int in_count, MPI_Datatype in_type, int from, int in_tag, MPI_Comm comm,
                  MPI_Request* request) {
  CheckedCall const checked("MPI_Isendrecv");
  if (!checked) {
    return PMPI_Isendrecv(out, out_count, out_type, to, out_tag, in, in_count, in_type, from,
                          in_tag, comm, request);
  }
  return start_exchange({out, out_count, out_type, to, out_tag, comm},
                        {in, in_count, in_type, from, in_tag, comm}, request);
}

int MPI_Isendrecv_replace(void* data, int count, MPI_Datatype type, int to, int out_tag, int from,
                          int in_tag, MPI_Comm comm, MPI_Request* request) {
  CheckedCall const checked("MPI_Isendrecv_replace");
  if (!checked) {
    return PMPI_Isendrecv_replace(data, count, type, to, out_tag, from, in_tag, comm, request);
  }
  return start_exchange({data, count, type, to, out_tag, comm},
                        {data, count, type, from, in_tag, comm}, request);
}

#endif
