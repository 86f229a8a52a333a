// The table of results in docs/performance.md, which is the only copy of those figures.
#pragma once

#include <string>
#include <vector>

namespace lockstep::bench {

constexpr auto records_page = "docs/performance.md";

// The table's columns, in order.
struct Record {
  std::string machine, kokkos, kernel, input, peer, floor, ratio, quartiles, ours, share;
};

// Both throw InputError if the page has no such table, or a row of it is damaged.
std::vector<Record> records_in(std::string const& page);

// Each fresh record replaces the one of its machine, Kokkos, kernel and input, or else joins its
// machine's rows. The rest of the page stays as it is.
std::string with_records(std::string const& page, std::vector<Record> const& fresh);

}  // namespace lockstep::bench
