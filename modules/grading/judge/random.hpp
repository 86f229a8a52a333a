// Seeded inputs. The same seed gives the same values with every compiler and library.
#pragma once

#include <algorithm>
#include <cstdint>
#include <numeric>
#include <string_view>
#include <utility>
#include <vector>

namespace lockstep::judge {

class Random {
 public:
  Random(std::uint64_t seed, std::string_view case_name) : state_(seed) {
    for (auto const letter : case_name) {
      state_ = bits() ^ static_cast<unsigned char>(letter);
    }
  }

  // The SplitMix64 generator, which keeps up with a timed case's millions of values.
  std::uint64_t bits() {
    auto mixed = state_ += 0x9e3779b97f4a7c15;
    mixed = (mixed ^ (mixed >> 30)) * 0xbf58476d1ce4e5b9;
    mixed = (mixed ^ (mixed >> 27)) * 0x94d049bb133111eb;
    return mixed ^ (mixed >> 31);
  }

  double real(double low = -1, double high = 1) {
    return low +
           (high - low) * static_cast<double>(static_cast<std::int64_t>(bits() >> 11)) * 0x1p-53;
  }

  // From low to high, both included.
  std::int64_t integer(std::int64_t low, std::int64_t high) {
    auto const span = static_cast<std::uint64_t>(high) - static_cast<std::uint64_t>(low) + 1;
    return static_cast<std::int64_t>(low + (span == 0 ? bits() : bits() % span));
  }

  int sign() { return bits() % 2 == 0 ? 1 : -1; }

  template <class T>
  std::vector<T> reals(std::size_t count, double low = -1, double high = 1) {
    std::vector<T> values(count);
    std::generate(values.begin(), values.end(), [&] { return static_cast<T>(real(low, high)); });
    return values;
  }

  template <class T>
  std::vector<T> integers(std::size_t count, std::int64_t low, std::int64_t high) {
    std::vector<T> values(count);
    std::generate(values.begin(), values.end(), [&] { return static_cast<T>(integer(low, high)); });
    return values;
  }

  template <class T>
  void shuffle(std::vector<T>& values) {
    for (auto left = values.size(); left > 1; --left) {
      std::swap(values[left - 1], values[bits() % left]);
    }
  }

  // 0 to count - 1, in a random order.
  template <class T>
  std::vector<T> permutation(std::size_t count) {
    std::vector<T> values(count);
    std::iota(values.begin(), values.end(), T{0});
    shuffle(values);
    return values;
  }

 private:
  std::uint64_t state_;
};

// The running case's generator. It starts from the seed and the case's name, so a case gets the
// same input when it runs alone, and on every count of threads.
Random& draw();

}  // namespace lockstep::judge
