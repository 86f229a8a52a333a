// The lanes that are earliest in the program always go next, so lanes that part at a branch meet
// again where its paths do. A lane about to repeat a loop first waits at the loop's end, so that
// lanes stay in the same iteration. This needs code laid out as it was written, hence -O0.
#include "model/runtime/replay.hpp"

#include <algorithm>
#include <bit>

#include "model/runtime/counts.hpp"

namespace lockstep::model {
namespace {

void find_loops(Trace const& trace) {
  SiteId previous = trace.last_replayed;
  for (auto const& event : trace.events) {
    Site& site = sites[event.site];
    auto const from = sites[previous].rank;
    if (site.rank <= from && sites[site.loop_end].rank < from) site.loop_end = previous;
    previous = event.site;
  }
}

// Lanes with the same turn execute together, and the lowest turn goes first.
std::uint64_t turn_of(SiteId previous, SiteId next) {
  Site const& site = sites[next];
  bool const repeats_loop = site.rank <= sites[previous].rank;
  std::uint64_t const place = repeats_loop ? 2 * sites[site.loop_end].rank + 1 : 2 * site.rank;
  return place << 32U | next;
}

}  // namespace

void replay(WarpTrace& warp, std::uint64_t open) {
  constexpr auto never = ~std::uint64_t{0};
  rank_sites();
  int const width = current_gpu.warp_width;
  std::array<std::size_t, widest_warp> done{};
  std::array<std::uint64_t, widest_warp> all_turns{};
  std::array<Event const*, widest_warp> request{};
  auto const turns = std::span(all_turns).first(width);
  bool incomplete = false;
  auto const queue_next = [&](int lane) {
    Trace const& trace = warp.lanes[lane];
    bool const more = done[lane] < trace.events.size();
    turns[lane] = more ? turn_of(trace.last_replayed, trace.events[done[lane]].site) : never;
    incomplete = incomplete || (!more && (open >> lane & 1U) != 0);
  };

  std::ranges::for_each(warp.lanes, find_loops);
  for (int lane = 0; lane < width; ++lane) {
    queue_next(lane);
  }
  for (auto turn = std::ranges::min(turns); turn != never && !incomplete;
       turn = std::ranges::min(turns)) {
    auto const site = static_cast<SiteId>(turn);
    for (int lane = 0; lane < width; ++lane) {
      request[lane] = nullptr;
      if (turns[lane] != turn) continue;
      request[lane] = &warp.lanes[lane].events[done[lane]++];
      warp.lanes[lane].last_replayed = site;
      queue_next(lane);
    }
    count_request(site, std::span(request).first(width), warp.present);
  }
  for (int lane = 0; lane < width; ++lane) {
    auto& events = warp.lanes[lane].events;
    events.erase(events.begin(), events.begin() + static_cast<std::ptrdiff_t>(done[lane]));
  }
}

}  // namespace lockstep::model
