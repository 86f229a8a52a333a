// Neighbouring elements that a GPU's thread moves with one instruction.
#pragma once

#include <Kokkos_Core.hpp>
#include <cstdint>

namespace lockstep::tuned {

// It is the alignment that lets the compiler use a load or store of 8 or 16 bytes.
template <class T, int Length>
struct alignas(sizeof(T) * Length) Packet {
  T at[Length];
};

// Whether a packet may start here. A View's first element is aligned, but a subview's need not be.
template <int Length, class T>
KOKKOS_INLINE_FUNCTION bool starts_packet(T const* address) {
  return reinterpret_cast<std::uintptr_t>(address) % sizeof(Packet<T, Length>) == 0;
}

template <int Length, class T>
KOKKOS_INLINE_FUNCTION Packet<T, Length> load_packet(T const* from) {
  return *reinterpret_cast<Packet<T, Length> const*>(from);
}

template <int Length, class T>
KOKKOS_INLINE_FUNCTION void store_packet(T* to, Packet<T, Length> const& packet) {
  *reinterpret_cast<Packet<T, Length>*>(to) = packet;
}

}  // namespace lockstep::tuned
