// Iterators over a View of rank 1.
#pragma once

#include <Kokkos_Core.hpp>
#include <cstddef>
#include <iterator>
#include <type_traits>

namespace Kokkos {
namespace Impl {

template <class T, class Memory>
class ViewIterator {
 public:
  using iterator_category = std::random_access_iterator_tag;
  using value_type = std::remove_const_t<T>;
  using difference_type = std::ptrdiff_t;
  using pointer = T*;
  using reference = T&;
  using memory_space = Memory;

  ViewIterator() = default;
  KOKKOS_INLINE_FUNCTION ViewIterator(T* data, difference_type stride)
      : data_(data), stride_(stride) {}
  KOKKOS_INLINE_FUNCTION operator ViewIterator<T const, Memory>() const
      requires(!std::is_const_v<T>) {
    return {data_, stride_};
  }

  KOKKOS_INLINE_FUNCTION T* data() const { return data_; }
  KOKKOS_INLINE_FUNCTION difference_type stride() const { return stride_; }
  KOKKOS_INLINE_FUNCTION T& operator*() const { return *data_; }
  KOKKOS_INLINE_FUNCTION T* operator->() const { return data_; }
  LOCKSTEP_UNCOUNTED_FUNCTION T& operator[](difference_type n) const { return data_[n * stride_]; }

  KOKKOS_INLINE_FUNCTION ViewIterator operator+(difference_type n) const {
    return {data_ + n * stride_, stride_};
  }
  KOKKOS_INLINE_FUNCTION ViewIterator operator-(difference_type n) const { return *this + -n; }
  friend KOKKOS_INLINE_FUNCTION ViewIterator operator+(difference_type n, ViewIterator at) {
    return at + n;
  }
  KOKKOS_INLINE_FUNCTION ViewIterator& operator+=(difference_type n) { return *this = *this + n; }
  KOKKOS_INLINE_FUNCTION ViewIterator& operator-=(difference_type n) { return *this = *this - n; }
  KOKKOS_INLINE_FUNCTION ViewIterator& operator++() { return *this += 1; }
  KOKKOS_INLINE_FUNCTION ViewIterator& operator--() { return *this -= 1; }
  KOKKOS_INLINE_FUNCTION ViewIterator operator++(int) { return ++*this - 1; }
  KOKKOS_INLINE_FUNCTION ViewIterator operator--(int) { return --*this + 1; }

  template <class U>
  KOKKOS_INLINE_FUNCTION difference_type operator-(ViewIterator<U, Memory> const& other) const {
    return (data_ - other.data()) / stride_;
  }

#define LOCKSTEP_COMPARE(operation)                                              \
  friend KOKKOS_INLINE_FUNCTION bool operator operation(ViewIterator const& a,   \
                                                        ViewIterator const& b) { \
    return a.data_ operation b.data_;                                            \
  }
  LOCKSTEP_COMPARE(==)
  LOCKSTEP_COMPARE(!=)
  LOCKSTEP_COMPARE(<)
  LOCKSTEP_COMPARE(<=)
  LOCKSTEP_COMPARE(>)
  LOCKSTEP_COMPARE(>=)
#undef LOCKSTEP_COMPARE

 private:
  T* data_ = nullptr;
  difference_type stride_ = 1;
};

template <class T>
concept AnyIterator = requires {
  typename T::iterator_category;
};
template <class T>
concept AnyView = is_view<T>::value;

}  // namespace Impl

namespace Experimental {

template <class Data, class... Properties>
KOKKOS_INLINE_FUNCTION auto begin(View<Data, Properties...> const& view) {
  using Whole = View<Data, Properties...>;
  static_assert(Whole::rank() == 1, "Kokkos's algorithms take Views of rank 1. Use a subview.");
  // An empty View may have a stride of 0.
  auto const stride = static_cast<std::ptrdiff_t>(view.stride(0));
  return Kokkos::Impl::ViewIterator<typename Whole::value_type, typename Whole::memory_space>(
      view.data(), stride > 0 ? stride : 1);
}
template <class Data, class... Properties>
KOKKOS_INLINE_FUNCTION auto end(View<Data, Properties...> const& view) {
  return Experimental::begin(view) + view.extent(0);
}
template <class Data, class... Properties>
KOKKOS_INLINE_FUNCTION auto cbegin(View<Data, Properties...> const& view) {
  using Whole = View<Data, Properties...>;
  return Kokkos::Impl::ViewIterator<typename Whole::const_value_type, typename Whole::memory_space>(
      Experimental::begin(view));
}
template <class Data, class... Properties>
KOKKOS_INLINE_FUNCTION auto cend(View<Data, Properties...> const& view) {
  return Experimental::cbegin(view) + view.extent(0);
}

template <Kokkos::Impl::AnyIterator Iterator>
KOKKOS_INLINE_FUNCTION std::ptrdiff_t distance(Iterator first, Iterator last) {
  return last - first;
}

}  // namespace Experimental
}  // namespace Kokkos
