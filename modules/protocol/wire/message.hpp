// Named arrays of numbers: what the judge sends a driver, and what it gets back.
#pragma once

#include <cstddef>
#include <cstring>
#include <map>
#include <span>
#include <stdexcept>
#include <string>
#include <type_traits>
#include <vector>

namespace lockstep::wire {

// A file that is not a message, or a message without the array that was asked for.
struct Malformed : std::runtime_error {
  using std::runtime_error::runtime_error;
};

template <class T>
concept Number = std::is_arithmetic_v<T>;

struct Type {
  char kind = 0;  // 'f', 'i' or 'u'
  unsigned char bytes = 0;
  bool operator==(Type const&) const = default;
};

template <Number T>
constexpr Type type_of{std::is_floating_point_v<T> ? 'f' : (std::is_signed_v<T> ? 'i' : 'u'),
                       sizeof(T)};

// Every byte of an output starts as this: a NaN in floating point, and absurd as an integer.
constexpr char poison_byte(Type type) { return type.kind == 'f' ? '\xff' : '\xa5'; }

template <Number T>
T poison() {
  T value;
  std::memset(&value, poison_byte(type_of<T>), sizeof value);
  return value;
}

using Extents = std::vector<std::size_t>;
std::size_t element_count(Extents const& extents);

// The last index runs fastest, whatever the layout of the View that it came from.
struct Array {
  Type type;
  Extents extents;  // None for a scalar.
  std::string bytes;

  template <Number T>
  static Array of(T const* values, Extents extents) {
    auto const bytes = element_count(extents) * sizeof(T);
    return {type_of<T>, std::move(extents), {reinterpret_cast<char const*>(values), bytes}};
  }

  template <Number T>
  std::span<T const> values() const {
    if (type != type_of<T>) throw Malformed("an array holds another type than was asked for");
    return {reinterpret_cast<T const*>(bytes.data()), bytes.size() / sizeof(T)};
  }
};

struct Message {
  std::map<std::string, Array> arrays;

  Array const& at(std::string const& name) const;

  template <Number T>
  T scalar(std::string const& name) const {
    auto const values = at(name).values<T>();
    if (values.size() != 1) throw Malformed(name + " is not a single number");
    return values[0];
  }
};

// The folder belongs to the student's process too, so neither of these follows a link, and reading
// trusts no size that it finds.
void save(Message const& message, std::string const& path);
Message load(std::string const& path);

// The whole of a regular file from that folder. Empty if there is none.
std::string read_untrusted(std::string const& path, std::size_t max_bytes);

// Copies between an array's order and memory whose index k advances by strides[k] elements.
void scatter(Array const& from, Extents const& strides, char* to);
void gather(char const* from, Extents const& strides, Array& to);

}  // namespace lockstep::wire
