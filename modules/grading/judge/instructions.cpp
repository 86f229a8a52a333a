#include "judge/instructions.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "judge/judge_state.hpp"
#include "judge/setting.hpp"
#include "judge/verdict.hpp"

namespace lockstep::judge {
namespace {

constexpr int least_wide_lanes = 8;
constexpr char const* how_to_get_lanes =
    "build for a CPU with AVX2 (LOCKSTEP_CPU_ARCH, or Kokkos_ARCH_NATIVE for an installed Kokkos)";

bool counting = false;

struct Tally {
  double work = 0;
  double instructions = 0;
  double atomics = 0;
  bool cut_short = false;
};

Tally tally(std::size_t size, bool counted, std::function<double(std::size_t)> const& trial) {
  Tally found;
  current_case().on_call = [&](Request const& /*request*/, session::CallResult const& result) {
    Reply const reply(result);
    if (result.replies.at(0).arrays.contains("lanes")) require_wide_lanes(lanes(reply));
    if (!counted) return;
    if (auto const& reason = result.journals.at(0).unsupported; !reason.empty()) not_run(reason);
    found.instructions = reply.count("instructions");
    found.atomics = reply.count("atomic_instructions");
    found.cut_short = reply.count("instructions_cut_short") > 0;
  };
  counting = counted;
  found.work = trial(size);
  return found;
}

}  // namespace

Request countable(std::string entry, std::string about) {
  Request request(std::move(entry), std::move(about));
  request.set("counted", std::exchange(counting, false) ? 1 : 0);
  return request;
}

double instructions_for_each(std::size_t small, std::size_t large,
                             std::function<double(std::size_t)> const& trial) {
  move_to_one_thread();
  tally(large, false, trial);  // A first call also pays for the dynamic linker.
  auto const more = tally(large, true, trial);
  auto const less = more.cut_short ? Tally{} : tally(small, true, trial);
  current_case().on_call = nullptr;
  return (more.instructions - less.instructions) / (more.work - less.work);
}

double atomics_for_each(std::size_t small, std::size_t large,
                        std::function<double(std::size_t)> const& trial) {
  move_to_one_thread();
  tally(small, false, trial);
  auto const more = tally(large, true, trial);
  if (more.cut_short) not_run("this code has too many instructions for its atomics to be counted");
  auto const less = tally(small, true, trial);
  current_case().on_call = nullptr;
  return std::max(0.0, more.atomics - less.atomics) / (more.work - less.work);
}

void move_to_one_thread() {
  if (judge_state().setting.threads != 1) judge_state().use_setting({});
}

int lanes(Reply const& reply) { return reply.scalar<int>("lanes"); }

void note_lanes(Reply const& reply) {
  note(lanes(reply) == 1 ? "simd<float> has 1 lane on this preset."
                         : fmt::format("simd<float> has {} lanes on this preset.", lanes(reply)));
}

void require_several_lanes(Reply const& reply) {
  if (lanes(reply) == 1 && !on_gpu()) {
    not_run(fmt::format("simd<float> has 1 lane, which hides this mistake; {}", how_to_get_lanes));
  }
}

void require_wide_lanes(int lanes) {
  if (lanes >= least_wide_lanes) return;
  not_run(fmt::format("the bound is set for {} lanes or more, and simd<float> has {}; {}",
                      least_wide_lanes, lanes, how_to_get_lanes));
}

}  // namespace lockstep::judge
