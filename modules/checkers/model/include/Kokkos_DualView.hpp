// A device View and its mirror, with a record of which was modified last.
#pragma once

#include <Kokkos_Core.hpp>

namespace Kokkos {

template <class Data, class... Properties>
class DualView : public ViewTraits<Data, Properties...> {
 public:
  using traits = ViewTraits<Data, Properties...>;
  using t_dev = View<Data, Properties...>;
  using t_host = typename t_dev::host_mirror_type;
  using t_dev_const = typename t_dev::const_type;
  using t_host_const = typename t_host::const_type;

  DualView() = default;
  template <class How, Impl::Index... Sizes>
  requires(!is_view_v<How>) explicit DualView(How const& how, Sizes... extents)
      : d_view(how, extents...), h_view(create_mirror_view(d_view)) {}
  DualView(t_dev const& device, t_host const& host) : d_view(device), h_view(host) {}

  KOKKOS_INLINE_FUNCTION t_dev const& view_device() const { return d_view; }
  KOKKOS_INLINE_FUNCTION t_host const& view_host() const { return h_view; }
  template <class Space>
  KOKKOS_INLINE_FUNCTION auto const& view() const {
    if constexpr (is_device_side<Space>) {
      return d_view;
    } else {
      return h_view;
    }
  }

  void modify_device() { modify(Side::device); }
  void modify_host() { modify(Side::host); }
  template <class Space>
  void modify() {
    modify(is_device_side<Space> ? Side::device : Side::host);
  }

  bool need_sync_device() const { return *newer_ == Side::host; }
  bool need_sync_host() const { return *newer_ == Side::device; }
  template <class Space>
  bool need_sync() const {
    return is_device_side<Space> ? need_sync_device() : need_sync_host();
  }
  void clear_sync_state() { *newer_ = Side::neither; }

  template <class... Instance>
  void sync_device(Instance const&... instance) {
    if (!need_sync_device()) return;
    deep_copy(instance..., d_view, h_view);
    clear_sync_state();
  }
  template <class... Instance>
  void sync_host(Instance const&... instance) {
    if (!need_sync_host()) return;
    deep_copy(instance..., h_view, d_view);
    clear_sync_state();
  }
  template <class Space, class... Instance>
  void sync(Instance const&... instance) {
    is_device_side<Space> ? sync_device(instance...) : sync_host(instance...);
  }

  KOKKOS_INLINE_FUNCTION std::size_t extent(std::size_t dimension) const {
    return d_view.extent(dimension);
  }
  KOKKOS_INLINE_FUNCTION int extent_int(std::size_t dimension) const {
    return d_view.extent_int(dimension);
  }
  KOKKOS_INLINE_FUNCTION std::size_t span() const { return d_view.span(); }
  KOKKOS_INLINE_FUNCTION bool is_allocated() const { return d_view.is_allocated(); }

  template <Impl::Index... Sizes>
  void realloc(Sizes... extents) {
    *this = DualView(d_view.label(), extents...);
  }
  template <Impl::Index... Sizes>
  void resize(Sizes... extents) {
    sync_device();
    Kokkos::resize(d_view, extents...);
    h_view = create_mirror_view(d_view);
    modify_device();
  }

  t_dev d_view;
  t_host h_view;

 private:
  enum class Side { neither, host, device };

  template <class Space>
  static constexpr bool is_device_side =
      std::is_same_v<typename Space::memory_space, typename t_dev::memory_space>;

  void modify(Side side) {
    if (*newer_ != Side::neither && *newer_ != side) {
      Impl::model::fail("stale_copy",
                        "A DualView is marked as modified on both the host and the device, so one "
                        "side's changes would be lost, and Kokkos aborts. Sync a side before you "
                        "modify it.");
    }
    *newer_ = side;
  }

  std::shared_ptr<Side> newer_ = std::make_shared<Side>(Side::neither);
};

}  // namespace Kokkos
