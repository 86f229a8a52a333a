#include "driver/bytes.hpp"

#include <Kokkos_Core.hpp>
#include <cstring>

namespace lockstep::driver {
namespace {

using DeviceSpace = Kokkos::DefaultExecutionSpace::memory_space;

template <class Space>
using Bytes = Kokkos::View<char*, Kokkos::LayoutRight, Space>;

template <class Space>
std::shared_ptr<char> allocate_in(std::string const& label, std::size_t count) {
  auto const view =
      std::make_shared<Bytes<Space>>(Kokkos::view_alloc(Kokkos::WithoutInitializing, label), count);
  return {view, view->data()};
}

template <class To, class From>
void copy(char* to, char const* from, std::size_t count) {
  if (count == 0) return;
  Kokkos::deep_copy(Bytes<To>(to, count), Bytes<From>(const_cast<char*>(from), count));
}

}  // namespace

std::shared_ptr<char> allocate_bytes(std::string const& label, std::size_t count, bool on_host) {
  return on_host ? allocate_in<Kokkos::HostSpace>(label, count)
                 : allocate_in<DeviceSpace>(label, count);
}

void upload(char* to, bool on_host, char const* from, std::size_t count) {
  if (on_host) return copy<Kokkos::HostSpace, Kokkos::HostSpace>(to, from, count);
  copy<DeviceSpace, Kokkos::HostSpace>(to, from, count);
}

std::string download(char const* from, bool on_host, std::size_t count) {
  if (on_host) return {from, count};
  std::string bytes(count, '\0');
  copy<Kokkos::HostSpace, DeviceSpace>(bytes.data(), from, count);
  return bytes;
}

}  // namespace lockstep::driver
