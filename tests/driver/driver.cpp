#include "driver/driver.hpp"

#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <cmath>
#include <cstdio>
#include <filesystem>
#include <fstream>
#include <iterator>

#include "driver/bytes.hpp"
#include "driver/judge_channel.hpp"
#include "harness/catch.hpp"
#include "harness/seeded.hpp"
#include "journal/journal.hpp"

namespace {

using namespace lockstep;
using namespace lockstep::driver;

wire::Message matrix_request() {
  std::array const values{1, 2, 3, 4, 5, 6};
  return {{{"a", wire::Array::of(values.data(), {2, 3})}}};
}

template <class T>
std::vector<T> replied(Call const& call, std::string const& name) {
  auto const values = call.replies().at(name).values<T>();
  return {values.begin(), values.end()};
}

TEST_CASE("Bytes come back as they were sent, on the host and on the device") {
  tests::Seeded random;
  for (int round = 0; round < 40; ++round) {
    bool const on_host = round % 2 == 0;
    auto const bytes = round < 2 ? "" : random.bytes(300);
    auto const memory = allocate_bytes("bytes", bytes.size(), on_host);
    upload(memory.get(), on_host, bytes.data(), bytes.size());
    CHECK(download(memory.get(), on_host, bytes.size()) == bytes);
  }
}

TEMPLATE_TEST_CASE("A matrix keeps its indices in any layout", "", Kokkos::LayoutLeft,
                   Kokkos::LayoutRight) {
  Call call(matrix_request(), wire::Mode::plain);
  auto const a = call.in_out<int**, TestType, Kokkos::HostSpace>("a");
  CHECK(a(0, 2) == 3);
  CHECK(a(1, 0) == 4);
  CHECK(call.run([&] { return a(0, 1) = 20; }) == 20);
  CHECK(replied<int>(call, "a") == std::vector{1, 20, 3, 4, 5, 6});
}

TEST_CASE("An output starts poisoned and goes back, and an input does not go back") {
  Call call(matrix_request(), wire::Mode::plain);
  call.input<int**>("a");
  auto const y = call.output<double*>("y", 2);
  call.run([&] { Kokkos::deep_copy(Kokkos::subview(y, 0), 1.5); });
  CHECK(replied<double>(call, "y").at(0) == 1.5);
  CHECK(std::isnan(replied<double>(call, "y").at(1)));
  CHECK_FALSE(call.replies().arrays.contains("a"));
  CHECK(call.replies().arrays.contains(wire::seconds_key));
}

TEST_CASE("A request that does not suit its entry is refused") {
  Call call(matrix_request(), wire::Mode::plain);
  CHECK_THROWS_AS(call.input<int*>("a"), wire::Malformed);
  CHECK_THROWS_AS(call.input<float**>("a"), wire::Malformed);
  CHECK_THROWS_AS(call.input<int**>("b"), wire::Malformed);
  CHECK_THROWS_AS(find_entry("absent"), wire::Malformed);
}

// Where there are no guard zones, the model GPU or Kokkos's own bounds check does their work.
#if !defined(LOCKSTEP_MODEL) && !defined(KOKKOS_ENABLE_DEBUG_BOUNDS_CHECK)
std::string journal_after_adding_at(int index) {
  auto const file = std::filesystem::temp_directory_path() / ("journal" + std::to_string(getpid()));
  journal::open(file, false);
  Call call({}, wire::Mode::plain);
  auto const y = call.output<float*, Kokkos::HostSpace>("y", 4);
  call.run([&] { y.data()[index] += 1; });
  std::ifstream in(file);
  std::filesystem::remove(file);
  return {std::istreambuf_iterator<char>(in), {}};
}

TEST_CASE("A write just outside an argument is reported, and one inside is not") {
  CHECK_THAT(journal_after_adding_at(-1), ContainsSubstring("before the start of y"));
  CHECK_THAT(journal_after_adding_at(4), ContainsSubstring("past the end of y"));
  CHECK_THAT(journal_after_adding_at(3), !ContainsSubstring("out_of_bounds"));
}
#endif

std::string read_to_end(int descriptor) {
  std::string text;
  for (char letter = 0; read(descriptor, &letter, 1) == 1;) {
    text += letter;
  }
  close(descriptor);
  return text;
}

TEST_CASE("What an answer prints or reads stays out of the channel to the judge") {
  std::array<std::array<int, 2>, 3> pipes{};
  for (auto& ends : pipes) {
    REQUIRE(pipe(ends.data()) == 0);
  }
  auto const& [in, out, err] = pipes;
  REQUIRE(write(in[1], "p axpy\n", 7) == 7);
  close(in[1]);
  std::fflush(nullptr);
  pid_t const child = fork();
  if (child == 0) {
    dup2(in[0], STDIN_FILENO);
    dup2(out[1], STDOUT_FILENO);
    dup2(err[1], STDERR_FILENO);
    take_over_standard_streams();
    std::fputs(std::getchar() == EOF ? wire::done : "The answer read the judge's line.", stdout);
    send_to_judge("[" + receive_from_judge() + "]");
    send_to_judge("[" + receive_from_judge() + "]");
    _exit(0);
  }
  for (int const descriptor : {in[0], out[1], err[1]}) {
    close(descriptor);
  }
  CHECK(read_to_end(out[0]) == "[p axpy][]");
  CHECK(read_to_end(err[0]) == wire::done);
  waitpid(child, nullptr, 0);
}

}  // namespace
