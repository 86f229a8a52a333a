#include "scale/prediction.hpp"

#include <algorithm>
#include <cmath>

namespace lockstep::scale {
namespace {

// On few ranks nobody has a neighbour on every side, so it is the length of a message that follows
// a power, and not a rank's total. A reduction is counted as a message, but carries next to
// nothing.
double message_length(Traffic const& traffic) {
  return traffic.bytes / std::max(traffic.messages - traffic.collectives, 1.0);
}

double seconds_of_messages(Link const& link, TrafficLaw const& traffic, double size, int ranks) {
  if (ranks == 1) return 0;
  // A collective is a tree, whose first level is already among the messages.
  double const levels = std::ceil(std::log2(ranks));
  double const latencies = traffic.counted.messages + traffic.counted.collectives * (levels - 1);
  return latencies * link.latency + traffic.bytes(size, ranks) / link.bandwidth;
}

}  // namespace

double TrafficLaw::bytes(double size, int ranks) const {
  return counted.bytes * std::pow(size / counted.size, size_power) *
         std::pow(static_cast<double>(ranks) / counted.ranks, ranks_power);
}

TrafficLaw fit_traffic(Traffic const& smaller, Traffic const& middle, Traffic const& wider) {
  TrafficLaw law{wider};
  if (std::min({smaller.bytes, middle.bytes, wider.bytes}) <= 0) return law;
  auto const growth = [](Traffic const& from, Traffic const& to) {
    return std::log(message_length(to) / message_length(from));
  };
  if (middle.size > smaller.size) {
    law.size_power = growth(smaller, middle) / std::log(middle.size / smaller.size);
  }
  law.ranks_power = (growth(middle, wider) - law.size_power * std::log(wider.size / middle.size)) /
                    std::log(static_cast<double>(wider.ranks) / middle.ranks);
  return law;
}

Prediction predict(Curves const& measured, int hosts, Link const& link, TrafficLaw const& traffic) {
  // With a node full, its ranks share its memory's bandwidth, as they will on every node.
  auto const& widest = measured.weak.back();
  double const rate_of_a_rank = widest.rate() / widest.ranks;
  double const size = measured.strong.front().size;

  Prediction prediction{link, traffic, (widest.ranks + hosts - 1) / hosts};
  auto const point = [&](double whole, int ranks) {
    double const waiting = seconds_of_messages(link, traffic, whole, ranks);
    return Point{ranks, whole, whole / ranks / rate_of_a_rank + waiting, false, waiting};
  };
  for (int nodes = 1; nodes <= most_nodes; nodes *= 2) {
    int const ranks = nodes * prediction.ranks_a_node;
    prediction.curves.strong.push_back(point(size, ranks));
    prediction.curves.weak.push_back(point(size * ranks, ranks));
  }
  return prediction;
}

}  // namespace lockstep::scale
