// Sends, receives and probes. A standard send becomes a synchronous one, as the standard allows, so
// code that counts on MPI to buffer its messages deadlocks at every size.
#include "strict_mpi/message_counts.hpp"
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
  if (operation->local) return operation;
  bool const sends = role == Role::send;
  operation->channel = sends ? operation->communicator->channel_to(message.peer, message.tag)
                             : operation->communicator->channel_from(message.peer, message.tag);
  operation->buffers.emplace_back(message.data, message.count, message.type,
                                  sends ? Access::read : Access::write);
  return operation;
}

void begin(Operation& operation, Style style) {
  if (operation.buffers.empty()) return;
  claim(operation.buffers);
  if (style != Style::blocking) lend_buffers(operation);
  if (operation.role != Role::send) return;
  operation.number =
      message_counts::send(operation.channel, operation.buffers[0].bytes(), Watch::origin());
}

Handle start(Role role, Style style, Post post, Message message) {
  auto operation = describe(role, message);
  operation->persistent = style == Style::persistent;
  operation->local = operation->local || post == PMPI_Ibsend || post == PMPI_Bsend_init;
  if (style != Style::blocking && !operation->buffers.empty()) {
    auto const& parcel = operation->parcel.emplace(operation->buffers[0].bytes());
    message.data = parcel.data();
    message.count = static_cast<int>(parcel.size());
    message.type = MPI_PACKED;
  }
  if (!operation->persistent) begin(*operation, style);
  post(message.data, message.count, message.type, message.peer, message.tag, message.comm,
       &operation->request);
  track(operation);
  return operation;
}

int hand_over(Role role, Style style, Post post, Message const& message, MPI_Request* request) {
  // Nothing is moved, and MPI gives all such operations one shared request.
  if (message.peer == MPI_PROC_NULL) {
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

int exchange(Message const& out, Message const& in, MPI_Status* status) {
  auto const receive = start(Role::receive, Style::blocking, post_receive, in);
  finish({receive, start(Role::send, Style::blocking, PMPI_Issend, out)});
  return give_status(*receive, status);
}

Handle describe_probe(int source, int tag, MPI_Comm comm) {
  return describe(Role::receive, {nullptr, 0, MPI_BYTE, source, tag, comm});
}

// Waits as a receive would, and leaves the message where it is.
void await_message(int source, int tag, MPI_Comm comm) {
  int found = 0;
  wait_until(
      [&] {
        PMPI_Iprobe(source, tag, comm, &found, MPI_STATUS_IGNORE);
        return found != 0;
      },
      {describe_probe(source, tag, comm)});
}

// A matched probe takes the message out of its channel, so that is when it counts as received.
void note_match(MPI_Comm comm, MPI_Status const& matched, MPI_Status* status) {
  if (status != MPI_STATUS_IGNORE) *status = matched;
  if (matched.MPI_SOURCE == MPI_PROC_NULL) return;
  auto const channel = communicator_of(comm)->channel_from(matched.MPI_SOURCE, matched.MPI_TAG);
  int bytes = 0;
  PMPI_Get_count(&matched, MPI_BYTE, &bytes);
  message_counts::arrive(channel);
  message_counts::deliver(channel, bytes);
}

Handle receive_matched(void* data, int count, MPI_Datatype type, MPI_Message* message) {
  auto operation = std::make_shared<Operation>(Operation{.role = Role::receive, .local = true});
  if (*message != MPI_MESSAGE_NO_PROC) {
    operation->buffers.emplace_back(data, count, type, Access::write);
  }
  claim(operation->buffers);
  PMPI_Imrecv(data, count, type, message, &operation->request);
  track(operation);
  return operation;
}

}  // namespace

#define LOCKSTEP_SEND(Name, post)                                                                  \
  int MPI_##Name(void const* data, int count, MPI_Datatype type, int to, int tag, MPI_Comm comm) { \
    Watch const watch("MPI_" #Name);                                                               \
    if (!watch) return PMPI_##Name(data, count, type, to, tag, comm);                              \
    finish({start(Role::send, Style::blocking, post, {data, count, type, to, tag, comm})});        \
    return MPI_SUCCESS;                                                                            \
  }

#define LOCKSTEP_REQUEST(Name, Data, role, style, post)                                     \
  int MPI_##Name(Data data, int count, MPI_Datatype type, int peer, int tag, MPI_Comm comm, \
                 MPI_Request* request) {                                                    \
    Watch const watch("MPI_" #Name);                                                        \
    if (!watch) return PMPI_##Name(data, count, type, peer, tag, comm, request);            \
    return hand_over(role, style, post, {data, count, type, peer, tag, comm}, request);     \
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
  Watch const watch("MPI_Bsend");
  if (watch) begin(*describe(Role::send, {data, count, type, to, tag, comm}), Style::blocking);
  return PMPI_Bsend(data, count, type, to, tag, comm);
}

int MPI_Recv(void* data, int count, MPI_Datatype type, int from, int tag, MPI_Comm comm,
             MPI_Status* status) {
  Watch const watch("MPI_Recv");
  if (!watch) return PMPI_Recv(data, count, type, from, tag, comm, status);
  auto const receive =
      start(Role::receive, Style::blocking, post_receive, {data, count, type, from, tag, comm});
  finish({receive});
  return give_status(*receive, status);
}

int MPI_Sendrecv(void const* out, int out_count, MPI_Datatype out_type, int to, int out_tag,
                 void* in, int in_count, MPI_Datatype in_type, int from, int in_tag, MPI_Comm comm,
                 MPI_Status* status) {
  Watch const watch("MPI_Sendrecv");
  if (!watch) {
    return PMPI_Sendrecv(out, out_count, out_type, to, out_tag, in, in_count, in_type, from, in_tag,
                         comm, status);
  }
  if (to != MPI_PROC_NULL && from != MPI_PROC_NULL) {
    claim({{out, out_count, out_type, Access::read}, {in, in_count, in_type, Access::write}});
  }
  return exchange({out, out_count, out_type, to, out_tag, comm},
                  {in, in_count, in_type, from, in_tag, comm}, status);
}

int MPI_Sendrecv_replace(void* data, int count, MPI_Datatype type, int to, int out_tag, int from,
                         int in_tag, MPI_Comm comm, MPI_Status* status) {
  Watch const watch("MPI_Sendrecv_replace");
  if (!watch) {
    return PMPI_Sendrecv_replace(data, count, type, to, out_tag, from, in_tag, comm, status);
  }
  Buffer const out(data, to == MPI_PROC_NULL ? 0 : count, type, Access::read);
  claim({out});
  auto const copy = out.pack();
  return exchange({copy.data(), static_cast<int>(copy.size()), MPI_PACKED, to, out_tag, comm},
                  {data, count, type, from, in_tag, comm}, status);
}

int MPI_Start(MPI_Request* request) {
  Watch const watch("MPI_Start");
  return watch ? MPI_Startall(1, request) : PMPI_Start(request);
}

int MPI_Startall(int count, MPI_Request* requests) {
  Watch const watch("MPI_Startall");
  for (int i = 0; i < count; ++i) {
    if (watch) check_usable(requests[i]);
    auto const operation = find_operation(requests[i]);
    if (!operation) continue;
    if (operation->active) {
      (complain("mpi_leak") << Watch::origin() << " starts the request of " << operation->origin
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
  Watch const watch("MPI_Probe");
  if (watch) await_message(from, tag, comm);
  return PMPI_Probe(from, tag, comm, status);
}

int MPI_Iprobe(int from, int tag, MPI_Comm comm, int* found, MPI_Status* status) {
  Watch const watch("MPI_Iprobe");
  auto const result = PMPI_Iprobe(from, tag, comm, found, status);
  if (watch && *found == 0) note_poll_in_vain({describe_probe(from, tag, comm)});
  return result;
}

int MPI_Mprobe(int from, int tag, MPI_Comm comm, MPI_Message* message, MPI_Status* status) {
  Watch const watch("MPI_Mprobe");
  if (!watch) return PMPI_Mprobe(from, tag, comm, message, status);
  await_message(from, tag, comm);
  MPI_Status matched{};
  auto const result = PMPI_Mprobe(from, tag, comm, message, &matched);
  note_match(comm, matched, status);
  return result;
}

int MPI_Improbe(int from, int tag, MPI_Comm comm, int* found, MPI_Message* message,
                MPI_Status* status) {
  Watch const watch("MPI_Improbe");
  if (!watch) return PMPI_Improbe(from, tag, comm, found, message, status);
  MPI_Status matched{};
  auto const result = PMPI_Improbe(from, tag, comm, found, message, &matched);
  if (*found != 0) note_match(comm, matched, status);
  if (*found == 0) note_poll_in_vain({describe_probe(from, tag, comm)});
  return result;
}

int MPI_Mrecv(void* data, int count, MPI_Datatype type, MPI_Message* message, MPI_Status* status) {
  Watch const watch("MPI_Mrecv");
  if (!watch) return PMPI_Mrecv(data, count, type, message, status);
  auto const receive = receive_matched(data, count, type, message);
  finish({receive});
  return give_status(*receive, status);
}

int MPI_Imrecv(void* data, int count, MPI_Datatype type, MPI_Message* message,
               MPI_Request* request) {
  Watch const watch("MPI_Imrecv");
  if (!watch) return PMPI_Imrecv(data, count, type, message, request);
  *request = receive_matched(data, count, type, message)->request;
  return MPI_SUCCESS;
}

#if MPI_VERSION >= 4 || OMPI_MAJOR_VERSION >= 5

namespace {

// The send goes from a copy and is left to the monitor, so the receive's request stands for both.
int start_exchange(Message const& out, Message const& in, MPI_Request* request) {
  start(Role::send, Style::immediate, PMPI_Issend, out)->orphan = true;
  return hand_over(Role::receive, Style::immediate, post_receive, in, request);
}

}  // namespace

int MPI_Isendrecv(void const* out, int out_count, MPI_Datatype out_type, int to, int out_tag,
                  void* in, int in_count, MPI_Datatype in_type, int from, int in_tag, MPI_Comm comm,
                  MPI_Request* request) {
  Watch const watch("MPI_Isendrecv");
  if (!watch) {
    return PMPI_Isendrecv(out, out_count, out_type, to, out_tag, in, in_count, in_type, from,
                          in_tag, comm, request);
  }
  return start_exchange({out, out_count, out_type, to, out_tag, comm},
                        {in, in_count, in_type, from, in_tag, comm}, request);
}

int MPI_Isendrecv_replace(void* data, int count, MPI_Datatype type, int to, int out_tag, int from,
                          int in_tag, MPI_Comm comm, MPI_Request* request) {
  Watch const watch("MPI_Isendrecv_replace");
  if (!watch) {
    return PMPI_Isendrecv_replace(data, count, type, to, out_tag, from, in_tag, comm, request);
  }
  return start_exchange({data, count, type, to, out_tag, comm},
                        {data, count, type, from, in_tag, comm}, request);
}

#endif
