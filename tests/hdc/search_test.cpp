#include <algorithm>

#include <doctest/doctest.h>

#include "core/input_error.hpp"
#include "hdc/score.hpp"
#include "hdc/searcher.hpp"
#include "tests/hdc/fixtures.hpp"
#include "tests/support/simd_targets.hpp"

namespace hdsim::hdc {
namespace {

Matrix<Score> plain_scores(const Matrix<Word>& queries, const Matrix<Word>& classes) {
  Matrix<Score> scores(queries.rows(), classes.rows());
  for (std::size_t row = 0; row < queries.rows(); ++row) {
    for (std::size_t label = 0; label < classes.rows(); ++label) {
      Score& score = scores.row(row)[label];
      const Word* element = queries.row(row).data();
      for (const std::int64_t word : classes.row(label)) {
        score.dot += word * *element++;
        score.norm += static_cast<std::uint64_t>(word * word);
      }
    }
  }
  return scores;
}

std::vector<std::uint8_t> packed_class(std::span<const Word> words, unsigned bits) {
  std::vector<std::uint8_t> packed(packed_bytes(words.size(), bits));
  pack_words(words, bits, packed);
  if (const std::size_t used = words.size() * bits % 8; used != 0) {
    packed.back() |= static_cast<std::uint8_t>(0xff << used);  // Spare bits must not count.
  }
  return packed;
}

void check_both_searches(const Model& model, const Matrix<Word>& elements, unsigned query_bits) {
  const Matrix<Score> expected = plain_scores(elements, model.words);
  const Hypervectors queries = as_hypervectors(elements, query_bits);
  const std::vector<std::uint8_t> packed = packed_class(model.words.row(0), model.bits);
  tests::for_each_simd_target([&] {
    CHECK(Searcher(model, query_bits).scores(queries) == expected);
    CHECK(score_packed(queries.row(0), packed, model.bits) == expected.row(0)[0]);
  });
}

TEST_CASE("scores are exact at every width of word and query") {
  RandomStream random(4, "test");
  for (unsigned bits = 1; bits <= 32; ++bits) {
    for (const unsigned query_bits : {1, 2, 8, 9, 16}) {
      CAPTURE(bits);
      CAPTURE(query_bits);
      const std::size_t dimensions = 1 + random.below(200);
      check_both_searches({bits, random_words(3, dimensions, bits, random)},
                          random_words(3, dimensions, query_bits, random), query_bits);
    }
  }
}

TEST_CASE("scores are exact at awkward shapes") {
  struct Shape {
    std::size_t classes, dimensions, queries;
  };
  RandomStream random(5, "test");
  for (const Shape shape :
       {Shape{1, 1, 1}, {33, 65, 15}, {2, 63, 73}, {2, 512, 2}, {3, 577, 1}, {2, 4133, 2}}) {
    for (const unsigned bits : {1, 5, 16}) {
      for (const unsigned query_bits : {1, 11}) {
        CAPTURE(shape.dimensions);
        CAPTURE(bits);
        check_both_searches({bits, random_words(shape.classes, shape.dimensions, bits, random)},
                            random_words(shape.queries, shape.dimensions, query_bits, random),
                            query_bits);
      }
    }
  }
}

TEST_CASE("the largest words and queries overflow nothing") {
  constexpr std::size_t dimensions = 70001;
  const auto filled = [](Word word) {
    return Matrix<Word>(1, dimensions, std::vector<Word>(dimensions, word));
  };
  check_both_searches({32, filled(lowest_word(32))}, filled(highest_word(16)), 16);
  check_both_searches({32, filled(highest_word(32))}, filled(lowest_word(16)), 16);
  for (const unsigned bits : {8, 11, 16}) {
    check_both_searches({bits, filled(lowest_word(bits))}, filled(1), 1);
    for (const unsigned query_bits : {11, 16}) {
      check_both_searches({bits, filled(lowest_word(bits))}, filled(lowest_word(query_bits)),
                          query_bits);
    }
  }
  CHECK_THROWS_AS(Searcher({32, {1, max_exact_dimensions(32, 16) + 1}}, 16), InputError);
}

TEST_CASE("a dropped dimension counts for nothing, and leaves the norm alone") {
  RandomStream random(6, "test");
  for (const std::size_t dimensions : {5, 64, 1093, 2101}) {
    for (const unsigned query_bits : {1, 9}) {
      Matrix<Word> words = random_words(1, dimensions, 1, random);
      const Matrix<Word> drops = random_words(1, dimensions, 1, random);
      const Matrix<Word> query = random_words(1, dimensions, query_bits, random);
      const std::vector<std::uint8_t> packed = packed_class(words.values(), 1);
      for (std::size_t d = 0; d < dimensions; ++d) {
        words.values()[d] *= drops.values()[d] > 0 ? 0 : 1;
      }
      const Score expected{plain_scores(query, words).values()[0].dot, dimensions};
      tests::for_each_simd_target([&] {
        CHECK(score_packed(as_hypervectors(query, query_bits).row(0), packed, 1,
                           packed_class(drops.values(), 1)) == expected);
      });
    }
  }
}

TEST_CASE("a searcher follows classes that change, even as they outgrow its lanes") {
  RandomStream random(7, "test");
  Model model{32, random_words(4, 90, 6, random)};
  const Matrix<Word> elements = random_words(5, 90, 1, random);
  Searcher searcher(model, 1);
  for (const unsigned bits : {7, 9, 4, 32}) {
    const auto label = static_cast<Label>(random.below(4));
    const Matrix<Word> words = random_words(1, 90, bits, random);
    std::copy(words.values().begin(), words.values().end(), model.words.row(label).begin());
    searcher.update(model, {&label, 1});
    CHECK(searcher.scores(as_hypervectors(elements, 1)) == plain_scores(elements, model.words));
  }
}

TEST_CASE("classes rank by cosine, and the lowest index wins a tie") {
  const auto best = [](std::initializer_list<Score> scores) {
    return best_class({scores.begin(), scores.size()});
  };
  CHECK(best({{10, 100}, {3, 4}}) == 1);
  CHECK(best({{-3, 4}, {-10, 100}}) == 1);
  CHECK(best({{1, 9}, {2, 4}, {4, 16}}) == 1);
  CHECK(best({{-1, 9}, {0, 0}}) == 1);
  CHECK(best({{0, 9}, {7, 0}}) == 0);
  CHECK(best({{0, 0}, {1, 900}}) == 1);
}

TEST_CASE("ranking is exact where a double cannot tell two cosines apart") {
  RandomStream random(8, "test");
  for (int repeat = 0; repeat < 200; ++repeat) {
    const auto dot = static_cast<std::int64_t>(random.next() >> 4) + 1;
    const UInt128 norm = (UInt128{random.next()} << 16) + 1;
    const Score base{dot, norm};
    const Score equal{3 * dot, 9 * norm};
    const Score better{3 * dot, 9 * norm - 1};
    CHECK(!outranks(base, equal));
    CHECK(!outranks(equal, base));
    CHECK(outranks(better, base));
    CHECK(best_class(std::vector{base, equal, better, better}) == 2);
    CHECK(best_class(std::vector{base, equal}) == 0);
    CHECK(outranks({-dot, norm}, {-better.dot, better.norm}));
  }
}

}  // namespace
}  // namespace hdsim::hdc
