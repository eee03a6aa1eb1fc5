#include "hdc/quantizer.hpp"

#include <algorithm>
#include <cmath>

#include <doctest/doctest.h>

#include "hdc/import.hpp"
#include "tests/hdc/fixtures.hpp"
#include "tests/support/simd_targets.hpp"

namespace hdsim::hdc {
namespace {

using Words = std::vector<Word>;

Words words_of(const Model& model) {
  return {model.words.values().begin(), model.words.values().end()};
}

Words quantized(QuantizerKind kind, unsigned bits, const Words& words) {
  const Matrix<Word> integer(1, words.size(), words);
  return words_of(Quantizer::fit({kind, bits}, integer).apply(integer));
}

Words imported(QuantizerKind kind, unsigned bits, std::size_t classes,
               const std::vector<double>& values) {
  return words_of(import_model({classes, values.size() / classes, values}, {kind, bits}).quantized);
}

TEST_CASE("the quantizers on cases worked out on paper") {
  const Words words{-70, -10, 10, 70};  // Their root mean square is 50.
  CHECK(quantized(QuantizerKind::Clip, 5, words) == Words{-16, -10, 10, 15});
  CHECK(quantized(QuantizerKind::Scale, 5, words) == Words{-9, -1, 1, 9});  // Divided by 125 / 16.
  CHECK(quantized(QuantizerKind::Scale, 2, words) == Words{-2, -1, 0, 1});
  CHECK(quantized(QuantizerKind::Scale, 8, words) == words);
  CHECK(quantized(QuantizerKind::Fill, 8, words) == Words{-127, -18, 18, 127});
  CHECK(quantized(QuantizerKind::Fill, 5, words) == quantized(QuantizerKind::Scale, 5, words));
  CHECK(quantized(QuantizerKind::Fill, 32, {0, 3}) == Words{0, highest_word(32)});
  CHECK(quantized(QuantizerKind::Fill, 8, {0, 0}) == Words{0, 0});
  CHECK(quantized(QuantizerKind::Scale, 1, {-1, 0, 9}) == Words{-1, 1, 1});
}

TEST_CASE("scale never stretches, even when one outlier does not fit") {
  Words words(400, 1);
  words[0] = 200;
  const Words stored = quantized(QuantizerKind::Scale, 8, words);
  CHECK(stored[0] == 127);
  CHECK(stored[1] == 1);
}

TEST_CASE("quantizing rounds alike on every target") {
  RandomStream random(11, "test");
  for (unsigned bits = 1; bits <= 32; ++bits) {
    const Matrix<Word> integer = random_words(1, 77, std::min(bits + 2, 32U), random);
    for (const double divisor : {1.0, 2.0, 3.7, 0.01}) {
      Words expected;
      for (const Word word : integer.values()) {
        const double rounded = std::floor(word / divisor + (bits == 2 ? 0 : 0.5));
        expected.push_back(bits == 1 ? (word < 0 ? -1 : 1)
                                     : static_cast<Word>(std::clamp<double>(
                                           rounded, lowest_word(bits), highest_word(bits))));
      }
      tests::for_each_simd_target([&] {
        CHECK(words_of(Quantizer{bits, divisor}.apply(integer)) == expected);
      });
    }
  }
}

TEST_CASE("whole numbers are imported as they are") {
  CHECK(imported(QuantizerKind::Scale, 32, 1, {-2147483648.0, 0, 7}) ==
        Words{lowest_word(32), 0, 7});
  CHECK(imported(QuantizerKind::Scale, 2, 1, {-2, -1, 0, 1}) == Words{-2, -1, 0, 1});
  CHECK(imported(QuantizerKind::Clip, 4, 1, {-20, 3}) == Words{-8, 3});
}

TEST_CASE("other numbers are scaled to the word, a class at a time") {
  CHECK(imported(QuantizerKind::Clip, 8, 3, {0.004, -0.001, -400, 100, 0, 0}) ==
        Words{127, -32, -127, 32, 0, 0});
  CHECK(imported(QuantizerKind::Scale, 32, 1, {4e9, -4e9}) ==
        Words{highest_word(32), -highest_word(32)});
  CHECK(imported(QuantizerKind::Scale, 16, 1, {1e-310, 0}) == Words{32767, 0});
  CHECK(imported(QuantizerKind::Clip, 2, 1, {-0.7, -0.1, 0.1, 0.7}) == Words{-2, -1, 0, 1});
  CHECK(imported(QuantizerKind::Scale, 1, 1, {0.9, -1e-6, 0}) == Words{1, -1, 1});
}

TEST_CASE("imported queries take the narrowest elements that hold them") {
  const auto queries = [](const std::vector<double>& values) {
    return import_queries({1, values.size(), values});
  };
  CHECK(queries({1, -1}) == as_hypervectors({1, 2, {1, -1}}, 1));
  CHECK(queries({1, 0}) == as_hypervectors({1, 2, {1, 0}}, 2));
  CHECK(queries({-128, 127}) == as_hypervectors({1, 2, {-128, 127}}, 8));
  CHECK(queries({128, 0}) == as_hypervectors({1, 2, {128, 0}}, 9));
  CHECK(queries({0.4, -0.1}) == as_hypervectors({1, 2, {32767, -8192}}, 16));
  CHECK(queries({-80000, 20000}) == as_hypervectors({1, 2, {-32767, 8192}}, 16));
}

}  // namespace
}  // namespace hdsim::hdc
