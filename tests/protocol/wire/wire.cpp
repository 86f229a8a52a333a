#include <numeric>

#include "harness/catch.hpp"
#include "harness/seeded.hpp"
#include "support/files.hpp"
#include "wire/message.hpp"

namespace {

using namespace lockstep;

TEST_CASE("An array goes into column-major memory and back") {
  tests::Seeded random;
  for (int round = 0; round < 100; ++round) {
    wire::Extents const extents{random.below(5), random.below(5), 1 + random.below(4)};
    wire::Extents const strides{1, extents[0], extents[0] * extents[1]};
    std::vector<int> values(wire::element_count(extents));
    std::iota(values.begin(), values.end(), 0);
    auto const array = wire::Array::of(values.data(), extents);

    std::vector<int> memory(values.size());
    wire::scatter(array, strides, reinterpret_cast<char*>(memory.data()));
    for (std::size_t at = 0; at < memory.size(); ++at) {
      auto const i = at % extents[0];
      auto const j = at / extents[0] % extents[1];
      CHECK(memory[at] == values[(i * extents[1] + j) * extents[2] + at / strides[2]]);
    }
    wire::Array back{array.type, extents, {}};
    wire::gather(reinterpret_cast<char const*>(memory.data()), strides, back);
    CHECK(back.bytes == array.bytes);
  }
}

TEST_CASE("A message survives its file, and a damaged one is never believed") {
  TemporaryFolder const folder;
  std::vector const values{1.5, -2.0, 3.0};
  wire::Message message;
  message.arrays["x"] = wire::Array::of(values.data(), {3});
  message.arrays["a"] = wire::Array::of(values.data(), {});
  auto const file = folder.path() / "reply";
  wire::save(message, file);
  CHECK(wire::load(file).scalar<double>("a") == 1.5);
  CHECK(wire::load(file).at("x").bytes == message.arrays["x"].bytes);
  CHECK_THROWS_AS(wire::load(file).scalar<int>("a"), wire::Malformed);

  auto const whole = read_file(file);
  tests::Seeded random;
  for (int round = 0; round < 300; ++round) {
    write_file(file, std::string(whole).replace(random.below(whole.size()), 2, random.bytes(3)));
    try {
      for (auto const& [name, array] : wire::load(file).arrays) {
        CHECK(array.bytes.size() == wire::element_count(array.extents) * array.type.bytes);
      }
    } catch (wire::Malformed const&) {
      continue;
    }
  }
}

TEST_CASE("A link in a driver's folder is not followed") {
  TemporaryFolder const folder;
  write_file(folder.path() / "private", "text");
  fs::create_symlink("private", folder.path() / "journal");
  CHECK(wire::read_untrusted(folder.path() / "private", 100) == "text");
  CHECK(wire::read_untrusted(folder.path() / "journal", 100).empty());
}

}  // namespace
