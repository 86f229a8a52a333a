// How any kind of reduction result is described to the runtime.
#pragma once

#include <new>
#include <type_traits>

#include "model/api/builtin_reducers.hpp"
#include "model/api/view.hpp"

namespace Kokkos {
namespace Impl {

struct NoTag {};

// Uses the init, join and final of `Object` where it has them, and otherwise makes a sum. `Value`
// is an array of unknown bound for a functor with a value_count.
template <class Value, class Object, class Tag = NoTag>
struct Combining {
  using Element = std::remove_extent_t<Value>;
  static constexpr bool is_array = std::is_array_v<Value>;

  LOCKSTEP_UNSEEN static decltype(auto) argument(void const* value) noexcept {
    auto* const elements = static_cast<Element*>(const_cast<void*>(value));
    if constexpr (is_array) {
      return +elements;
    } else {
      return *elements;
    }
  }

  LOCKSTEP_UNSEEN static std::size_t count([[maybe_unused]] Object const& object) noexcept {
    if constexpr (is_array) return object.value_count;
    return 1;
  }

  LOCKSTEP_UNSEEN static void init(void const* erased, void* value) {
    auto const& object = *static_cast<Object const*>(erased);
    if constexpr (requires { object.init(Tag{}, argument(value)); }) {
      object.init(Tag{}, argument(value));
    } else if constexpr (requires { object.init(argument(value)); }) {
      if constexpr (!is_array) new (value) Element;
      object.init(argument(value));
    } else {
      for (std::size_t k = 0; k < count(object); ++k) {
        new (static_cast<Element*>(value) + k) Element();
      }
    }
  }

  LOCKSTEP_UNSEEN static void join(void const* erased, void* into, void const* from) {
    auto const& object = *static_cast<Object const*>(erased);
    if constexpr (requires { object.join(Tag{}, argument(into), argument(from)); }) {
      object.join(Tag{}, argument(into), argument(from));
    } else if constexpr (requires { object.join(argument(into), argument(from)); }) {
      object.join(argument(into), argument(from));
    } else {
      for (std::size_t k = 0; k < count(object); ++k) {
        static_cast<Element*>(into)[k] += static_cast<Element const*>(from)[k];
      }
    }
  }

  static void finish(void const* erased, [[maybe_unused]] void* value) {
    [[maybe_unused]] auto const& object = *static_cast<Object const*>(erased);
    if constexpr (requires { object.final(Tag{}, argument(value)); }) {
      object.final(Tag{}, argument(value));
    } else if constexpr (requires { object.final(argument(value)); }) {
      object.final(argument(value));
    }
  }

  LOCKSTEP_UNSEEN static model::Reduction describe(Object const& object, void* result = nullptr,
                                                   bool into_view = false) noexcept {
    return {&object, sizeof(Element) * count(object), init, join, finish, result, into_view};
  }
};

// The last argument of a parallel_reduce: a scalar, an array, a View or a reducer.
template <class Result, class Functor, class Tag>
struct Outcome {
  static auto value_type() {
    if constexpr (requires { requires std::is_array_v<typename Functor::value_type>; }) {
      return std::type_identity<typename Functor::value_type>{};
    } else if constexpr (is_view_v<Result>) {
      return std::type_identity<typename Result::value_type>{};
    } else {
      return std::type_identity<Result>{};
    }
  }
  using Combine = Combining<typename decltype(value_type())::type, Functor, Tag>;

  static model::Reduction describe(Functor const& functor, Result const& result) {
    if constexpr (is_view_v<Result>) {
      return Combine::describe(functor, result.data(), true);
    } else if constexpr (std::is_pointer_v<Result>) {
      return Combine::describe(functor, result);
    } else {
      return Combine::describe(functor, const_cast<Result*>(&result));
    }
  }
};

template <class Result, class Functor, class Tag>
requires is_reducer_v<Result>
struct Outcome<Result, Functor, Tag> {
  using Combine = Combining<typename Result::value_type, Result>;

  static model::Reduction describe(Functor const&, Result const& reducer) {
    bool into_view = false;
    if constexpr (requires { reducer.references_scalar(); }) {
      into_view = !reducer.references_scalar();
    }
    return Combine::describe(reducer, reducer.view().data(), into_view);
  }
};

template <class Class, class Index, class Value>
Value scanned_by(void (Class::*)(Index, Value&, bool) const);
template <class Class, class Tag, class Index, class Value>
Value scanned_by(void (Class::*)(Tag, Index, Value&, bool) const);

template <class Functor>
struct ScanValue {
  using type = decltype(scanned_by(&Functor::operator()));
};
template <class Functor>
requires requires { typename Functor::value_type; }
struct ScanValue<Functor> {
  using type = typename Functor::value_type;
};

}  // namespace Impl
}  // namespace Kokkos
