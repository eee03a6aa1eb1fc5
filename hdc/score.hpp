#pragma once

#include <cstdint>
#include <span>

#include "core/integers.hpp"
#include "core/samples.hpp"
#include "hdc/hypervectors.hpp"
#include "hdc/words.hpp"

namespace hdsim::hdc {

/// A query's exact similarity to a class: dot / sqrt(norm), or 0 if the norm is 0.
struct Score {
  std::int64_t dot = 0;  ///< With the class's bias.
  /// The sum of the squares of the class's words. In a model without norms it is the number of
  /// dimensions, even when some are dropped, so that the classes rank by their dots alone.
  UInt128 norm = 0;

  bool operator==(const Score&) const = default;
};

/// Whether `a` is strictly more similar than `b`, decided exactly.
[[nodiscard]] bool outranks(const Score& a, const Score& b);

/// The most similar class. The lowest index wins a tie.
[[nodiscard]] Label best_class(std::span<const Score> scores);

/// The sum of the squares of the words.
[[nodiscard]] UInt128 squared_norm(std::span<const Word> words);

/// Scores one class that `pack_words` laid out. At one bit, `dropped` may hold a bit a dimension,
/// set where the dimension is to count for nothing. Bits past the last word are ignored.
[[nodiscard]] Score score_packed(const HypervectorView& query, std::span<const std::uint8_t> words,
                                 unsigned bits, std::span<const std::uint8_t> dropped = {});

/// Adds each class's `bias`, if there is any, to a query's scores.
void add_bias(std::span<const std::int64_t> bias, std::span<Score> scores);

/// The most dimensions at which a dot product fits 64 bits, whatever the words are.
[[nodiscard]] constexpr std::uint64_t max_exact_dimensions(unsigned word_bits,
                                                           unsigned query_bits) {
  return (std::uint64_t{1} << (65 - word_bits - query_bits)) - 1;
}

}  // namespace hdsim::hdc
