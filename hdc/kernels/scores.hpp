#pragma once

// Kernels that meet words with a query, each in the narrowest lanes that hold them.

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>

#include "hdc/score.hpp"

namespace hdsim::hdc::kernels {

/// Scores 32-bit `words`, at any alignment, against the query's elements from `first`, a multiple
/// of 64.
[[nodiscard]] Score score_words(const HypervectorView& query, std::size_t first,
                                std::span<const std::byte> words);

/// Scores a class that `pack_words` laid out. None where unpacking it first is faster.
[[nodiscard]] std::optional<Score> score_narrow(const HypervectorView& query,
                                                std::span<const std::uint8_t> packed,
                                                unsigned bits);

/// Rows of 16-bit numbers, end to end and aligned. Their length is `padded`.
struct ShortRows {
  const std::int16_t* values = nullptr;
  std::size_t count = 0;
};

/// The most that the widths of two factors of `multiply_rows` may add up to.
inline constexpr unsigned max_factor_bits = 27;

/// Adds each query's dot product with each row to `dots`, a query after another.
void multiply_rows(ShortRows rows, ShortRows queries, std::size_t length, std::int64_t* dots);

}  // namespace hdsim::hdc::kernels
