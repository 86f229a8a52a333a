// The detection idiom: whether a template can be instantiated with some arguments.
#pragma once

#include <type_traits>

namespace Kokkos {

struct nonesuch {
  nonesuch(nonesuch const&) = delete;
  nonesuch& operator=(nonesuch const&) = delete;
  ~nonesuch() = delete;
};

namespace Impl {
template <class Default, class Void, template <class...> class Operation, class... Arguments>
struct Detected : std::false_type {
  using result = Default;
};
template <class Default, template <class...> class Operation, class... Arguments>
struct Detected<Default, std::void_t<Operation<Arguments...>>, Operation, Arguments...>
    : std::true_type {
  using result = Operation<Arguments...>;
};
}  // namespace Impl

template <class Default, template <class...> class Operation, class... Arguments>
using detected_or_t = typename Impl::Detected<Default, void, Operation, Arguments...>::result;
template <template <class...> class Operation, class... Arguments>
using detected_t = detected_or_t<nonesuch, Operation, Arguments...>;
template <template <class...> class Operation, class... Arguments>
using is_detected = typename Impl::Detected<nonesuch, void, Operation, Arguments...>::type;
template <template <class...> class Operation, class... Arguments>
inline constexpr bool is_detected_v = is_detected<Operation, Arguments...>::value;

}  // namespace Kokkos
