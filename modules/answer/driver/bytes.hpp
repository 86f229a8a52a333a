// Untyped memory on the host or in the default memory space.
#pragma once

#include <cstddef>
#include <memory>
#include <string>

namespace lockstep::driver {

std::shared_ptr<char> allocate_bytes(std::string const& label, std::size_t count, bool on_host);
void upload(char* to, bool on_host, char const* from, std::size_t count);
std::string download(char const* from, bool on_host, std::size_t count);

}  // namespace lockstep::driver
