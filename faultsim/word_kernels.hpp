#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>
#include <span>

#include "core/samples.hpp"
#include "faultsim/protection.hpp"
#include "hdc/score.hpp"

// Loops over the faulty words alone, compiled for each instruction set and chosen at run time.
namespace hdsim::faultsim {

/// Where `locate_words` writes, an entry a bit.
struct WordPlaces {
  Label* classes = nullptr;
  std::uint32_t* dimensions = nullptr;
  hdc::Word* stored = nullptr;
  std::uint32_t* errors = nullptr;  ///< A word's wrong bits, all in its last entry.
  std::uint32_t* words = nullptr;   ///< Its index in the whole model.
};

/// The most words that an entry can index.
inline constexpr std::size_t max_words = std::size_t{1} << 31;

/// Divides numbers below 2^31 by a constant, with a product and a shift.
struct Reciprocal {
  explicit Reciprocal(std::uint64_t value)
      : divisor(static_cast<std::uint32_t>(value)),
        shift(31 + static_cast<int>(std::bit_width(divisor - 1))),
        factor(static_cast<std::uint32_t>(ceil_div(std::uint64_t{1} << shift, value))) {}

  [[nodiscard]] std::uint32_t quotient(std::uint64_t dividend) const {
    return static_cast<std::uint32_t>(dividend * factor >> shift);
  }

  std::uint32_t divisor;
  int shift;
  std::uint32_t factor;
};

struct ModelWords {
  Reciprocal word_bits;
  Reciprocal dimensions;
  std::span<const hdc::Word> words;
  std::span<const std::int16_t> short_words;  ///< The same, or none.
};

/// Finds the words that wrong `bits` lie in. Those are counted through the model without check
/// bits, and come in rising order; one that is listed twice is right again.
void locate_words(const ModelWords& model, std::span<const Cell> bits, WordPlaces places);

struct FaultyWords {
  const hdc::Word* stored = nullptr;
  const std::uint32_t* errors = nullptr;   ///< The bits that are wrong,
  const std::uint32_t* flagged = nullptr;  ///< and those of them that a repair knows of.
};

/// The entries that a kernel may touch past the end of each array.
inline constexpr std::size_t word_padding = 64;

/// What `repair` makes of each word. A dropped one-bit word becomes 0.
void read_words(Repair repair, unsigned word_bits, FaultyWords words, std::span<hdc::Word> read);

/// Adds what it does to a score that a word is `read` in place of `stored`. The norm may wrap.
inline void add_change(std::int64_t stored, std::int64_t read, std::int64_t element,
                       hdc::Score& score) {
  score.dot += (read - stored) * element;
  score.norm += static_cast<UInt128>((read - stored) * (read + stored));
}

/// The same for a word an element, from a score of 0.
[[nodiscard]] hdc::Score score_change(const hdc::Word* stored, const hdc::Word* read,
                                      std::span<const std::int16_t> elements);

}  // namespace hdsim::faultsim
