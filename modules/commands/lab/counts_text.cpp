#include "lab/counts_text.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <tuple>

#include "grader/feedback.hpp"
#include "lab/warp_picture.hpp"
#include "support/text.hpp"

namespace lockstep::commands {
namespace {

constexpr double warp_width = 32;
constexpr double lanes_of_a_busy_warp = 28;
constexpr std::size_t most_branches = 6;

double value(Counts const& counts, char const* name) {
  return counts.contains(name) ? counts.at(name) : 0;
}

double mean(SiteCounts const& site, char const* name) {
  return value(site.counts, name) / std::max(value(site.counts, "requests"), 1.0);
}

bool is_branch(SiteCounts const& site) { return site.kind == "branch"; }
bool in_scratch(SiteCounts const& site) { return site.kind.starts_with("scratch"); }

// Idle lanes, or sectors or passes beyond the least possible. Of equals, the busier comes first.
std::pair<double, double> waste(SiteCounts const& site) {
  auto const count = [&](char const* name) { return value(site.counts, name); };
  return {is_branch(site) ? warp_width * count("requests") - count("lanes")
                          : count("cost") - count("least_cost"),
          count("cost")};
}

// As "3 launches". With none, it is empty.
std::string amount(Counts const& counts, char const* name, char const* one, char const* many) {
  auto const number = value(counts, name);
  return number > 0 ? fmt::format("{:.0f} {}", number, number == 1 ? one : many) : "";
}

std::string bytes(Counts const& counts, char const* name, char const* where) {
  auto const text = amount(counts, name, "byte", "bytes");
  return text.empty() ? text : text + where;
}

std::string fact(char const* name, std::vector<std::string> parts) {
  std::erase(parts, "");
  return parts.empty() ? "" : paragraph(fmt::format("  {:10}", name), join(parts, ", "));
}

std::string summary_of(Counts const& counts) {
  auto const count = [&](char const* name) { return value(counts, name); };
  // The text is there only if the kernel did any of that.
  auto const given = [&](char const* name, std::string const& text) {
    return count(name) > 0 ? text : "";
  };
  auto const teams = fmt::format(" of {:.0f}{}", count("team_size"),
                                 count("vector_length") > 1
                                     ? fmt::format(" x {:.0f} vector lanes", count("vector_length"))
                                     : "");
  return fact("Size", {amount(counts, "launches", "launch", "launches"),
                       amount(counts, "threads", "thread", "threads"),
                       amount(counts, "teams", "team", "teams") + given("teams", teams)}) +
         fact("Memory", {bytes(counts, "kernel_bytes", ""),
                         given("load_requests",
                               fmt::format("{:.1f} sectors a load", count("sectors_per_load"))),
                         given("store_requests",
                               fmt::format("{:.1f} sectors a store", count("sectors_per_store"))),
                         amount(counts, "falsely_shared_writes", "falsely shared write",
                                "falsely shared writes")}) +
         fact("Scratch",
              {bytes(counts, "scratch_bytes", " a team"),
               given("scratch_requests", count("bank_conflicts") == 0
                                             ? "no bank conflicts"
                                             : fmt::format("{:.2f}-way bank conflicts on average",
                                                           count("bank_conflict_degree")))}) +
         fact("Atomics",
              {given("atomics",
                     fmt::format("{:.0f} in device memory, of which {:.0f} on one address",
                                 count("atomics"), count("atomics_on_one_address"))),
               amount(counts, "scratch_atomics", "in scratch", "in scratch")}) +
         fact("Together",
              {amount(counts, "barriers", "barrier", "barriers"),
               amount(counts, "warp_operations", "warp operation", "warp operations"),
               amount(counts, "matrix_operations", "matrix operation", "matrix operations")}) +
         fact("Lanes", {given("requests", fmt::format("{:.0f}% active in accesses",
                                                      100 * count("lane_efficiency"))),
                        given("warp_steps",
                              fmt::format("{:.0f}% active over all {:.0f} steps of the warps",
                                          100 * count("step_efficiency"), count("warp_steps")))}) +
         fact("Spread", {given("lane_steps",
                               fmt::format("the busiest thread takes {:.3g}% of the steps",
                                           100 * count("busiest_steps") / count("lane_steps")))});
}

std::string what(SiteCounts const& site) {
  return is_branch(site) ? "branch" : site.kind.substr(site.kind.find('_') + 1) + " " + site.view;
}

std::string row_of(SiteCounts const& site) {
  auto const row =
      fmt::format("  {:>4}  {:28} {:8.0f}{:7.1f}", site.line > 0 ? std::to_string(site.line) : "-",
                  what(site), value(site.counts, "requests"), mean(site, "lanes"));
  if (is_branch(site)) return row + "\n";
  auto const times_least = mean(site, "cost") / std::max(mean(site, "least_cost"), 1.0);
  return fmt::format("{}{:7.1f} {:8}{:6.1f}{}\n", row, mean(site, "cost"),
                     in_scratch(site) ? "passes" : "sectors", mean(site, "least_cost"),
                     times_least >= 1.5 ? bold(fmt::format("  <- {:.3g}x", times_least)) : "");
}

// Every access, and the few branches that leave the most lanes idle. The most wasteful comes first.
std::vector<SiteCounts> worth_showing(std::vector<SiteCounts> lines) {
  std::stable_sort(lines.begin(), lines.end(),
                   [](auto& a, auto& b) { return waste(a) > waste(b); });
  std::vector<SiteCounts> shown;
  std::size_t branches = 0;
  for (auto const& site : lines) {
    if (!is_branch(site) ||
        (mean(site, "lanes") < lanes_of_a_busy_warp && ++branches <= most_branches)) {
      shown.push_back(site);
    }
  }
  return shown;
}

std::string picture_of(SiteCounts const& site, std::vector<std::string> const& source) {
  auto text = fmt::format("\n  {}\n", bold(fmt::format("Line {}, {}", site.line, what(site))));
  if (site.line > 0 && site.line <= std::ssize(source)) {
    auto const& line = source[site.line - 1];
    auto const start = std::min(line.find_first_not_of(" \t"), line.size());
    text += fmt::format("    | {}\n", printable(line.substr(start, 94)));
  }
  return text + warp_picture(site);
}

// The worst of device memory, of scratch and of the branches. If all is well, the busiest access.
std::string pictures_of(std::vector<SiteCounts> const& worst_first,
                        std::vector<std::string> const& source) {
  std::string text;
  std::vector<std::string> drawn;
  for (auto const& site : worst_first) {
    auto const* const sort = is_branch(site) ? "branch" : in_scratch(site) ? "scratch" : "memory";
    if (waste(site).first <= 0 || contains(drawn, sort)) continue;
    drawn.emplace_back(sort);
    text += picture_of(site, source);
  }
  return text.empty() ? picture_of(worst_first.at(0), source) : text;
}

}  // namespace

std::vector<SiteCounts> by_line(std::vector<SiteCounts> const& sites) {
  auto worst_first = sites;
  std::stable_sort(worst_first.begin(), worst_first.end(),
                   [](auto& a, auto& b) { return waste(a) > waste(b); });
  std::map<std::tuple<int, std::string, std::string>, SiteCounts> merged;
  for (auto const& site : worst_first) {
    auto const [entry, is_first] = merged.try_emplace({site.line, site.kind, site.view}, site);
    for (auto const& [name, count] : site.counts) {
      if (!is_first && name != "access_bytes") entry->second.counts[name] += count;
    }
  }
  std::vector<SiteCounts> lines;
  lines.reserve(merged.size());
  for (auto const& [key, site] : merged) {
    lines.push_back(site);
  }
  return lines;
}

std::string kernel_text(KernelCounts const& kernel, std::vector<std::string> const& source) {
  auto text =
      bold(kernel.label.empty() ? "A kernel with no label" : "Kernel \"" + kernel.label + "\"") +
      "\n" + summary_of(kernel.counts);
  auto lines = worth_showing(by_line(kernel.sites));
  if (lines.empty()) return text + "  It touches no View.\n\n";

  auto const pictures = pictures_of(lines, source);
  std::stable_sort(lines.begin(), lines.end(), [](auto& a, auto& b) { return a.line < b.line; });
  text += fmt::format("\n  Line  {:28} {:>8}{:>7}{:>7} {:8}{:>6}\n", "What", "Requests", "Lanes",
                      "Cost", "", "Least");
  for (auto const& site : lines) {
    text += row_of(site);
  }
  return text + pictures + "\n";
}

std::string call_text(Counts const& counts) {
  if (!counts.contains("launches")) return {};
  auto const launches = amount(counts, "launches", "launch", "launches");
  auto const imbalance = value(counts, "worker_imbalance");
  return bold("The whole call") + "\n" +
         fact("Kernels",
              {launches.empty() ? "none was launched on the device" : launches,
               amount(counts, "host_launches", "launch on the host", "launches on the host"),
               amount(counts, "fences", "fence", "fences")}) +
         fact("Views", {amount(counts, "allocations", "allocation", "allocations"),
                        bytes(counts, "bytes_allocated", " allocated"),
                        bytes(counts, "bytes_filled", " filled")}) +
         fact("Copies",
              {amount(counts, "copies", "copy", "copies"), bytes(counts, "bytes_copied", " in all"),
               bytes(counts, "bytes_to_device", " to the device"),
               bytes(counts, "bytes_to_host", " to the host"),
               bytes(counts, "bytes_overlapped", " while a kernel could run")}) +
         fact("On a CPU",
              {imbalance >= 1.2
                   ? fmt::format("the busiest of 8 threads would do {:.2g} times its share",
                                 imbalance)
                   : ""}) +
         "\n";
}

}  // namespace lockstep::commands
