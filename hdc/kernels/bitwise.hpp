#pragma once

// Kernels on bit strings, in which bit i is bit i % 64 of word i / 64.

#include <bit>
#include <cstddef>
#include <cstdint>
#include <span>

namespace hdsim::hdc::kernels {

static_assert(std::endian::native == std::endian::little,
              "bit strings are read as words and as bytes");

[[nodiscard]] inline std::span<const std::uint8_t> bytes_of(std::span<const std::uint64_t> words) {
  return {reinterpret_cast<const std::uint8_t*>(words.data()), words.size_bytes()};
}

/// In how many of the first `count` bits `a` and `b` differ.
[[nodiscard]] std::uint64_t hamming(const std::uint8_t* a, const std::uint8_t* b,
                                    std::size_t count);

/// Agreements less disagreements among the first `count` bits that are not set in `dropped`.
[[nodiscard]] std::int64_t masked_dot(const std::uint8_t* a, const std::uint8_t* b,
                                      const std::uint8_t* dropped, std::size_t count);

/// The Hamming distance from `query` to each of `distances.size()` rows as long as it.
void hamming_rows(std::span<const std::uint64_t> query, const std::uint64_t* rows,
                  std::span<std::uint32_t> distances);

/// Sets a bit for each value that is not negative, and clears the last word's spare bits.
void pack_signs(std::span<const std::int32_t> values, std::uint64_t* signs);

/// Writes 64 bytes a word, each 0 or 1.
void spread_bits(std::span<const std::uint64_t> bits, std::uint8_t* bytes);

/// The tables of an ID-level encoder, cut into slabs of dimensions that stay in the nearest cache
/// while several samples pass. Both are indexed [slab][row][word].
struct IdLevelSlabs {
  static constexpr std::size_t slab_words = 8;
  static constexpr std::size_t slab_bits = slab_words * 64;
  /// Features are added up this many at a time, so `id_rows` is a multiple of it.
  static constexpr std::size_t feature_group = 64;

  const std::uint64_t* ids = nullptr;
  const std::uint64_t* levels = nullptr;
  std::size_t id_rows = 0;
  std::size_t level_rows = 0;
  std::size_t features = 0;
  std::size_t padded_dimensions = 0;
};

/// Sums ID times level over the features. `level_words` holds, for each sample and each ID row, the
/// level row times `slab_words`; a row past the features must be paired with an equal level row.
void sum_id_level(const IdLevelSlabs& slabs, std::span<const std::uint16_t> level_words,
                  std::int32_t* sums);

}  // namespace hdsim::hdc::kernels
