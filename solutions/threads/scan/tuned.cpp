// scan, tuned: one pass. Kokkos::parallel_scan reads the input twice, once to total each block and
// once to write. Here a tile is read once and held, in registers on a GPU and in the cache on a
// CPU, while it learns the sum before it from what earlier tiles have published, as in the lookback
// lab.
#include <numeric>
#include <span>

#include "scan.hpp"
#include "tuned/packet.hpp"
#include "tuned/running_sums.hpp"
#include "tuned/team_chain.hpp"
#include "tuned/thread_chain.hpp"
#include "warp/streaming.hpp"
#include "warp/unroll.hpp"

namespace {

namespace tuned = lockstep::tuned;
namespace warp = lockstep::warp;
using Sum = std::int64_t;

// The GPU's path. On an H100 its shape hardly matters: teams of 4 to 16 warps, with 16 to 32 rows,
// are all within 5% of each other.
//
// A warp takes a stretch of the input as 16 rows, with a pair of each row in each lane. A pair of
// sums is 16 bytes, the widest store, and a pair needs the same shuffles as a single element.
constexpr int warps = 8;
constexpr int rows = 16;
constexpr int row_size = 2 * warp::width;
constexpr int stretch = rows * row_size;
using Link = tuned::TeamLink<warps>;

struct ScanTiles {
  int const* in;
  Sum* out;
  Sum length;
  tuned::TileSums tile_sums;

  KOKKOS_FUNCTION void operator()(Link::Team const& team) const {
    Link const link(team, tile_sums);
    Sum const start = link.warp_number() * stretch;
    Sum const first = start + 2 * warp::lane();
    // Only the end of the input, or a subview at an odd place, goes an element at a time.
    bool const whole =
        start + stretch <= length && tuned::starts_packet<2>(in) && tuned::starts_packet<2>(out);

    // Step 1: all the loads, before the first use. Ints take half the registers that sums would.
    tuned::Packet<int, 2> pairs[rows];
    if (whole) {
      LOCKSTEP_UNROLL
      for (int row = 0; row < rows; ++row) {
        pairs[row] = tuned::load_packet<2>(in + first + row * row_size);
      }
    } else {
      LOCKSTEP_UNROLL
      for (int row = 0; row < rows; ++row) {
        Sum const i = first + row * row_size;
        pairs[row] = {{i < length ? in[i] : 0, i + 1 < length ? in[i + 1] : 0}};
      }
    }

    // Step 2: the total alone, because later tiles are waiting for it. The halves of the ints are
    // added apart. If they were widened here, nvcc would keep the wide ones, and spill 152 bytes.
    int high = 0;
    int low = 0;
    LOCKSTEP_UNROLL
    for (int k = 0; k < 2 * rows; ++k) {
      high += pairs[k / 2].at[k % 2] >> 16;
      low += pairs[k / 2].at[k % 2] & 0xffff;
    }
    Sum before_row = link.sum_before(Sum{warp::sum(high)} * 0x10000 + warp::sum(low));

    // Step 3: the scan itself, a row at a time, straight into memory.
    LOCKSTEP_UNROLL
    for (int row = 0; row < rows; ++row) {
      auto const [left, right] = pairs[row].at;
      Sum const through = before_row + warp::inclusive_sum(Sum{left} + right);
      before_row = warp::shuffle(through, warp::width - 1);
      tuned::Packet<Sum, 2> const sums{{through - right - left, through - right}};
      Sum const i = first + row * row_size;
      if (whole) {
        tuned::store_packet(out + i, sums);
      } else {
        if (i < length) out[i] = sums.at[0];
        if (i + 1 < length) out[i + 1] = sums.at[1];
      }
    }
  }
};

void scan_on_gpu(std::span<int const> in, Sum* out) {
  auto const tiles = static_cast<int>((in.size() - 1) / (warps * stretch) + 1);
  Kokkos::parallel_for("scan::tiles", Link::policy<4>(tiles),
                       ScanTiles{in.data(), out, std::ssize(in), tuned::TileSums(tiles)});
}

// The CPU's path. Its steps, and what each gained in a trial on two cores of an AMD EPYC with
// AVX-512, for 2^25 elements unless stated:
//   1.2 times  A tile is totalled and then scanned from the cache, so memory is read once.
//   1.3 times  Streaming stores, which spare the reading of the output before it is written.
//   1.4 times  For 2^20 elements, where the caches keep up: a vector makes 8 sums at once.
//   1.2 times  The next tile is totalled while this one is written, so reads and writes overlap.
using Chain = tuned::ThreadChain<int>;

Sum total_of(std::span<int const> values) {
  return std::accumulate(values.begin(), values.end(), Sum{0});
}

// Writes one tile's sums, and returns the total of the thread's next tile.
template <bool Streams>
Sum write_sums(Chain::Tile const& tile, Sum sum, Sum* out) {
  constexpr std::size_t step = tuned::running_sums_length;
  constexpr std::size_t batch = 8 * step;
  constexpr std::size_t fetch_ahead = 8 * batch;
  auto const values = tile.values;
  auto const next = tile.next_values;
  std::size_t i = 0;
  auto const write_one = [&] {
    out[i] = sum;
    sum += values[i++];
  };
  while (i < values.size() && !tuned::starts_packet<step>(out + i)) {
    write_one();
  }
  Sum next_total = 0;
  std::size_t added = 0;
  for (; i + batch <= values.size(); i += batch) {
    bool const adds = added + batch <= next.size();
    bool const fetches = added + batch + fetch_ahead <= next.size();
    for (std::size_t k = 0; k < batch; k += step) {
      sum = tuned::write_running_sums<Streams>(sum, &values[i + k], out + i + k);
      if (fetches && k % (2 * step) == 0) warp::prefetch(&next[added + fetch_ahead + k]);
    }
    if (adds) {
      next_total += total_of(next.subspan(added, batch));
      added += batch;
    }
  }
  while (i < values.size()) {
    write_one();
  }
  return next_total + total_of(next.subspan(added));
}

void scan_on_cpu(std::span<int const> in, Sum* out) {
  bool const streams = warp::worth_streaming(in.size() * (sizeof(int) + sizeof(Sum)));
  auto const write = streams ? write_sums<true> : write_sums<false>;
  Chain const chain(in, total_of);
  chain.for_each_tile("scan::tiles", [&](Chain::Tile const& tile) {
    Sum const before = chain.sum_before(tile, chain.total(tile));
    chain.publish_next_total(tile, write(tile, before, out + tile.start));
  });
}

}  // namespace

void lab::exclusive_scan(Kokkos::View<int const*> in, Kokkos::View<std::int64_t*> out) {
  if (in.extent(0) == 0) return;
  (warp::on_gpu ? scan_on_gpu : scan_on_cpu)({in.data(), in.extent(0)}, out.data());
}
