#include "strict_mpi/message_counts.hpp"

#include <map>

#include "journal/journal.hpp"
#include "strict_mpi/traffic.hpp"

namespace lockstep::strict_mpi {
namespace {

using Tallies = std::map<Channel, Tally>;

struct Books {
  int rank = 0;
  Tallies sent{};
  Tallies received{};
  Tallies collectives{};
  std::vector<Channel> history{};
  std::map<int, Traffic> by_peer{};
  Traffic out{};
  Traffic in{};
  std::size_t bytes_moved_otherwise = 0;
} books;

Tally& raise(Tallies& tallies, Channel const& channel) {
  auto& tally = tallies.try_emplace(channel, Tally{channel}).first->second;
  ++tally.count;
  return tally;
}

std::vector<Tally> list_of(Tallies const& tallies) {
  std::vector<Tally> list;
  for (auto const& [channel, tally] : tallies) {
    list.push_back(tally);
  }
  return list;
}

void add(Traffic& traffic, std::size_t bytes) {
  ++traffic.messages;
  traffic.bytes += bytes;
}

// A message from a rank to itself crosses no link, so it costs nothing.
void count_message(Traffic& total, int peer, Channel const& channel, std::size_t bytes) {
  if (peer == books.rank) return;
  add(total, bytes);
  add(books.by_peer[peer], bytes);
  books.history.push_back(channel);
}

void count_move(Traffic& total, std::size_t bytes) {
  if (bytes > 0) add(total, bytes);
  books.bytes_moved_otherwise += bytes;
}

}  // namespace

Traffic traffic_with(int rank) { return books.by_peer[rank]; }

void message_counts::open(int rank) { books = {rank}; }

std::int64_t message_counts::send(Channel const& channel, std::size_t bytes, Origin const& origin) {
  count_message(books.out, channel.to, channel, bytes);
  auto& tally = raise(books.sent, channel);
  tally.latest = origin;
  return tally.count;
}

std::int64_t message_counts::enter_collective(std::uint64_t communicator) {
  return raise(books.collectives, {communicator}).count;
}

void message_counts::arrive(Channel const& channel) { raise(books.received, channel); }

void message_counts::deliver(Channel const& channel, std::size_t bytes) {
  count_message(books.in, channel.from, channel, bytes);
}

void message_counts::move_out(std::size_t bytes) { count_move(books.out, bytes); }
void message_counts::move_in(std::size_t bytes) { count_move(books.in, bytes); }

Report message_counts::report(bool returned) {
  return {.rank = books.rank,
          .returned = returned,
          .sent = list_of(books.sent),
          .received = list_of(books.received),
          .collectives = list_of(books.collectives),
          .history = returned ? books.history : std::vector<Channel>{}};
}

void message_counts::write_counts() {
  auto const write = [](char const* name, auto value) {
    journal::count(name, static_cast<double>(value));
  };
  write("messages_sent", books.out.messages);
  write("bytes_sent", books.out.bytes);
  write("messages_received", books.in.messages);
  write("bytes_received", books.in.bytes);
  write("collective_bytes", books.bytes_moved_otherwise);
  write("collectives", 0);
  for (auto const& [channel, tally] : books.collectives) {
    write("collectives", tally.count);
  }
}

}  // namespace lockstep::strict_mpi
