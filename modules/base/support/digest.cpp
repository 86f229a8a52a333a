#include <fmt/format.h>
#include <openssl/sha.h>

#include <array>

#include "support/text.hpp"

namespace lockstep {

std::string digest(std::string_view bytes) {
  std::array<unsigned char, SHA256_DIGEST_LENGTH> hash{};
  SHA256(reinterpret_cast<unsigned char const*>(bytes.data()), bytes.size(), hash.data());
  std::string text;
  for (auto const byte : hash) {
    text += fmt::format("{:02x}", byte);
  }
  return text;
}

}  // namespace lockstep
