// A hash map that many threads may insert into at once. Each bucket is a linked list. A thread
// claims an entry and fills it before it links it, so no thread ever waits for another.
#pragma once

#include <Kokkos_Core.hpp>
#include <Kokkos_Functional.hpp>
#include <cstdint>
#include <type_traits>
#include <utility>

namespace Kokkos {

enum : unsigned { UnorderedMapInvalidIndex = ~0U };

class UnorderedMapInsertResult {
 public:
  UnorderedMapInsertResult() = default;
  KOKKOS_INLINE_FUNCTION UnorderedMapInsertResult(std::uint32_t index, bool existing)
      : index_(index), existing_(existing) {}

  KOKKOS_INLINE_FUNCTION bool success() const { return !failed() && !existing_; }
  KOKKOS_INLINE_FUNCTION bool existing() const { return existing_; }
  KOKKOS_INLINE_FUNCTION bool failed() const { return index_ == UnorderedMapInvalidIndex; }
  KOKKOS_INLINE_FUNCTION std::uint32_t index() const { return index_; }

 private:
  std::uint32_t index_ = UnorderedMapInvalidIndex;
  bool existing_ = false;
};

// What insert does with its value when the key is there already.
template <class Values, class Index>
struct UnorderedMapInsertOpTypes {
  using value_type = typename Values::non_const_value_type;
  struct NoOp {
    KOKKOS_INLINE_FUNCTION void op(Values const& /*values*/, Index /*i*/,
                                   value_type /*value*/) const {}
  };
  struct AtomicAdd {
    KOKKOS_INLINE_FUNCTION void op(Values const& values, Index i, value_type value) const {
      atomic_add(&values(i), value);
    }
  };
};

namespace Impl {

// The arrays of a map. A link is an entry's index plus 1, so that zeroed memory is an empty map.
template <class Key, class Value, class Device>
struct MapStorage {
  enum State : unsigned { vacant, used, erased };

  MapStorage() = default;
  explicit MapStorage(std::uint32_t capacity)
      : buckets("UnorderedMap buckets", capacity),
        next("UnorderedMap links", capacity),
        states("UnorderedMap states", capacity),
        keys("UnorderedMap keys", capacity),
        values("UnorderedMap values", capacity),
        failed("UnorderedMap failure") {}

  template <class Other>
  void copy_from(Other const& other) const {
    deep_copy(buckets, other.buckets);
    deep_copy(next, other.next);
    deep_copy(states, other.states);
    deep_copy(keys, other.keys);
    deep_copy(values, other.values);
    deep_copy(failed, other.failed);
  }

  // Reading the link that published an entry, and then a fence, makes that entry safe to read.
  KOKKOS_INLINE_FUNCTION static unsigned follow(unsigned* link) {
    unsigned const entry = atomic_load(link);
    if (entry != 0) memory_fence();
    return entry;
  }

  KOKKOS_INLINE_FUNCTION unsigned claim(unsigned start) const {
    unsigned const capacity = states.extent(0);
    for (unsigned k = 0; k < capacity && atomic_load(failed.data()) == 0; ++k) {
      unsigned const i = (start + k) % capacity;
      if (atomic_compare_exchange(&states(i), unsigned{vacant}, unsigned{used}) == vacant) {
        memory_fence();
        return i + 1;
      }
    }
    return 0;
  }

  KOKKOS_INLINE_FUNCTION void release(unsigned entry) const {
    memory_fence();
    atomic_store(&states(entry - 1), unsigned{vacant});
  }

  View<unsigned*, Device> buckets, next, states;
  View<Key*, Device> keys;
  View<Value*, Device> values;
  View<unsigned, Device> failed;
};

template <class Storage>
struct CountEntries {
  KOKKOS_INLINE_FUNCTION void operator()(unsigned i, unsigned& count) const {
    count += map.states(i) == Storage::used;
  }
  Storage map;
};

template <class Storage>
struct UnlinkErased {
  KOKKOS_INLINE_FUNCTION void operator()(unsigned bucket) const {
    for (unsigned* link = &map.buckets(bucket); *link != 0;) {
      unsigned const i = *link - 1;
      if (map.states(i) == Storage::erased) {
        *link = map.next(i);
        map.states(i) = Storage::vacant;
      } else {
        link = &map.next(i);
      }
    }
  }
  Storage map;
};

template <class Map, class Storage>
struct Reinsert {
  KOKKOS_INLINE_FUNCTION void operator()(unsigned i) const {
    if (from.states(i) == Storage::used) to.insert(from.keys(i), from.values(i));
  }
  Map to;
  Storage from;
};

}  // namespace Impl

template <class Key, class Value, class Device = DefaultExecutionSpace,
          class Hasher = pod_hash<std::remove_const_t<Key>>,
          class EqualTo = pod_equal_to<std::remove_const_t<Key>>>
class UnorderedMap {
 public:
  using key_type = std::remove_const_t<Key>;
  using value_type = std::remove_const_t<Value>;
  using device_type = Device;
  using execution_space = typename Device::execution_space;
  using hasher_type = Hasher;
  using equal_to_type = EqualTo;
  using size_type = std::uint32_t;
  using insert_result = UnorderedMapInsertResult;
  using insertable_map_type = UnorderedMap<key_type, value_type, Device, Hasher, EqualTo>;
  using modifiable_map_type = UnorderedMap<key_type const, value_type, Device, Hasher, EqualTo>;
  using const_map_type = UnorderedMap<key_type const, value_type const, Device, Hasher, EqualTo>;
  using host_mirror_type =
      UnorderedMap<Key, Value, typename View<int, Device>::host_mirror_space, Hasher, EqualTo>;
  using HostMirror = host_mirror_type;
  static constexpr bool is_set = std::is_void_v<value_type>;
  static constexpr bool is_insertable_map =
      !std::is_const_v<Key> && (is_set || !std::is_const_v<Value>);

 private:
  using Stored = std::conditional_t<is_set, int, value_type>;
  using Storage = Impl::MapStorage<key_type, Stored, Device>;
  using KeepValue = typename UnorderedMapInsertOpTypes<View<Stored*, Device>, size_type>::NoOp;
  template <class, class, class, class, class>
  friend class UnorderedMap;

 public:
  UnorderedMap(size_type capacity_hint = 0, Hasher hasher = {}, EqualTo equal = {})
      : storage_(capacity_for(capacity_hint)), hasher_(hasher), equal_(equal) {}
  template <class Properties>
  requires(!std::is_convertible_v<Properties, size_type>)
      UnorderedMap(Properties const& /*view_alloc*/, size_type capacity_hint, Hasher hasher = {},
                   EqualTo equal = {})
      : UnorderedMap(capacity_hint, hasher, equal) {}
  template <class OtherKey, class OtherValue>
  requires(std::is_convertible_v<OtherKey*, Key*>&& std::is_convertible_v<OtherValue*, Value*>)
      UnorderedMap(UnorderedMap<OtherKey, OtherValue, Device, Hasher, EqualTo> const& other)
      : storage_(other.storage_), hasher_(other.hasher_), equal_(other.equal_) {}

  KOKKOS_INLINE_FUNCTION size_type capacity() const { return storage_.states.extent(0); }
  KOKKOS_INLINE_FUNCTION size_type hash_capacity() const { return capacity(); }
  KOKKOS_INLINE_FUNCTION bool is_allocated() const { return capacity() > 0; }

  size_type size() const {
    unsigned count = 0;
    parallel_reduce("UnorderedMap::size", entries(), Count{storage_}, count);
    return count;
  }
  bool failed_insert() const {
    unsigned failed = 0;
    deep_copy(failed, storage_.failed);
    return failed != 0;
  }
  void reset_failed_insert_flag() { deep_copy(storage_.failed, 0U); }
  void clear() {
    deep_copy(storage_.buckets, 0U);
    deep_copy(storage_.states, 0U);
    reset_failed_insert_flag();
  }

  bool rehash(size_type capacity_hint = 0, bool /*bounded_insert*/ = true) {
    insertable_map_type const larger(Kokkos::max(capacity_hint, size()), hasher_, equal_);
    parallel_for("UnorderedMap::rehash", entries(),
                 Impl::Reinsert<insertable_map_type, Storage>{larger, storage_});
    execution_space().fence();
    storage_ = larger.storage_;
    return true;
  }

  template <class Combine = KeepValue>
  KOKKOS_INLINE_FUNCTION insert_result insert(key_type const& key, Stored const& value = {},
                                              Combine combine = {}) const {
    if (!is_insertable_map || erasable_) return {};
    size_type const home = bucket_of(key);
    unsigned* link = &storage_.buckets(home);
    unsigned own = 0;
    bool full = false;
    while (true) {
      if (unsigned const entry = Storage::follow(link); entry != 0) {
        if (equal_(storage_.keys(entry - 1), key)) {
          if (own != 0) storage_.release(own);
          if constexpr (!is_set) combine.op(storage_.values, entry - 1, value);
          return {entry - 1, true};
        }
        link = &storage_.next(entry - 1);
      } else if (own != 0) {
        if (atomic_compare_exchange(link, 0U, own) == 0) return {own - 1, false};
      } else if (full) {
        atomic_store(storage_.failed.data(), 1U);
        return {};
      } else {
        own = storage_.claim(home);
        full = own == 0;
        if (!full) fill(own - 1, key, value);
      }
    }
  }

  KOKKOS_INLINE_FUNCTION size_type find(key_type const& key) const {
    unsigned entry = Storage::follow(&storage_.buckets(bucket_of(key)));
    while (entry != 0 && !equal_(storage_.keys(entry - 1), key)) {
      entry = Storage::follow(&storage_.next(entry - 1));
    }
    return entry - 1;  // With no entry, this is UnorderedMapInvalidIndex.
  }
  KOKKOS_INLINE_FUNCTION bool exists(key_type const& key) const { return valid_at(find(key)); }
  KOKKOS_INLINE_FUNCTION bool valid_at(size_type i) const {
    return i < capacity() && atomic_load(&storage_.states(i)) == Storage::used;
  }
  KOKKOS_INLINE_FUNCTION key_type key_at(size_type i) const { return storage_.keys(i); }
  KOKKOS_INLINE_FUNCTION std::conditional_t<std::is_const_v<Value>, Stored, Stored&> value_at(
      size_type i) const requires(!is_set) {
    return storage_.values(i);
  }

  bool erasable() const { return erasable_; }
  bool begin_erase() {
    execution_space().fence();
    return is_insertable_map && !std::exchange(erasable_, true);
  }
  KOKKOS_INLINE_FUNCTION bool erase(key_type const& key) const {
    size_type const i = find(key);
    return erasable_ && i < capacity() &&
           atomic_exchange(&storage_.states(i), unsigned{Storage::erased}) == Storage::used;
  }
  bool end_erase() {
    if (!std::exchange(erasable_, false)) return false;
    parallel_for("UnorderedMap::end_erase", entries(), Unlink{storage_});
    execution_space().fence();
    return true;
  }

  template <class Other>
  void allocate_view(Other const& other) {
    storage_ = Storage(other.capacity());
    hasher_ = other.hasher_;
    equal_ = other.equal_;
  }
  template <class Other>
  void deep_copy_view(Other const& other) {
    if (capacity() != other.capacity())
      Kokkos::abort("deep_copy needs maps of the same capacity. Make one with create_mirror.");
    storage_.copy_from(other.storage_);
  }
  template <class Other>
  void create_copy_view(Other const& other) {
    allocate_view(other);
    deep_copy_view(other);
  }

 private:
  using Count = Impl::CountEntries<Storage>;
  using Unlink = Impl::UnlinkErased<Storage>;

  // As in Kokkos: a sixth more than was asked for, in whole blocks of 128.
  static size_type capacity_for(std::uint64_t hint) {
    return hint == 0 ? 128 : (7 * hint / 6 + 127) / 128 * 128;
  }

  auto entries() const { return RangePolicy<execution_space>(0, capacity()); }
  KOKKOS_INLINE_FUNCTION size_type bucket_of(key_type const key) const {
    return hasher_(key) % capacity();
  }
  KOKKOS_INLINE_FUNCTION void fill(size_type i, key_type const& key, Stored const& value) const {
    storage_.keys(i) = key;
    if constexpr (!is_set) storage_.values(i) = value;
    storage_.next(i) = 0;
    memory_fence();
  }

  Storage storage_;
  Hasher hasher_;
  EqualTo equal_;
  bool erasable_ = false;
};

template <class Key, class Value, class Device, class Hasher, class EqualTo, class... Source>
void deep_copy(UnorderedMap<Key, Value, Device, Hasher, EqualTo>& to,
               UnorderedMap<Source...> const& from) {
  to.deep_copy_view(from);
}

template <class Key, class Value, class Device, class Hasher, class EqualTo>
auto create_mirror(UnorderedMap<Key, Value, Device, Hasher, EqualTo> const& map) {
  typename UnorderedMap<Key, Value, Device, Hasher, EqualTo>::host_mirror_type mirror;
  mirror.allocate_view(map);
  return mirror;
}

}  // namespace Kokkos
