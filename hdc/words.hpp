#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "core/integers.hpp"
#include "core/matrix.hpp"
#include "core/samples.hpp"
#include "hdc/config.hpp"

namespace hdsim::hdc {

/// The value of a stored word: two's complement, except that one bit stands for -1 or +1.
using Word = std::int32_t;

[[nodiscard]] constexpr Word lowest_word(unsigned bits) {
  return static_cast<Word>(-(std::int64_t{1} << (bits - 1)));
}

[[nodiscard]] constexpr Word highest_word(unsigned bits) {
  return bits == 1 ? 1 : -(lowest_word(bits) + 1);
}

/// The `bits` bits that store `word`. One bit is set for +1.
[[nodiscard]] constexpr std::uint32_t to_code(Word word, unsigned bits) {
  return bits == 1 ? static_cast<std::uint32_t>(word >= 0)
                   : static_cast<std::uint32_t>(word) & (~0U >> (32 - bits));
}

/// The word that the low `bits` bits of `code` store.
[[nodiscard]] constexpr Word from_code(std::uint32_t code, unsigned bits) {
  return bits == 1 ? static_cast<Word>(code & 1U) * 2 - 1
                   : static_cast<Word>(code << (32 - bits)) >> (32 - bits);
}

[[nodiscard]] constexpr std::size_t packed_bytes(std::size_t words, unsigned bits) {
  return ceil_div(words * bits, 8);
}

/// Writes `packed_bytes` bytes. Word i takes bits [i * bits, (i + 1) * bits) of a little-endian
/// string, lowest bit first; the last byte's spare bits are clear.
void pack_words(std::span<const Word> words, unsigned bits, std::span<std::uint8_t> packed);

/// Reads `words.size()` words that `pack_words` wrote.
void unpack_words(std::span<const std::uint8_t> packed, unsigned bits, std::span<Word> words);

/// A sample's features, packed as words of so many bits are.
[[nodiscard]] std::vector<std::uint8_t> pack_sample(std::span<const Feature> sample, unsigned bits);
void unpack_sample(std::span<const std::uint8_t> packed, unsigned bits, std::span<Feature> sample);

/// What the associative memory holds: a row of `bits`-bit words a class.
struct Model {
  unsigned bits = 1;
  Matrix<Word> words;
  Similarity similarity = Similarity::Cosine;
  std::vector<std::int64_t> bias{};  ///< Added to each class's dot product. It may be empty.

  [[nodiscard]] bool has_norms() const { return hdc::has_norms(similarity, bits); }
  [[nodiscard]] std::size_t classes() const { return words.rows(); }
  [[nodiscard]] std::size_t dimensions() const { return words.columns(); }

  bool operator==(const Model&) const = default;
};

}  // namespace hdsim::hdc
