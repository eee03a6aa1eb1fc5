#pragma once

#include <compare>
#include <cstddef>
#include <string_view>

namespace hdsim::study {

inline constexpr std::size_t max_shards = 100'000;

/// One of `count` parts of a study, counted from 0. The default is the whole.
struct Shard {
  std::size_t index = 0;
  std::size_t count = 1;

  // NOLINTNEXTLINE(modernize-use-nullptr): clang-tidy 14 sees the 0 that the compiler writes.
  auto operator<=>(const Shard&) const = default;
};

/// Reads `I/N`. Throws InputError.
[[nodiscard]] Shard parse_shard(std::string_view text);

}  // namespace hdsim::study
