// Bounds on speed: the roofline, scaling laws, and links.
#include <fmt/core.h>

#include <algorithm>

#include "calc/calc.hpp"
#include "formats/numbers.hpp"
#include "support/error.hpp"

namespace lockstep::calc {
namespace {

Working roofline(Values const& in) {
  Working out;
  auto const peak = in.at("peak");
  auto const bandwidth = in.at("bandwidth");
  auto const ridge = peak / bandwidth;
  if (in.contains("flops") != in.contains("bytes") ||
      (in.contains("flops") && in.contains("intensity"))) {
    throw InputError("Give either --intensity, or both --flops and --bytes.");
  }
  if (ridge < 0.1 || ridge > 5000) {
    out.warnings.emplace_back("That ridge is unlikely. --peak is in GFLOP/s, --bandwidth in GB/s.");
  }
  out.steps.push_back(fmt::format("Ridge: {} GFLOP/s / {} GB/s = {} FLOP/byte.",
                                  numbers::shown(peak), numbers::shown(bandwidth),
                                  numbers::shown(ridge)));
  out.results["ridge"] = ridge;
  if (!in.contains("flops") && !in.contains("intensity")) return out;

  auto const intensity =
      in.contains("flops") ? in.at("flops") / in.at("bytes") : in.at("intensity");
  if (in.contains("flops")) {
    out.steps.push_back(fmt::format("Intensity: {} FLOP / {} bytes = {} FLOP/byte.",
                                    numbers::shown(in.at("flops")), numbers::shown(in.at("bytes")),
                                    numbers::shown(intensity)));
  }
  auto const roof = std::min(peak, intensity * bandwidth);
  out.steps.push_back(fmt::format("The kernel is {}-bound: at most min({}, {} x {}) = {} GFLOP/s.",
                                  intensity < ridge ? "memory" : "compute", numbers::shown(peak),
                                  numbers::shown(intensity), numbers::shown(bandwidth),
                                  numbers::shown(roof)));
  out.results.insert({{"intensity", intensity}, {"roof", roof}});
  return out;
}

Working amdahl(Values const& in) {
  auto const serial = in.at("serial");
  auto const workers = in.at("workers");
  auto const speedup = 1 / (serial + (1 - serial) / workers);
  auto const scaled = serial + (1 - serial) * workers;
  Working out{
      {fmt::format("The same problem (Amdahl): speed-up 1 / ({} + {} / {}) = {}.",
                   numbers::shown(serial), numbers::shown(1 - serial), numbers::shown(workers),
                   numbers::shown(speedup)),
       fmt::format("Efficiency: {} / {} = {}.", numbers::shown(speedup), numbers::shown(workers),
                   numbers::percent(speedup / workers))},
      {},
      {{"speedup", speedup}, {"efficiency", speedup / workers}, {"scaled_speedup", scaled}}};
  if (serial > 1e-15) {
    out.steps.push_back(fmt::format("No number of workers passes 1 / {} = {}.",
                                    numbers::shown(serial), numbers::shown(1 / serial)));
    out.results["limit"] = 1 / serial;
  }
  out.steps.push_back(fmt::format(
      "A problem that grows, with that share of the parallel run serial (Gustafson): {} + {} x {} "
      "= {}.",
      numbers::shown(serial), numbers::shown(1 - serial), numbers::shown(workers),
      numbers::shown(scaled)));
  return out;
}

Working transfer(Values const& in) {
  auto const bytes = in.at("bytes");
  auto const latency = in.at("latency");
  auto const messages = in.at("messages");
  auto const bytes_a_microsecond = in.at("link") * 1000;
  auto const time = messages * (latency + bytes / bytes_a_microsecond);
  auto const rate = messages * bytes / time / 1000;
  Working out{{fmt::format("{} GB/s is {} bytes a microsecond.", numbers::shown(in.at("link")),
                           numbers::shown(bytes_a_microsecond)),
               fmt::format("Time: {} x ({} + {} / {}) = {} microseconds.", numbers::shown(messages),
                           numbers::shown(latency), numbers::shown(bytes),
                           numbers::shown(bytes_a_microsecond), numbers::shown(time)),
               fmt::format("That achieves {} GB/s, {} of the link.", numbers::shown(rate),
                           numbers::percent(rate / in.at("link")))},
              {},
              {{"time", time}, {"rate", rate}, {"half_bytes", latency * bytes_a_microsecond}}};
  if (latency > 0) {
    out.steps.push_back(fmt::format("Latency is half the time of a message of {} x {} = {} bytes.",
                                    numbers::shown(latency), numbers::shown(bytes_a_microsecond),
                                    numbers::shown(latency * bytes_a_microsecond)));
  }
  if (in.contains("compute")) {
    auto const compute = in.at("compute");
    auto const overlapped = std::max(time, compute);
    out.steps.push_back(
        fmt::format("With the computing: {0} + {1} = {2} microseconds in turn, and max({0}, {1}) = "
                    "{3} when wholly overlapped.",
                    numbers::shown(time), numbers::shown(compute), numbers::shown(time + compute),
                    numbers::shown(overlapped)));
    out.results.insert({{"in_turn", time + compute}, {"overlapped", overlapped}});
  }
  return out;
}

Input if_given(Input input) {
  input.optional = true;
  return input;
}

}  // namespace

std::vector<Calculator> speed_calculators() {
  using enum Input::Kind;
  return {{"roofline",
           "The most that a kernel can reach, and what holds it back",
           "--peak 15000 --bandwidth 900 --intensity 0.25",
           {{"peak", "GFLOP/s; a built-in GPU's is single precision", positive},
            {"bandwidth", "GB/s of memory", positive},
            if_given({"intensity", "FLOP/byte of the kernel", real}),
            if_given({"flops", "Or its operations...", real}),
            if_given({"bytes", "...and the bytes that they move", bytes, {}, 1})},
           roofline},
          {"amdahl",
           "Speed-up under the laws of Amdahl and Gustafson",
           "--serial 5% --workers 64",
           {{"serial", "Share of the time that is serial", share},
            {"workers", "Threads, ranks or lanes", count, {}, 1}},
           amdahl},
          {"transfer",
           "The time to move data over a link",
           "--bytes 1MB --link 64 --latency 10",
           {{"bytes", "Bytes in a message", bytes, {}, 1},
            {"link", "GB/s in one direction; a built-in GPU's is its PCIe link", positive},
            {"latency", "Microseconds for each message", real, 0},
            {"messages", "Messages, one after another", count, 1, 1},
            if_given({"compute", "Microseconds of computing to overlap with", real})},
           transfer}};
}

}  // namespace lockstep::calc
