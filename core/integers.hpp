#pragma once

#include <cstdint>

namespace hdsim {

__extension__ using Int128 = __int128;
__extension__ using UInt128 = unsigned __int128;

/// How many groups of `size` it takes to hold `count`.
[[nodiscard]] constexpr std::uint64_t ceil_div(std::uint64_t count, std::uint64_t size) {
  return (count + size - 1) / size;
}

}  // namespace hdsim
