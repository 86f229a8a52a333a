#pragma once

namespace Kokkos::Experimental {

struct TypeErasedTag {};

template <class Space>
struct Graph;
template <class Space, class Kernel = TypeErasedTag, class Predecessor = TypeErasedTag>
class GraphNodeRef;

}  // namespace Kokkos::Experimental
