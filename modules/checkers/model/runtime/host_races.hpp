// Races in memory outside Views, which only a kernel on a CPU can share. That memory has no shadow,
// so this finds only two plain stores to one address.
#pragma once

#include <cstddef>

#include "model/runtime/sites.hpp"

namespace lockstep::model {

void check_host_store(void const* address, std::size_t size, SiteId site);

}  // namespace lockstep::model
