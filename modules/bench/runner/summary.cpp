#include "runner/summary.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <vector>

namespace lockstep::bench {
namespace {

// Quartiles closer than this share of the median leave no doubt about where the median lies.
constexpr double steady_spread = 0.1;

struct Quartiles {
  double low, median, high;
};

Quartiles quartiles(std::vector<double> values) {
  std::ranges::sort(values);
  auto const quarter = values.size() / 4;
  return {values.at(quarter), values.at(values.size() / 2), values.at(values.size() - 1 - quarter)};
}

void judge_ratio(Json& row, Quartiles const& ratio) {
  double const least = row.at("least_ratio");
  bool const steady = ratio.high - ratio.low <= steady_spread * ratio.median;
  if (!steady && ratio.low < least && least <= ratio.high) {
    row["status"] = "not-run";
    row["reason"] = "the times vary too much to decide. Try again on an idle machine.";
  } else if (ratio.median < least) {
    row["status"] = "fail";
    row["reason"] = "the ratio is below its floor.";
  } else {
    row["status"] = "pass";
  }
}

void judge_memory(Json& row) {
  if (!row.contains("extra_bytes")) return;
  double const allowed =
      row.value("peer_extra_bytes", 0.0) + 0.1 * row.at("input_bytes").get<double>() + 16e6;
  row["most_extra_bytes"] = allowed;
  if (row.at("extra_bytes") <= allowed) return;
  row["status"] = "fail";
  row["reason"] = fmt::format("it takes {:.0f} MB of extra memory, and {:.0f} MB are allowed.",
                              row.at("extra_bytes").get<double>() / 1e6, allowed / 1e6);
}

}  // namespace

Json summarise(Json comparison) {
  if (comparison.contains("refused")) {
    return {{"status", "not-run"}, {"reason", comparison.at("refused")}, {"ratio", nullptr}};
  }
  if (comparison.contains("wrong")) {
    bool const ours = comparison.at("wrong") == "ours";
    comparison["status"] = ours ? "fail" : "error";
    comparison["reason"] = ours ? "our result is wrong." : "the peer's result is wrong.";
    comparison["ratio"] = nullptr;
    comparison.erase("wrong");
    return comparison;
  }
  if (!comparison.contains("nanoseconds")) {
    comparison.update({{"status", "pass"}, {"ratio", nullptr}});
    return comparison;
  }
  double const work = comparison.at("work");
  std::vector<double> ours;
  std::vector<double> peers;
  std::vector<double> ratios;
  for (auto const& pair : comparison.at("nanoseconds")) {
    ours.push_back(pair.at(0).get<double>() / 1e9);
    peers.push_back(pair.at(1).get<double>() / 1e9);
    ratios.push_back(peers.back() / ours.back() * work / comparison.value("peer_work", work));
  }
  comparison.erase("nanoseconds");
  auto const ratio = quartiles(ratios);
  double const seconds = quartiles(ours).median;
  double const rate = work / seconds;
  judge_ratio(comparison, ratio);
  judge_memory(comparison);
  comparison.update({{"ratio", ratio.median},
                     {"ratio_quartiles", {ratio.low, ratio.high}},
                     {"rounds", ratios.size()},
                     {"seconds", seconds},
                     {"peer_seconds", quartiles(peers).median},
                     {"rate", rate}});
  if (comparison.contains("roof"))
    comparison["share_of_roof"] = rate / comparison.at("roof").get<double>();
  return comparison;
}

Json summarise_in_sweep(Json comparison, std::int64_t size) {
  if (comparison.contains("least_ratio")) {
    comparison["least_ratio"] = size < (1 << 20) ? 0 : comparison["least_ratio"].get<double>() / 2;
  }
  return summarise(std::move(comparison));
}

void pair_rounds(Json& comparison, Json const& ours, Json const& peer) {
  auto const is_final = [](Json const& one) {
    return one.contains("wrong") || one.contains("refused");
  };
  if (is_final(comparison)) return;
  auto rounds =
      comparison.is_null() ? Json::array() : comparison.value("nanoseconds", Json::array());
  comparison = peer.contains("refused") ? peer : ours;
  if (is_final(comparison)) return;
  if (peer.contains("wrong")) comparison["wrong"] = "peer";
  if (!ours.contains("nanoseconds") || !peer.contains("nanoseconds")) return;

  auto const& our_rounds = ours.at("nanoseconds");
  auto const& peer_rounds = peer.at("nanoseconds");
  for (std::size_t k = 0; k < std::min(our_rounds.size(), peer_rounds.size()); ++k) {
    rounds.push_back({our_rounds[k].at(0), peer_rounds[k].at(0)});
  }
  comparison.update({{"nanoseconds", rounds},
                     {"peer_work", peer.at("work")},
                     {"peer_setting", fmt::format("one rank of {}", peer.value("threads", 1))},
                     {"peer_extra_bytes", peer.at("extra_bytes")}});
}

}  // namespace lockstep::bench
