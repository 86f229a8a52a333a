// Signatures and window conflicts, against plain lists of random elements.
#include <random>

#include "harness/catch.hpp"
#include "strict_mpi/signature.hpp"
#include "strict_mpi/window_access.hpp"

using namespace lockstep::strict_mpi;

TEST_CASE("Two signatures differ exactly where their elements, listed one by one, first do") {
  std::mt19937 random(1);  // NOLINT(cert-msc32-c,cert-msc51-cpp): the same inputs each time.
  std::array<BasicType, 3> const types{
      {{BasicType::integer, 4}, {BasicType::real, 4}, {BasicType::real, 8}}};
  auto const draw = [&](std::vector<BasicType>& elements) {
    Signature signature;
    std::size_t bytes = 0;
    for (auto runs = 1 + random() % 3; runs > 0; --runs) {
      auto const type = types[random() % 4 % types.size()];
      auto const count = 1 + random() % 3;
      elements.insert(elements.end(), count, type);
      signature = signature.followed_by(bytes, Signature(type), count * type.bytes);
      bytes += count * type.bytes;
    }
    return signature;
  };
  int equal = 0;
  for (int trial = 0; trial < 3000; ++trial) {
    std::vector<BasicType> a;
    std::vector<BasicType> b;
    auto const first = draw(a);
    auto const second = draw(b);
    std::size_t const bytes = random() % 200;
    std::optional<std::pair<BasicType, BasicType>> expected;
    for (std::size_t k = 0, at = 0; at < bytes && !expected; at += a[k++ % a.size()].bytes) {
      if (a[k % a.size()] != b[k % b.size()]) expected = {a[k % a.size()], b[k % b.size()]};
    }
    INFO("trial " << trial);
    REQUIRE((first_difference(first, second, bytes) == expected));
    REQUIRE(!first_difference(first, Signature(), bytes));
    equal += expected ? 0 : 1;
  }
  CHECK(equal > 100);
}

TEST_CASE("A window has a conflict exactly when some pair of its accesses does") {
  std::mt19937 random(1);  // NOLINT(cert-msc32-c,cert-msc51-cpp): the same inputs each time.
  int conflicts = 0;
  for (int trial = 0; trial < 2000; ++trial) {
    std::vector<WindowAccess> accesses;
    bool expected = false;
    for (int k = 0; k < 5; ++k) {
      WindowAccess next{static_cast<WindowAccess::Kind>(random() % 4), 0,
                        static_cast<int>(random() % 2), static_cast<int>(random() % 30)};
      next.last = next.first + 1 + static_cast<int>(random() % 10);
      for (auto const& other : accesses) {
        // In the order get, put, accumulate, atomic_get.
        constexpr std::array table{"-xx-", "xxxx", "xx--", "-x--"};
        expected = expected || (other.target == next.target && other.first < next.last &&
                                next.first < other.last && table[other.kind][next.kind] == 'x');
      }
      accesses.push_back(next);
    }
    INFO("trial " << trial);
    REQUIRE(find_conflict(accesses).has_value() == expected);
    conflicts += expected ? 1 : 0;
  }
  CHECK(conflicts > 200);
  CHECK(conflicts < 1800);
}
