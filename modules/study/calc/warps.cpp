// What a GPU makes of a launch, and of one warp's instruction.
#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <set>

#include "calc/calc.hpp"
#include "formats/numbers.hpp"
#include "support/error.hpp"
#include "support/text.hpp"

namespace lockstep::calc {
namespace {

// Reads the inputs that are whole numbers.
auto whole(Values const& in) {
  return [&in](char const* name) { return std::llround(in.at(name)); };
}

long long pieces(long long amount, long long piece) { return (amount + piece - 1) / piece; }
long long round_up(long long amount, long long unit) { return pieces(amount, unit) * unit; }
double real(long long number) { return static_cast<double>(number); }

void check_block(Values const& in) {
  for (auto const& [used, limit] :
       {std::pair{"threads", "block-threads"}, std::pair{"registers", "thread-registers"}}) {
    if (in.at(used) <= in.at(limit)) continue;
    throw InputError(fmt::format("No kernel can launch with --{} {}: the limit, --{}, is {}.", used,
                                 in.at(used), limit, in.at(limit)));
  }
  if (in.at("sm-threads") < in.at("lanes")) {
    throw InputError("--sm-threads is less than one warp. It counts threads, not warps.");
  }
}

Working occupancy(Values const& in) {
  check_block(in);
  auto const at = whole(in);
  Working out;
  auto const lanes = at("lanes");
  auto const warps = pieces(at("threads"), lanes);
  auto const implied_warps = at("sm-threads") / lanes;
  auto const sm_warps = in.contains("sm-warps") ? at("sm-warps") : implied_warps;
  if (sm_warps * lanes != at("sm-threads")) {
    out.warnings.push_back(fmt::format(
        "These limits disagree: {} threads are {} warps of {}, not {}. Both are applied.",
        at("sm-threads"), numbers::shown(in.at("sm-threads") / in.at("lanes")), lanes, sm_warps));
  }
  if (at("threads") % lanes != 0) {
    out.warnings.push_back(fmt::format("The last warp of each block leaves {} of its lanes idle.",
                                       warps * lanes - at("threads")));
  }
  out.steps.push_back(fmt::format("A block of {} threads takes {} warps of {} lanes.",
                                  at("threads"), warps, lanes));

  std::vector<std::pair<std::string, long long>> limits;
  auto const limit = [&](std::string const& name, long long blocks, std::string const& how) {
    limits.emplace_back(name, blocks);
    out.results["by_" + name] = real(blocks);
    out.steps.push_back(fmt::format("By {}: {} = {} blocks.", name, how, blocks));
  };
  if (at("registers") > 0) {
    auto const a_warp = round_up(at("registers") * lanes, at("register-unit"));
    auto const parts = at("partitions");
    auto const fit = at("sm-registers") / parts / a_warp * parts;
    out.steps.push_back(fmt::format(
        "A warp takes {} x {} registers{}: {}. The SM's {}{} hold {} such warps.", at("registers"),
        lanes, at("register-unit") > 1 ? fmt::format(", in units of {}", at("register-unit")) : "",
        a_warp, at("sm-registers"), parts > 1 ? fmt::format(", in {} equal parts,", parts) : "",
        fit));
    limit("registers", fit / warps, fmt::format("floor({} / {})", fit, warps));
  }
  if (auto const bytes = round_up(at("shared") + at("shared-reserved"), at("shared-unit"))) {
    if (bytes != at("shared")) {
      out.steps.push_back(
          fmt::format("A block takes {} shared bytes and {} for the system, in units of {}: {}.",
                      at("shared"), at("shared-reserved"), at("shared-unit"), bytes));
    }
    limit("shared", at("sm-shared") / bytes, fmt::format("floor({} / {})", at("sm-shared"), bytes));
  }
  limit("threads", implied_warps / warps,
        fmt::format("floor({} / {})", at("sm-threads"), warps * lanes));
  limit("blocks", at("sm-blocks"), "the SM's own limit");
  limit("warps", sm_warps / warps, fmt::format("floor({} / {})", sm_warps, warps));

  auto blocks = limits[0].second;
  for (auto const& [name, most] : limits) {
    blocks = std::min(blocks, most);
  }
  std::vector<std::string> tightest;
  for (auto const& [name, most] : limits) {
    if (most == blocks) tightest.push_back(name);
  }
  if (blocks == 0) out.warnings.emplace_back("Not one block fits, so the launch would fail.");
  auto const share = real(blocks * warps) / real(sm_warps);
  out.steps.push_back(
      fmt::format("The least is {} blocks, set by {}. Occupancy: {} x {} / {} = {}.", blocks,
                  join(tightest, " and "), blocks, warps, sm_warps, numbers::percent(share)));
  out.results.insert(
      {{"blocks", real(blocks)}, {"warps", real(blocks * warps)}, {"occupancy", share}});
  return out;
}

Working coalescing(Values const& in) {
  auto const at = whole(in);
  auto const size = at("element");
  auto const first_byte = [&](long long lane) {
    return (at("offset") + lane * at("stride")) * size;
  };
  std::set<long long> touched;
  for (long long lane = 0; lane < at("lanes"); ++lane) {
    for (auto byte = first_byte(lane); byte < first_byte(lane) + size; ++byte) {
      touched.insert(byte / at("transaction"));
    }
  }
  auto const count = static_cast<long long>(touched.size());
  auto const wanted = at("stride") == 0 ? size : at("lanes") * size;
  auto const moved = count * at("transaction");
  auto const share = real(wanted) / real(moved);
  return {{fmt::format("Lane k reads {} bytes at byte {} + {} * k, so {} lanes want {} bytes.",
                       size, first_byte(0), at("stride") * size, at("lanes"), wanted),
           fmt::format("Memory moves aligned pieces of {} bytes. Those bytes, between {} and {}, "
                       "lie in {} of them: {} transactions.",
                       at("transaction"), first_byte(0), first_byte(at("lanes") - 1) + size - 1,
                       count, count),
           fmt::format("Efficiency: {} wanted / {} moved = {}.", wanted, moved,
                       numbers::percent(share))},
          {},
          {{"transactions", real(count)}, {"efficiency", share}}};
}

Working banks(Values const& in) {
  auto const at = whole(in);
  auto const together = std::min(at("lanes"), at("banks"));
  std::map<long long, std::set<long long>> words;
  std::vector<std::string> by_lane;
  std::size_t degree = 1;
  for (long long lane = 0; lane < together; ++lane) {
    auto const word = lane * at("stride");
    words[word % at("banks")].insert(word);
    degree = std::max(degree, words[word % at("banks")].size());
    by_lane.push_back(std::to_string(word % at("banks")));
  }
  return {
      {fmt::format("Lane k reads word {} * k, which is in bank {} * k mod {}. {} lanes are served "
                   "together.",
                   at("stride"), at("stride"), at("banks"), together),
       "Their banks: " + join(by_lane, " ") + ".",
       "A bank serves one word a pass, to every lane that wants that word.",
       degree == 1 ? "No bank is asked for two different words: 1 pass, no conflict."
                   : fmt::format("The busiest is asked for {0} different words: {0} passes, a "
                                 "{0}-way conflict.",
                                 degree)},
      {},
      {{"passes", static_cast<double>(degree)}}};
}

Working divergence(Values const& in) {
  auto const at = whole(in);
  auto const taken = in.contains("taken") ? at("taken") : at("lanes") / 2;
  auto const others = at("lanes") - taken;
  if (others < 0) {
    throw InputError(fmt::format("--taken cannot be {}: there are {} lanes.", taken, at("lanes")));
  }
  auto const first = taken > 0 ? at("then") : 0;
  auto const second = others > 0 ? at("else") : 0;
  auto const cycles = first + second;
  if (cycles == 0) throw InputError("No lane has an instruction to run. Give --else above 0.");
  auto const share = real(taken * first + others * second) / real(cycles * at("lanes"));
  return {{fmt::format("{} lanes take the path of {} instructions, and {} the path of {}.", taken,
                       at("then"), others, at("else")),
           taken > 0 && others > 0
               ? fmt::format("They share one instruction a cycle, so the paths run in turn: {} + "
                             "{} = {} cycles.",
                             first, second, cycles)
               : fmt::format("All agree, as on a branch by the warp's number, so nothing diverges "
                             "and one path is skipped: {} cycles.",
                             cycles),
           fmt::format("Lanes at work: ({} x {} + {} x {}) / ({} x {}) = {}.", taken, first, others,
                       second, at("lanes"), cycles, numbers::percent(share))},
          {},
          {{"cycles", real(cycles)}, {"efficiency", share}}};
}

Working grid(Values const& in) {
  auto const at = whole(in);
  auto const blocks = pieces(at("elements"), at("threads"));
  auto const idle = blocks * at("threads") - at("elements");
  return {{fmt::format("Round up, or the last elements get no thread: ceil({} / {}) = {} blocks.",
                       at("elements"), at("threads"), blocks),
           fmt::format("{} x {} - {} = {} threads have no element, and must test their index.",
                       blocks, at("threads"), at("elements"), idle)},
          {},
          {{"blocks", real(blocks)}, {"idle", real(idle)}}};
}

}  // namespace

std::vector<Calculator> warp_calculators() {
  using enum Input::Kind;
  constexpr double most = 1e9;  // So that no product overflows.
  Input const lanes{"lanes", "Lanes in a warp", count, 32, 1, 1024};
  Input const threads{"threads", "Threads in a block", count, {}, 1, most};
  return {
      {"occupancy",
       "How many blocks a multiprocessor (SM) holds at once",
       "--gpu h100 --threads 256 --registers 48 --shared 4KB",
       {threads,
        {"registers", "Registers of a thread", count, 0, 0, most},
        {"shared", "Shared (scratch) bytes of a block", bytes, 0, 0, most},
        {"sm-registers", "Registers of an SM", count, {}, 1, most},
        {"sm-shared", "Shared bytes of an SM", bytes, {}, 0, most},
        {"sm-threads", "Most threads on an SM", count, {}, 1, most},
        {"sm-blocks", "Most blocks on an SM", count, {}, 1, most},
        {"sm-warps",
         "Most warps on an SM; by default its threads' worth",
         count,
         {},
         1,
         most,
         true},
        lanes,
        {"block-threads", "Most threads in a block", count, 1024, 1, most},
        {"thread-registers", "Most registers of a thread", count, 255, 1, most},
        {"partitions", "Equal parts of the register file", count, 1, 1, most},
        {"register-unit", "A warp gets registers in units of this", count, 1, 1, most},
        {"shared-unit", "A block gets shared bytes in units of this", bytes, 1, 1, most},
        {"shared-reserved", "Shared bytes that the system adds to a block", bytes, 0, 0, most}},
       occupancy},
      {"coalescing",
       "The memory transactions of one read by a warp",
       "--stride 2",
       {{"stride", "Elements from one lane's to the next", count, {}, 0, most},
        {"element", "Bytes in an element", bytes, 4, 1, 256},
        {"offset", "Elements from an aligned address to lane 0's", count, 0, 0, most},
        {"transaction", "Bytes in a transaction", bytes, 32, 1, most},
        lanes},
       coalescing},
      {"banks",
       "The bank conflicts of one read of shared memory",
       "--stride 32",
       {{"stride", "4-byte words from one lane's to the next; 0 for one word", count, {}, 0, most},
        {"banks", "Banks", count, 32, 1, 1024},
        lanes},
       banks},
      {"divergence",
       "What a branch costs when lanes disagree",
       "--then 20 --else 12",
       {{"then", "Instructions on the first path", count, {}, 1, most},
        {"else", "Instructions on the second", count, 0, 0, most},
        {"taken", "Lanes on the first path; by default half", count, {}, 0, most, true},
        lanes},
       divergence},
      {"grid",
       "How many blocks cover an array",
       "--elements 1000 --threads 256",
       {{"elements", "Elements, one a thread", count}, threads},
       grid}};
}

}  // namespace lockstep::calc
