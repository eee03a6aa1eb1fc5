#include "hdc/words.hpp"

#include <algorithm>

#include <doctest/doctest.h>

#include "tests/hdc/fixtures.hpp"
#include "tests/support/simd_targets.hpp"

namespace hdsim::hdc {
namespace {

std::vector<std::uint8_t> packed_bit_by_bit(std::span<const Word> words, unsigned bits) {
  std::vector<std::uint8_t> bytes((words.size() * bits + 7) / 8);
  for (std::size_t bit = 0; bit < words.size() * bits; ++bit) {
    const Word word = words[bit / bits];
    if (bits == 1 ? word > 0 : ((word >> (bit % bits)) & 1) != 0) {
      bytes[bit / 8] |= static_cast<std::uint8_t>(1U << (bit % 8));
    }
  }
  return bytes;
}

TEST_CASE("words are two's complement, and one bit is a sign") {
  CHECK(lowest_word(1) == -1);
  CHECK(highest_word(1) == 1);
  CHECK(lowest_word(2) == -2);
  CHECK(highest_word(2) == 1);
  CHECK(lowest_word(32) == INT32_MIN);
  CHECK(highest_word(32) == INT32_MAX);
  CHECK(to_code(-6, 8) == 0xfa);
  CHECK(from_code(0xfa, 8) == -6);
  CHECK(to_code(-1, 1) == 0);
  CHECK(from_code(0, 1) == -1);
}

TEST_CASE("packing lays words out lowest bit first, at every width and awkward length") {
  RandomStream random(1, "test");
  for (unsigned bits = 1; bits <= 32; ++bits) {
    for (const std::size_t count : {1, 7, 64, 65, 301}) {
      CAPTURE(bits);
      CAPTURE(count);
      const Matrix<Word> words = random_words(1, count, bits, random);
      const std::vector<std::uint8_t> expected = packed_bit_by_bit(words.values(), bits);
      tests::for_each_simd_target([&] {
        std::vector<std::uint8_t> packed(packed_bytes(count, bits), 0xff);
        pack_words(words.values(), bits, packed);
        CHECK(packed == expected);
        Matrix<Word> unpacked(1, count);
        unpack_words(packed, bits, unpacked.values());
        CHECK(unpacked == words);
      });
    }
  }
}

TEST_CASE("a hypervector takes the sign of a sum, with zero as +1, or saturates it") {
  RandomStream random(2, "test");
  Matrix<Word> sums = random_words(1, 203, 18, random);
  sums.values()[3] = sums.values()[202] = 0;
  for (const unsigned bits : {1, 2, 8, 11, 16}) {
    Matrix<Word> expected = sums;
    for (Word& value : expected.values()) {
      value = bits == 1 ? (value < 0 ? -1 : 1)
                        : std::clamp(value, lowest_word(bits), highest_word(bits));
    }
    tests::for_each_simd_target(
        [&] { CHECK(elements_of(as_hypervectors(sums, bits)) == expected); });
  }
}

TEST_CASE("hypervectors survive packing, expanding and selecting") {
  RandomStream random(3, "test");
  for (const unsigned bits : {1, 3, 11, 16}) {
    for (const std::size_t dimensions : {3, 64, 131}) {
      const Matrix<Word> elements = random_words(1, dimensions, bits, random);
      const std::span<const Word> values = elements.values();
      std::uint64_t norm = 0;
      for (const std::int64_t value : values) {
        norm += value * value;
      }
      tests::for_each_simd_target([&] {
        const Hypervectors vectors = as_hypervectors(elements, bits);
        CHECK(squared_norm(vectors.row(0)) == norm);

        std::vector<std::uint8_t> packed(packed_bytes(dimensions, bits));
        pack(vectors.row(0), packed);
        CHECK(packed == packed_bit_by_bit(values, bits));
        if (dimensions * bits % 8 != 0) {
          packed.back() |= 0x80;  // A spare bit.
        }
        Hypervectors copy(1, dimensions, bits);
        copy.assign_packed(0, packed);
        CHECK(copy == vectors);

        Matrix<Word> expanded = random_words(1, dimensions, 8, random);
        expand(vectors.row(0), expanded.values());
        CHECK(expanded == elements);

        const std::vector<Dimension> kept{0, static_cast<Dimension>(dimensions - 1)};
        CHECK(elements_of(vectors.select(kept)) ==
              Matrix<Word>(1, 2, {values.front(), values.back()}));
      });
    }
  }
}

}  // namespace
}  // namespace hdsim::hdc
