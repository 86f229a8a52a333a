#include "model/runtime/happens_before.hpp"

#include <algorithm>
#include <vector>

namespace lockstep::model {
namespace {

struct Node {
  HappensBefore parents[2];
  std::uint32_t first;
  std::uint32_t end;
  Time before;
  Time latest;  // No access from this time on is included here or in any ancestor.
  std::uint32_t visit;
};

std::vector<Node> nodes(1);
std::uint32_t visit = 0;
std::vector<HappensBefore> to_visit;

// The last thread to finish may read what thousands of others wrote. Its set is then flattened
// once, as a time for each thread, instead of being searched again for every read.
constexpr int longest_search = 256;
HappensBefore flattened = 0;
std::vector<Time> ordered_until;

// Calls `stop_at` for each node that may include an access at that time, until it returns true.
template <class Function>
bool search(HappensBefore root, Time time, Function const& stop_at) {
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

void flatten(HappensBefore root) {
  flattened = root;
  ordered_until.clear();
  search(root, 0, [](Node const& node) {
    if (ordered_until.size() < node.end) ordered_until.resize(node.end);
    for (auto thread = node.first; thread < node.end; ++thread) {
      ordered_until[thread] = std::max(ordered_until[thread], node.before);
    }
    return false;
  });
}

HappensBefore add(Node node) {
  node.latest =
      std::max({node.before, nodes[node.parents[0]].latest, nodes[node.parents[1]].latest});
  nodes.push_back(node);
  return static_cast<HappensBefore>(nodes.size() - 1);
}

}  // namespace

HappensBefore add_accesses(HappensBefore earlier, std::uint32_t first, std::uint32_t end,
                           Time before) {
  return before == 0 ? earlier : add({{earlier, 0}, first, end, before, 0, 0});
}

HappensBefore join(HappensBefore a, HappensBefore b) {
  auto const has = [](HappensBefore child, HappensBefore parent) {
    return parent == 0 || child == parent || nodes[child].parents[0] == parent ||
           nodes[child].parents[1] == parent;
  };
  if (has(a, b)) return a;
  if (has(b, a)) return b;
  return add({{a, b}, 0, 0, 0, 0, 0});
}

bool covers(HappensBefore earlier, Stamp const& access) {
  if (earlier == 0) return false;
  if (earlier != flattened) {
    int visited = 0;
    bool const stopped = search(earlier, access.time, [&](Node const& node) {
      return ++visited > longest_search ||
             (access.thread >= node.first && access.thread < node.end && access.time < node.before);
    });
    if (visited <= longest_search) return stopped;
    flatten(earlier);
  }
  return access.thread < ordered_until.size() && access.time < ordered_until[access.thread];
}

void reset_happens_before() {
  nodes.resize(1);
  flattened = 0;
}

}  // namespace lockstep::model
