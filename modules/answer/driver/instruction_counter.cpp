#include "driver/instruction_counter.hpp"

#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <ucontext.h>
#include <unistd.h>

#include <algorithm>
#include <atomic>
#include <chrono>
#include <cmath>
#include <csignal>
#include <cstdint>
#include <filesystem>
#include <string_view>

#include "journal/journal.hpp"

namespace lockstep::driver {
namespace {

std::span<std::byte const> shared_memory;

#if defined(__x86_64__)

constexpr greg_t trap_flag = 0x100;

// A step takes microseconds. Code that needs this many is far from every target already.
constexpr std::int64_t most_steps = 150'000;

// Together these stay under a call's time limit.
constexpr double seconds_to_rehearse = 1.5;
constexpr double seconds_to_count = 2;

using Clock = std::chrono::steady_clock;

double seconds_since(Clock::time_point start) {
  return std::chrono::duration<double>(Clock::now() - start).count();
}

std::atomic<bool> counting;
std::atomic<bool> blocked_signals;
std::atomic<std::int64_t> steps;
std::atomic<std::int64_t> step_limit;
std::atomic<greg_t> last_address;
std::atomic<std::int64_t> atomic_steps;
std::atomic<bool> step_is_atomic;
std::atomic<std::size_t> shared_before;

unsigned char const* next_instruction(gregset_t const& registers) {
  // NOLINTNEXTLINE(performance-no-int-to-ptr): the register holds the next instruction's address.
  return reinterpret_cast<unsigned char const*>(registers[REG_RIP]);
}

// A trap while signals are blocked, as they are when a thread starts, would kill the process.
bool about_to_block_signals(gregset_t const& registers) {
  auto const* const code = next_instruction(registers);
  return registers[REG_RAX] == SYS_rt_sigprocmask && code[0] == 0x0f && code[1] == 0x05;
}

std::size_t hash_of_shared_memory() {
  return std::hash<std::string_view>()(
      {reinterpret_cast<char const*>(shared_memory.data()), shared_memory.size()});
}

// An atomic update has the lock prefix, which may follow that of a 16-bit operand.
void count_atomics(unsigned char const* next) {
  if (step_is_atomic && (shared_memory.empty() || hash_of_shared_memory() != shared_before)) {
    ++atomic_steps;
  }
  step_is_atomic = next[0] == 0xf0 || (next[0] == 0x66 && next[1] == 0xf0);
  if (step_is_atomic) shared_before = hash_of_shared_memory();
}

void on_step(int /*signal*/, siginfo_t* /*info*/, void* context) {
  auto& registers = static_cast<ucontext_t*>(context)->uc_mcontext.gregs;
  // An instruction with a repeat prefix, as in memset, stops once for each byte.
  if (last_address.exchange(registers[REG_RIP]) != registers[REG_RIP]) ++steps;
  count_atomics(next_instruction(registers));
  if (about_to_block_signals(registers)) blocked_signals = true;
  if (counting && !blocked_signals && steps < step_limit) {
    registers[REG_EFL] |= trap_flag;
  } else {
    registers[REG_EFL] &= ~trap_flag;
  }
}

// Runs `function`, and returns how many instructions were seen, up to `limit`.
std::int64_t step_through(std::function<void()> const& function, std::int64_t limit) {
  struct sigaction stepping {};
  struct sigaction previous {};
  stepping.sa_sigaction = on_step;
  stepping.sa_flags = SA_SIGINFO | SA_ONSTACK;
  sigaction(SIGTRAP, &stepping, &previous);

  steps = 0;
  atomic_steps = 0;
  step_is_atomic = false;
  step_limit = limit;
  blocked_signals = false;
  counting = true;
  std::raise(SIGTRAP);  // The handler sets the trap flag of the code that it returns to.
  function();
  counting = false;
  sigaction(SIGTRAP, &previous, nullptr);
  return steps;
}

template <int Instructions>
void system_call_and_then() {
  getppid();
  asm volatile(".rept %c0; nop; .endr" : : "i"(Instructions));
}

// The time of one step, or 0 if known code is counted wrongly. The quickest try is the one that no
// other program held up.
double rehearse() {
  getppid();  // The first call goes through the dynamic linker.
  auto const base = step_through(system_call_and_then<1>, most_steps);
  double quickest = seconds_to_rehearse;
  for (int attempt = 0; attempt < 5; ++attempt) {
    auto const start = Clock::now();
    if (step_through(system_call_and_then<101>, most_steps) != base + 100) return 0;
    quickest = std::min(quickest, seconds_since(start) / static_cast<double>(base + 100));
  }
  return quickest;
}

// Emulators and sandboxes may ignore the trap flag, or crash or hang on it, so a child goes first.
double seconds_a_step() {
  void* const shared =
      mmap(nullptr, sizeof(double), PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
  if (shared == MAP_FAILED) return 0;
  auto const start = Clock::now();
  pid_t const child = fork();
  if (child == 0) {
    // Its crash is not the student's, and must reach neither the journal nor a core file.
    for (int signal = 1; signal < NSIG; ++signal)
      std::signal(signal, SIG_DFL);
    prctl(PR_SET_DUMPABLE, 0);
    *static_cast<double*>(shared) = rehearse();
    _exit(0);
  }
  while (child > 0 && waitpid(child, nullptr, WNOHANG) == 0) {
    if (seconds_since(start) > seconds_to_rehearse) {
      kill(child, SIGKILL);
      break;
    }
    usleep(1'000);
  }
  double const seconds = *static_cast<double*>(shared);
  munmap(shared, sizeof(double));
  return seconds;
}

bool has_other_threads() {
  std::error_code unreadable;
  return std::distance(std::filesystem::directory_iterator("/proc/self/task", unreadable), {}) > 1;
}

void count_instructions(std::function<void()> const& function) {
  static double const step_seconds = seconds_a_step();
  if (step_seconds <= 0) {
    function();
    journal::unsupported(
        "this machine, probably an emulator or a sandbox, cannot count instructions");
    return;
  }
  auto const limit =
      std::min<std::int64_t>(most_steps, std::llround(seconds_to_count / step_seconds));
  auto const seen = step_through(function, limit);
  if (blocked_signals || has_other_threads()) {
    journal::unsupported("instructions are counted on one thread, and this code starts others");
  } else if (seen >= limit && limit < most_steps) {
    journal::unsupported("this machine, probably a sandbox, is too slow at counting instructions");
  } else {
    journal::count("instructions", static_cast<double>(seen));
    journal::count("atomic_instructions", static_cast<double>(atomic_steps));
    journal::count("instructions_cut_short", seen >= limit ? 1 : 0);
  }
}

#else

void count_instructions(std::function<void()> const& function) {
  function();
  journal::unsupported("instructions can be counted only on an x86-64 processor");
}

#endif

}  // namespace

void run_counted(Call& call, std::function<void()> const& function,
                 std::span<std::byte const> shared) {
  shared_memory = shared;
  bool const counted = call.scalar<int>("counted") != 0;
  call.run([&] { counted ? count_instructions(function) : function(); });
}

}  // namespace lockstep::driver
