#pragma once

// Kernels that give each word or element a lane of its own.

#include <cstddef>
#include <cstdint>
#include <span>

#include "core/integers.hpp"
#include "hdc/hypervectors.hpp"
#include "hdc/words.hpp"

namespace hdsim::hdc::kernels {

struct WordSummary {
  std::int64_t sum = 0;
  UInt128 sum_of_squares = 0;
  Word lowest = 0;   ///< Or 0, if none is negative.
  Word highest = 0;  ///< Or 0, if none is positive.
};

[[nodiscard]] WordSummary summarize(std::span<const Word> words);

/// Adds `vector` times `sign`, which is -1 or +1, to `words`, saturating.
void accumulate(const HypervectorView& vector, std::int32_t sign, Word* words);

/// floor(word / divisor + rounding), saturated to `bits`, which is above 1.
void divide(std::span<const Word> words, double divisor, double rounding, unsigned bits,
            Word* quotients);

/// -1 for a negative word, else +1.
void take_signs(std::span<const Word> words, Word* signs);

/// Saturates to `bits`, which is 2 to 16.
void narrow(std::span<const std::int32_t> values, unsigned bits, std::int16_t* narrowed);

/// Reads `pack_words`' layout, for `bits` above 1.
void unpack(std::span<const std::uint8_t> packed, unsigned bits, std::span<Word> words);

/// Writes each word as 2^bits * rest + digit, and leaves the rest in its place.
void take_digits(std::span<Word> words, std::int8_t* digits);
void take_digits(std::span<Word> words, unsigned bits, std::int16_t* digits);

/// Subtracts from `values` each row times its factor, in order and unfused, so that every target
/// rounds alike. A row is as long as `values`, a multiple of 64; all are aligned.
void subtract_rows(const float* rows, std::span<const float> factors, std::span<float> values);

/// The sum of the squares in each column of `row_count` rows, under the same conditions.
void sum_column_squares(const float* rows, std::size_t row_count, std::span<float> sums);

}  // namespace hdsim::hdc::kernels
