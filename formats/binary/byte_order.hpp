#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>
#include <string_view>

namespace hdsim {

/// The unsigned integer that up to four bytes spell.
[[nodiscard]] constexpr std::uint32_t unsigned_from(std::string_view bytes, std::endian order) {
  std::uint32_t value = 0;
  for (std::size_t index = 0; index < bytes.size(); ++index) {
    const char byte = bytes[order == std::endian::big ? index : bytes.size() - 1 - index];
    value = value << 8U | static_cast<unsigned char>(byte);
  }
  return value;
}

}  // namespace hdsim
