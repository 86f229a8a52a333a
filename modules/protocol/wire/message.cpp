#include "wire/message.hpp"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <cstdint>
#include <cstdio>
#include <memory>
#include <system_error>

namespace lockstep::wire {
namespace {

constexpr std::size_t most_dimensions = 8;

struct Close {
  void operator()(std::FILE* file) const { std::fclose(file); }
};
using File = std::unique_ptr<std::FILE, Close>;

class Reader {
 public:
  explicit Reader(std::string const& path)
      : file_(fdopen(open(path.c_str(), O_RDONLY | O_NOFOLLOW | O_NONBLOCK | O_CLOEXEC), "rb")) {
    struct stat status {};
    if (file_ && fstat(fileno(file_.get()), &status) == 0 && S_ISREG(status.st_mode)) {
      left_ = status.st_size;
    }
  }

  std::size_t left() const { return left_; }

  std::string bytes(std::size_t count) {
    if (count > left_) throw Malformed("the file is cut short");
    std::string text(count, '\0');
    if (count > 0 && std::fread(text.data(), count, 1, file_.get()) != 1) {
      throw Malformed("the file is cut short");
    }
    left_ -= count;
    return text;
  }

  template <class T = std::uint64_t>
  T value() {
    T result;
    std::memcpy(&result, bytes(sizeof result).data(), sizeof result);
    return result;
  }

 private:
  File file_;
  std::size_t left_ = 0;
};

// Calls copy(place in the array, place in memory, count) over every element, in runs.
template <class Copy>
void for_each_run(Extents const& extents, Extents const& strides, Copy const& copy) {
  auto const count = element_count(extents);
  if (count == 0) return;
  std::size_t run = 1;
  auto outer = extents.size();
  while (outer > 0 && strides[outer - 1] == run)
    run *= extents[--outer];
  for (std::size_t start = 0; start < count; start += run) {
    std::size_t place = 0;
    auto rest = start / run;
    for (auto k = outer; k-- > 0; rest /= extents[k]) {
      place += rest % extents[k] * strides[k];
    }
    copy(start, place, run);
  }
}

}  // namespace

std::size_t element_count(Extents const& extents) {
  std::size_t count = 1;
  for (auto const extent : extents) {
    if (__builtin_mul_overflow(count, extent, &count)) throw Malformed("an array is too large");
  }
  return count;
}

Array const& Message::at(std::string const& name) const {
  auto const found = arrays.find(name);
  if (found == arrays.end()) throw Malformed("there is no array named " + name);
  return found->second;
}

void save(Message const& message, std::string const& path) {
  unlink(path.c_str());
  File const file(std::fopen(path.c_str(), "wbxe"));
  auto const require = [&](bool done) {
    if (!done) throw std::system_error(errno, std::generic_category(), "Cannot write " + path);
  };
  require(file != nullptr);
  auto const put = [&](void const* data, std::size_t size) {
    require(std::fwrite(data, 1, size, file.get()) == size);
  };
  auto const put_size = [&](std::uint64_t size) { put(&size, sizeof size); };
  put_size(message.arrays.size());
  for (auto const& [name, array] : message.arrays) {
    put_size(name.size());
    put(name.data(), name.size());
    put(&array.type, sizeof array.type);
    put_size(array.extents.size());
    std::for_each(array.extents.begin(), array.extents.end(), put_size);
    put(array.bytes.data(), array.bytes.size());
  }
  require(std::fflush(file.get()) == 0);
}

Message load(std::string const& path) {
  Reader reader(path);
  Message message;
  for (auto arrays = reader.value(); arrays > 0; --arrays) {
    auto& array = message.arrays[reader.bytes(reader.value())];
    array.type = reader.value<Type>();
    auto const rank = reader.value();
    if (rank > most_dimensions) throw Malformed("an array has too many dimensions");
    array.extents.resize(rank);
    std::generate(array.extents.begin(), array.extents.end(), [&] { return reader.value(); });
    array.bytes = reader.bytes(element_count({element_count(array.extents), array.type.bytes}));
  }
  return message;
}

std::string read_untrusted(std::string const& path, std::size_t max_bytes) {
  Reader reader(path);
  return reader.bytes(std::min(reader.left(), max_bytes));
}

void scatter(Array const& from, Extents const& strides, char* to) {
  std::size_t const size = from.type.bytes;
  for_each_run(from.extents, strides, [&](std::size_t index, std::size_t place, std::size_t count) {
    std::memcpy(to + place * size, from.bytes.data() + index * size, count * size);
  });
}

void gather(char const* from, Extents const& strides, Array& to) {
  std::size_t const size = to.type.bytes;
  to.bytes.resize(element_count(to.extents) * size);
  for_each_run(to.extents, strides, [&](std::size_t index, std::size_t place, std::size_t count) {
    std::memcpy(to.bytes.data() + index * size, from + place * size, count * size);
  });
}

}  // namespace lockstep::wire
