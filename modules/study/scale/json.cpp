// A study as docs/scaling.md describes its JSON.
#include "results/verdicts_json.hpp"
#include "scale/study.hpp"

namespace lockstep::scale {
namespace {

Json json_of(Study const& study, Point const& point) {
  return {{"ranks", point.ranks},
          {"size", point.size},
          {"seconds_a_step", point.seconds},
          {"speedup", study.speedup(point)},
          {"efficiency", study.efficiency(point)}};
}

Json measured_json(Study const& study, std::vector<Point> const& points) {
  auto rows = Json::array();
  for (auto const& point : points) {
    rows.emplace_back(json_of(study, point))["disturbed"] = point.disturbed;
  }
  return rows;
}

Json predicted_json(Study const& study, std::vector<Point> const& points, int ranks_a_node) {
  auto rows = Json::array();
  for (auto const& point : points) {
    auto& row = rows.emplace_back(json_of(study, point));
    row["nodes"] = point.ranks / ranks_a_node;
    row["seconds_in_messages"] = point.waiting;
  }
  return rows;
}

Json json_of(Study const& study, Prediction const& prediction) {
  auto const& [link, traffic, ranks_a_node, curves] = prediction;
  return {
      {"link", {{"latency", link.latency}, {"bandwidth", link.bandwidth}, {"source", link.source}}},
      {"traffic",
       {{"ranks", traffic.counted.ranks},
        {"size", traffic.counted.size},
        {"messages", traffic.counted.messages},
        {"bytes", traffic.counted.bytes},
        {"collectives", traffic.counted.collectives},
        {"size_power", traffic.size_power},
        {"ranks_power", traffic.ranks_power}}},
      {"strong", predicted_json(study, curves.strong, ranks_a_node)},
      {"weak", predicted_json(study, curves.weak, ranks_a_node)}};
}

}  // namespace

std::string json_of(Study const& study, std::string const& plot_file) {
  return lockstep::text_of(
      {{"format", 1},
       {"lab", study.lab},
       {"file", study.file},
       {"preset", study.preset},
       {"unit", study.unit},
       {"threads", study.threads},
       {"steps", study.steps},
       {"hosts", study.hosts},
       {"measured",
        {{"strong", measured_json(study, study.measured.strong)},
         {"weak", measured_json(study, study.measured.weak)}}},
       {"prediction", study.prediction ? json_of(study, *study.prediction) : Json()},
       {"notes", study.notes},
       {"plot", plot_file}});
}

}  // namespace lockstep::scale
