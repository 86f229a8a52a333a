#include "model/runtime/happens_before.hpp"

#include <algorithm>
#include <vector>

namespace lockstep::model {
namespace {

struct Node {
  Knowledge parents[2];
  std::uint32_t first;
  std::uint32_t end;
  Time before;
  Time latest;  // No access from this time on is known here or in any ancestor.
  std::uint32_t visit;
};

std::vector<Node> nodes(1);
std::uint32_t visit = 0;
std::vector<Knowledge> to_visit;

// The last thread to finish may read what thousands of others wrote. Its knowledge is then spread
// out once, as a time for each thread, instead of being searched again for every read.
constexpr int longest_search = 256;
Knowledge flattened = 0;
std::vector<Time> known_until;

// Calls `stop_at` for each node that may know of an access at that time, until it returns true.
template <class Function>
bool search(Knowledge root, Time time, Function const& stop_at) {
  ++visit;
  to_visit.assign(1, root);
  for (std::size_t next = 0; next < to_visit.size(); ++next) {
    Node& node = nodes[to_visit[next]];
    if (node.visit == visit || node.latest <= time) continue;
    node.visit = visit;
    if (stop_at(node)) return true;
    to_visit.insert(to_visit.end(), std::begin(node.parents), std::end(node.parents));
  }
  return false;
}

void flatten(Knowledge root) {
  flattened = root;
  known_until.clear();
  search(root, 0, [](Node const& node) {
    if (known_until.size() < node.end) known_until.resize(node.end);
    for (auto thread = node.first; thread < node.end; ++thread) {
      known_until[thread] = std::max(known_until[thread], node.before);
    }
    return false;
  });
}

Knowledge add(Node node) {
  node.latest =
      std::max({node.before, nodes[node.parents[0]].latest, nodes[node.parents[1]].latest});
  nodes.push_back(node);
  return static_cast<Knowledge>(nodes.size() - 1);
}

}  // namespace

Knowledge learn(Knowledge known, std::uint32_t first, std::uint32_t end, Time before) {
  return before == 0 ? known : add({{known, 0}, first, end, before, 0, 0});
}

Knowledge join(Knowledge a, Knowledge b) {
  auto const has = [](Knowledge child, Knowledge parent) {
    return parent == 0 || child == parent || nodes[child].parents[0] == parent ||
           nodes[child].parents[1] == parent;
  };
  if (has(a, b)) return a;
  if (has(b, a)) return b;
  return add({{a, b}, 0, 0, 0, 0, 0});
}

bool covers(Knowledge known, Stamp const& access) {
  if (known == 0) return false;
  if (known != flattened) {
    int visited = 0;
    bool const stopped = search(known, access.time, [&](Node const& node) {
      return ++visited > longest_search ||
             (access.thread >= node.first && access.thread < node.end && access.time < node.before);
    });
    if (visited <= longest_search) return stopped;
    flatten(known);
  }
  return access.thread < known_until.size() && access.time < known_until[access.thread];
}

void forget_knowledge() {
  nodes.resize(1);
  flattened = 0;
}

}  // namespace lockstep::model
