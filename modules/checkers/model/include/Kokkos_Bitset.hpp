// A set of bits that many threads may change at once.
#pragma once

#include <Kokkos_Core.hpp>

namespace Kokkos {

template <class Device = DefaultExecutionSpace>
class ConstBitset {
 public:
  using execution_space = typename Device::execution_space;
  using size_type = unsigned;

  ConstBitset() = default;

  KOKKOS_INLINE_FUNCTION unsigned size() const { return size_; }
  KOKKOS_INLINE_FUNCTION bool is_allocated() const { return words_.is_allocated(); }
  KOKKOS_INLINE_FUNCTION bool test(unsigned i) const {
    return i < size_ && (atomic_load(&words_(i / bits)) & mask(i)) != 0;
  }

  unsigned count() const {
    unsigned total = 0;
    auto const words = words_;
    parallel_reduce(
        "Kokkos::Bitset::count", RangePolicy<execution_space>(0, words.extent(0)),
        KOKKOS_LAMBDA(unsigned k, unsigned& ones) { ones += popcount(words(k)); }, total);
    return total;
  }

  auto const& impl_words() const { return words_; }

 protected:
  static constexpr unsigned bits = 32;

  explicit ConstBitset(unsigned size) : size_(size), words_("Bitset", (size + bits - 1) / bits) {}
  KOKKOS_INLINE_FUNCTION static unsigned mask(unsigned i) { return 1U << i % bits; }

  // The bits of a word that lie within the set.
  KOKKOS_INLINE_FUNCTION unsigned valid(unsigned word) const {
    return word < size_ / bits ? ~0U : mask(size_) - 1;
  }

  unsigned size_ = 0;
  View<unsigned*, Device> words_;
};

template <class Device = DefaultExecutionSpace>
class Bitset : public ConstBitset<Device> {
  using Base = ConstBitset<Device>;
  using Base::bits, Base::mask, Base::size_, Base::valid, Base::words_;

 public:
  static constexpr unsigned BIT_SCAN_REVERSE = 1;
  static constexpr unsigned MOVE_HINT_BACKWARD = 2;
  static constexpr unsigned BIT_SCAN_FORWARD_MOVE_HINT_FORWARD = 0;
  static constexpr unsigned BIT_SCAN_REVERSE_MOVE_HINT_FORWARD = BIT_SCAN_REVERSE;
  static constexpr unsigned BIT_SCAN_FORWARD_MOVE_HINT_BACKWARD = MOVE_HINT_BACKWARD;
  static constexpr unsigned BIT_SCAN_REVERSE_MOVE_HINT_BACKWARD =
      BIT_SCAN_REVERSE | MOVE_HINT_BACKWARD;

  Bitset() = default;
  Bitset(unsigned size) : Base(size) {}
  template <class Properties>
  Bitset(Properties const& /*view_alloc*/, unsigned size) : Base(size) {}

  void set() {
    deep_copy(words_, ~0U);
    if (size_ % bits != 0) deep_copy(subview(words_, size_ / bits), valid(size_ / bits));
  }
  void reset() { deep_copy(words_, 0U); }
  void clear() { reset(); }

  // Each returns whether this call changed the bit.
  KOKKOS_INLINE_FUNCTION bool set(unsigned i) const {
    return i < size_ && (atomic_fetch_or(&words_(i / bits), mask(i)) & mask(i)) == 0;
  }
  KOKKOS_INLINE_FUNCTION bool reset(unsigned i) const {
    return i < size_ && (atomic_fetch_and(&words_(i / bits), ~mask(i)) & mask(i)) != 0;
  }

  KOKKOS_INLINE_FUNCTION unsigned max_hint() const { return words_.extent(0); }
  KOKKOS_INLINE_FUNCTION pair<bool, unsigned> find_any_set_near(unsigned hint,
                                                                unsigned direction = 0) const {
    return find_near(hint / bits < max_hint() ? hint : hint % bits, direction, 0);
  }
  KOKKOS_INLINE_FUNCTION pair<bool, unsigned> find_any_unset_near(unsigned hint,
                                                                  unsigned direction = 0) const {
    return find_near(hint, direction, ~0U);
  }

 private:
  // Looks in the hint's word only. If that has no such bit, gives a hint in the next word.
  KOKKOS_INLINE_FUNCTION pair<bool, unsigned> find_near(unsigned hint, unsigned direction,
                                                        unsigned flip) const {
    unsigned const word = hint / bits;
    unsigned const found = (atomic_load(&words_(word)) ^ flip) & valid(word);
    if (found == 0) {
      unsigned const step = (direction & MOVE_HINT_BACKWARD) != 0 ? max_hint() - 1 : 1;
      return {false, (word + step) % max_hint() * bits + hint % bits};
    }
    bool const reverse = (direction & BIT_SCAN_REVERSE) != 0;
    int const start = static_cast<int>((reverse ? hint - 1 : hint) % bits);
    unsigned const rotated = rotr(found, start);
    return {true, word * bits +
                      (start + (reverse ? bit_width(rotated) - 1 : countr_zero(rotated))) % bits};
  }
};

template <class To, class From>
void deep_copy(ConstBitset<To>& to, ConstBitset<From> const& from) {
  if (to.size() != from.size()) Kokkos::abort("deep_copy needs bitsets of the same size.");
  deep_copy(to.impl_words(), from.impl_words());
}

}  // namespace Kokkos
