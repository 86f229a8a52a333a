// One call of the student's code: the arrays that go in, and all that comes back.
#pragma once

#include <memory>
#include <span>
#include <string>
#include <vector>

#include "results/verdicts.hpp"
#include "wire/message.hpp"

namespace lockstep::session {
struct CallResult;
}

namespace lockstep::judge {

class Request {
 public:
  // `entry` is a DRIVER_ENTRY of the lab. `about` describes the input to the student.
  Request(std::string entry, std::string about);

  // These give every rank the same. An array's last index runs fastest.
  template <wire::Number T>
  Request& set(std::string const& name, T value) {
    return put(every_rank, name, wire::Array::of(&value, {}));
  }
  template <wire::Number T>
  Request& set(std::string const& name, std::vector<T> const& values, wire::Extents extents = {}) {
    return put(every_rank, name, array_of(values, std::move(extents)));
  }

  template <wire::Number T>
  Request& set_on(int rank, std::string const& name, T value) {
    return put(rank, name, wire::Array::of(&value, {}));
  }
  template <wire::Number T>
  Request& set_on(int rank, std::string const& name, std::vector<T> const& values,
                  wire::Extents extents = {}) {
    return put(rank, name, array_of(values, std::move(extents)));
  }

  // Starts every View one element past an aligned address, as a subview might.
  Request& misaligned();

  std::string const& entry() const { return entry_; }
  std::string const& about() const { return about_; }
  std::vector<wire::Message> const& messages() const { return messages_; }

 private:
  static constexpr int every_rank = -1;

  template <wire::Number T>
  static wire::Array array_of(std::vector<T> const& values, wire::Extents extents) {
    if (extents.empty()) extents = {values.size()};
    if (wire::element_count(extents) != values.size()) {
      throw std::logic_error("A request's extents do not match its values.");
    }
    return wire::Array::of(values.data(), extents);
  }

  Request& put(int rank, std::string const& name, wire::Array array);

  std::string entry_;
  std::string about_;
  std::vector<wire::Message> messages_;
};

// A reply that lacks what is asked of it fails the case.
class Reply {
 public:
  explicit Reply(session::CallResult result);

  // Valid for as long as the reply is.
  template <wire::Number T>
  std::span<T const> values(std::string const& name, int rank = 0) const {
    return array(name, wire::type_of<T>, rank).template values<T>();
  }

  // The same, and the case fails unless there are exactly `count`.
  template <wire::Number T>
  std::span<T const> exactly(std::size_t count, std::string const& name, int rank = 0) const {
    auto const found = values<T>(name, rank);
    require_size(name, found.size(), count);
    return found;
  }

  template <wire::Number T>
  T scalar(std::string const& name, int rank = 0) const {
    return exactly<T>(1, name, rank)[0];
  }

  wire::Array const& array(std::string const& name, wire::Type type, int rank) const;

  // A count that the preset does not keep makes the case not run.
  bool has_count(std::string const& name) const;
  double count(std::string const& name) const;  // Added up over the ranks.
  double count_on(int rank, std::string const& name) const;
  double most_on_a_rank(std::string const& name) const;
  std::vector<KernelCounts> const& kernels(int rank = 0) const;  // On the model GPU.

 private:
  static void require_size(std::string const& name, std::size_t found, std::size_t expected);
  std::shared_ptr<session::CallResult const> result_;
};

// Calls the student's code. A crash, a limit or an instrument's finding ends the case.
Reply run(Request const& request);

}  // namespace lockstep::judge
