// Mirrors and resizing that skip initialisation.
#pragma once

namespace Kokkos {

using Impl::ALL_t;

template <class T>
inline constexpr bool is_view_v = is_view<T>::value;

// Stops the overloads of Kokkos 3 from taking WithoutInitializing for a memory space.
template <class Data, class... Properties>
struct Impl::MirrorViewType<Impl::WithoutInitializing_t, Data, Properties...> {};
template <class Data, class... Properties>
struct Impl::MirrorType<Impl::WithoutInitializing_t, Data, Properties...> {};

template <class Space, class Data, class... Properties>
auto create_mirror_view(Impl::WithoutInitializing_t skip, Space const& space,
                        View<Data, Properties...> const& source) {
  return create_mirror_view(space, source, skip);
}

template <class Data, class... Properties>
auto create_mirror(Impl::WithoutInitializing_t skip, View<Data, Properties...> const& source) {
  using Mirror = typename View<Data, Properties...>::HostMirror;
  if constexpr (std::is_same_v<typename Mirror::array_layout, LayoutStride>) {
    return create_mirror(source);
  } else {
    return Mirror(view_alloc(skip, source.label() + "_mirror"), source.layout());
  }
}

template <class Data, class... Properties>
auto create_mirror_view(Impl::WithoutInitializing_t skip, View<Data, Properties...> const& source) {
  using Source = View<Data, Properties...>;
  using Mirror = typename Source::HostMirror;
  if constexpr (std::is_same_v<typename Source::memory_space, typename Mirror::memory_space> &&
                std::is_same_v<typename Source::data_type, typename Mirror::data_type>) {
    return Mirror(source);
  } else {
    return create_mirror(skip, source);
  }
}

// Initialising what the caller need not have initialised is slower, but never wrong.
template <class Data, class... Properties, class... Extents>
void resize(Impl::WithoutInitializing_t /*skip*/, View<Data, Properties...>& view,
            Extents... extents) {
  resize(view, extents...);
}
template <class Data, class... Properties, class... Extents>
void realloc(Impl::WithoutInitializing_t /*skip*/, View<Data, Properties...>& view,
             Extents... extents) {
  realloc(view, extents...);
}

}  // namespace Kokkos
