// All that `lab scale` finds out about one answer, and the three forms in which it is shown.
#pragma once

#include <optional>
#include <string>
#include <vector>

namespace lockstep::scale {

// One step of the whole problem, on so many ranks.
struct Point {
  int ranks = 1;
  double size = 0;
  double seconds = 0;
  bool disturbed = false;  // Measured: its ranks had to queue for cores.
  double waiting = 0;      // Predicted: the part of `seconds` that goes to messages.

  double rate() const { return size / seconds; }
};

struct Curves {
  std::vector<Point> strong;  // The problem stays the same.
  std::vector<Point> weak;    // Each rank's share stays the same.
};

struct Link {
  double latency = 0;    // In seconds.
  double bandwidth = 0;  // In bytes a second.
  std::string source{};  // Where the figures came from.
};

// What the busiest rank moves in one step, as strict MPI counts it.
struct Traffic {
  int ranks = 0;
  double size = 0;
  double messages = 0;
  double bytes = 0;
  double collectives = 0;
};

// At another size or count of ranks there are as many messages, and their lengths follow powers.
struct TrafficLaw {
  Traffic counted;
  double size_power = 0;
  double ranks_power = 0;

  double bytes(double size, int ranks) const;
};

struct Prediction {
  Link link;
  TrafficLaw traffic;
  int ranks_a_node = 1;
  Curves curves{};
};

struct Study {
  std::string lab;
  std::string file;
  std::string preset;
  std::string unit;
  int threads = 1;
  int steps = 0;
  int hosts = 1;
  Curves measured{};  // Both start with the same run on one rank.
  std::optional<Prediction> prediction{};
  std::vector<std::string> notes{};

  // A ratio of rates, so that it means the same for both curves, and when sizes were rounded.
  double speedup(Point const& point) const { return point.rate() / measured.strong.at(0).rate(); }
  double efficiency(Point const& point) const { return speedup(point) / point.ranks; }
};

std::string text_of(Study const& study);
std::string json_of(Study const& study, std::string const& plot_file);
std::string plot_of(Study const& study);  // SVG

}  // namespace lockstep::scale
