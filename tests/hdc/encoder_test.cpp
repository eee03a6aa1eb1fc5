#include "hdc/encoder.hpp"

#include <algorithm>
#include <cmath>
#include <functional>
#include <numeric>

#include <doctest/doctest.h>

#include "core/input_error.hpp"
#include "tests/hdc/fixtures.hpp"
#include "tests/support/simd_targets.hpp"

namespace hdsim::hdc {
namespace {

EncoderConfig encoder_of(EncoderKind kind, std::size_t dimensions) {
  EncoderConfig config;
  config.kind = kind;
  config.dimensions = dimensions;
  if (kind == EncoderKind::Patch) {
    config.window = 3;
    config.image_columns = 5;
  }
  return config;
}

/// The formulas of docs/learning.md, applied to the tables that an export holds.
Word documented_sum(const EncoderConfig& config, const EncoderTables& tables,
                    std::span<const Feature> sample, std::size_t d) {
  const bool is_band = tables.contains("signs");
  const std::int8_t* first =
      (is_band ? tables.at("signs") : tables.begin()->second).values().data();
  const Feature* x = sample.data();
  const std::size_t features = sample.size();
  Word sum = 0;
  if (config.kind == EncoderKind::IdLevel) {
    const std::int8_t* levels = tables.at("levels").values().data();
    for (std::size_t f = 0; f < features; ++f) {
      const std::size_t level = ((x[f] + 128) * (config.levels - 1) + 127) / 255;
      sum += first[f * config.dimensions + d] * levels[level * config.dimensions + d];
    }
  } else if (config.kind == EncoderKind::Dense || config.kind == EncoderKind::Sparse) {
    for (std::size_t f = 0; f < features; ++f) {
      sum += first[d * features + f] * x[f];
    }
  } else if (config.kind == EncoderKind::Patch) {
    const std::size_t side = config.window;
    const std::size_t columns = config.image_columns;
    const std::size_t across = columns - side + 1;
    const std::size_t corner = d * across * (features / columns - side + 1) / config.dimensions;
    for (std::size_t j = 0; j < side * side; ++j) {
      sum += first[d * side * side + j] *
             x[(corner / across + j / side) * columns + corner % across + j % side];
    }
  } else {
    const std::size_t place =
        config.spread && config.dimensions < features ? d * features / config.dimensions : d;
    const std::size_t start = config.kind == EncoderKind::Locality ? place : d * config.window;
    for (std::size_t j = 0; j < config.window; ++j) {
      sum += first[start + j] * x[(place + j) % features];
    }
  }
  return sum;
}

void check_against_formula(const Encoder& encoder, const Matrix<Feature>& samples) {
  const EncoderTables tables = encoder.tables();
  Matrix<Word> expected(samples.rows(), encoder.dimensions());
  for (std::size_t row = 0; row < samples.rows(); ++row) {
    for (std::size_t i = 0; i < encoder.dimensions(); ++i) {
      expected.row(row)[i] =
          documented_sum(encoder.config(), tables, samples.row(row), encoder.kept()[i]) -
          (encoder.thresholds().empty() ? 0 : encoder.thresholds()[i]);
    }
  }
  tests::for_each_simd_target([&] {
    CHECK(encoder.sums(samples.values()) == expected);
    CHECK(encoder.encode(samples) == as_hypervectors(expected, encoder.bits()));
  });
}

TEST_CASE("every encoder follows its formula at awkward shapes, whole or restricted") {
  struct Shape {
    std::size_t samples, features, dimensions, window, levels, columns;
  };
  RandomStream random(9, "test");
  for (const auto& kind : names(EncoderKind{})) {
    for (const Shape shape : {Shape{1, 1, 1, 1, 2, 1},
                              {47, 3, 65, 7, 256, 3},
                              {5, 16, 577, 12, 100, 4},
                              {2, 259, 130, 33, 32, 37},
                              {4, 64, 128, 4, 3, 8}}) {
      CAPTURE(kind.name);
      CAPTURE(shape.features);
      EncoderConfig config = encoder_of(kind.value, shape.dimensions);
      config.window = shape.window;
      if (kind.value == EncoderKind::Patch) {
        config.image_columns = shape.columns;
        config.window = std::min(shape.window, shape.features / shape.columns);
      }
      config.levels = shape.levels;
      config.binarize = shape.samples % 2 == 0;
      const Encoder encoder(config, shape.features, 1);
      const Matrix<Feature> samples = random_features(shape.samples, shape.features, random);
      check_against_formula(encoder, samples);
      const Encoder rebuilt = Encoder::from_tables({.kind = kind.value,
                                                    .dimensions = shape.dimensions,
                                                    .binarize = config.binarize,
                                                    .image_columns = config.image_columns},
                                                   shape.features, encoder.tables());
      CHECK(rebuilt.encode(samples) == encoder.encode(samples));
      CHECK(rebuilt.work() == encoder.work());
      std::vector<Dimension> kept{0};
      while (kept.back() + 5 < shape.dimensions) {
        kept.push_back(kept.back() + 1 + static_cast<Dimension>(random.below(5)));
      }
      check_against_formula(encoder.restricted_to(kept), samples);
      if (encoder.bits() == 1) {
        check_against_formula(encoder.centred_on(samples).restricted_to(kept), samples);
      }
    }
  }
}

TEST_CASE("fewer windows than features read them all, and pay for the reuse that they lose") {
  for (const EncoderKind kind : {EncoderKind::Locality, EncoderKind::Banded}) {
    const Matrix<std::int8_t> weights =
        Encoder(encoder_of(kind, 256), 617, 1).tables().at("projection");
    for (std::size_t feature = 0; feature < 617; ++feature) {
      const std::size_t nearest = (feature * 256 + 255) / 617;
      CHECK(weights.row(nearest)[feature] != 0);
    }
  }
  // The window passes every feature, and each step adds a term and drops one.
  CHECK(Encoder(encoder_of(EncoderKind::Locality, 256), 617, 1).work().terms == 12 + 2 * 616);
}

TEST_CASE("a window's sign is right at the largest sums") {
  for (const std::size_t window : {255, 256, 300}) {
    EncoderConfig config = encoder_of(EncoderKind::Locality, 8);
    config.window = window;
    config.spread = false;
    const Encoder encoder(config, 310, 1);
    const Matrix<std::int8_t> signs = encoder.tables().at("signs");
    Matrix<Feature> samples(2, 310);
    for (std::size_t i = 0; i < signs.columns(); ++i) {
      samples.row(0)[i] = signs.values()[i] > 0 ? 127 : -128;
      samples.row(1)[i] = signs.values()[i] > 0 ? -128 : 127;
    }
    check_against_formula(encoder, samples);
  }
}

TEST_CASE("ID-level counts to its extremes, and saturates only when told to") {
  EncoderConfig config = encoder_of(EncoderKind::IdLevel, 3000);
  RandomStream random(10, "test");
  const Matrix<Feature> samples = random_features(1, 8, random);
  const auto extremes = [&] {
    const Matrix<Word> elements = elements_of(Encoder(config, 8, 1).encode(samples));
    const auto found = std::minmax_element(elements.values().begin(), elements.values().end());
    return std::pair{*found.first, *found.second};
  };
  CHECK(encoded_bits(config, 8) == 5);
  CHECK(encoded_bits(config, 617) == 11);
  CHECK_THROWS_AS(static_cast<void>(encoded_bits(config, 32768)), InputError);
  CHECK(extremes() == std::pair{-8, 8});
  config.encoded_bits = 3;
  CHECK(extremes() == std::pair{-4, 3});
}

TEST_CASE("levels drift apart evenly, until the two ends are orthogonal") {
  EncoderConfig config = encoder_of(EncoderKind::IdLevel, 1000);
  config.levels = 11;
  const Matrix<std::int8_t> levels = Encoder(config, 4, 1).tables().at("levels");
  for (std::size_t level = 0; level < config.levels; ++level) {
    CHECK(std::inner_product(levels.row(0).begin(), levels.row(0).end(), levels.row(level).begin(),
                             0) == 1000 - 100 * static_cast<int>(level));
  }
}

TEST_CASE("a sparse dimension reads its share of the features, each once") {
  const Matrix<std::int8_t> weights =
      Encoder(encoder_of(EncoderKind::Sparse, 400), 617, 1).tables().at("projection");
  std::vector<bool> read(617);
  for (std::size_t d = 0; d < weights.rows(); ++d) {
    CHECK(std::count(weights.row(d).begin(), weights.row(d).end(), 0) == 617 - 31);
    std::transform(read.begin(), read.end(), weights.row(d).begin(), read.begin(),
                   std::logical_or{});
  }
  CHECK(std::count(read.begin(), read.end(), false) == 0);
}

TEST_CASE("an encoder's signs are balanced, and follow from the seed") {
  for (const auto& kind : names(EncoderKind{})) {
    const auto table = [&](std::uint64_t seed) {
      return Encoder(encoder_of(kind.value, 900), 20, seed).tables().begin()->second;
    };
    const Matrix<std::int8_t> signs = table(1);
    const auto plus =
        static_cast<double>(std::count(signs.values().begin(), signs.values().end(), 1));
    const auto minus =
        static_cast<double>(std::count(signs.values().begin(), signs.values().end(), -1));
    CHECK(std::abs(plus - minus) < 4 * std::sqrt(plus + minus));
    CHECK(signs == table(1));
    CHECK(signs != table(2));
  }
}

TEST_CASE("an encoder's work is what a count on paper gives") {
  const auto encoder = [](EncoderKind kind) { return Encoder(encoder_of(kind, 1000), 200, 1); };
  CHECK(encoder(EncoderKind::IdLevel).work() ==
        EncoderWork{200'000, 0, 9, 0, 200, 0, 200'000, 200'000, 300'000, 0, Walk{1000, 200}});
  CHECK(encoder(EncoderKind::Dense).work() ==
        EncoderWork{200'000, 8, 16, 0, 200'000, 0, 200'000, 0, 200'000});
  // Ten terms a dimension, each with a sign and an 8-bit index.
  CHECK(encoder(EncoderKind::Sparse).work() ==
        EncoderWork{10'000, 8, 12, 0, 0, 10'000, 90'000, 0, 90'000});
  CHECK(encoder(EncoderKind::Banded).work() ==
        EncoderWork{12'000, 8, 12, 0, 12'000, 0, 12'000, 0, 12'000, 0, Walk{1000, 12, 12}});
  CHECK(encoder(EncoderKind::Locality).work() ==
        EncoderWork{12 + 2 * 999, 8, 12, 0, 1011, 0, 1011, 0, 1011, 0, Walk{1000, 1, 1, 2, 11}});
  // 38 x 3 corners with 9 places each. Nine 2-bit terms reach 18, so an offset has 6 bits.
  EncoderConfig patch = encoder_of(EncoderKind::Patch, 1000);
  patch.feature_bits = 2;
  patch.has_thresholds = true;
  constexpr std::uint64_t item_bits = std::uint64_t{1026} * (9 + 6 + 1);
  CHECK(Encoder(patch, 200, 1).work() == EncoderWork{9000, 2, 6, 6, 1026, 0, item_bits, 0,
                                                     item_bits, 1026, Walk{1026, 9, 9, 1, 0, 9}});

  // A pruned window still passes every place, and reads a bit there. Only banded saves its sums.
  const auto pruned = [&](EncoderKind kind) {
    return encoder(kind).restricted_to(std::vector<Dimension>{0, 3, 11, 100}).work();
  };
  CHECK(pruned(EncoderKind::Locality).terms == 12 + 2 * 999);
  CHECK(pruned(EncoderKind::Locality).regular_item_bits == 1011 + 1000);
  CHECK(pruned(EncoderKind::Banded).terms == 4 * 12);
}

TEST_CASE("a threshold is its sum's mean, rounded up, and one out of reach still decides") {
  const Encoder plain = Encoder::from_tables({.kind = EncoderKind::Dense, .dimensions = 2}, 2,
                                             {{"projection", {2, 2, {1, 1, -1, 1}}}});
  const Matrix<Feature> samples(3, 2, {5, 0, -128, -128, 127, 127});  // Sums: 5 -256 254; -5 0 0.
  CHECK(std::ranges::equal(plain.centred_on(samples).thresholds(), std::vector{1, -1}));
  const Hypervectors fixed =
      plain.with_thresholds(std::vector{INT32_MIN, INT32_MAX}).encode(samples);
  CHECK(fixed == as_hypervectors({3, 2, {1, -1, 1, -1, 1, -1}}, 1));
}

TEST_CASE("an encoder refuses shapes that are not its own") {
  const Encoder encoder(encoder_of(EncoderKind::Locality, 100), 10, 1);
  Hypervectors encoded(1, 100, 1);
  CHECK_THROWS_AS(encoder.encode(std::vector<Feature>(9), encoded, 0), std::invalid_argument);
  CHECK_THROWS_AS(encoder.encode(std::vector<Feature>(10), encoded, 1), std::invalid_argument);
  CHECK_THROWS_AS(static_cast<void>(encoder.restricted_to(std::vector<Dimension>{4, 4})),
                  std::invalid_argument);
  CHECK_THROWS_AS(static_cast<void>(encoder.restricted_to(std::vector<Dimension>{100})),
                  std::invalid_argument);
}

}  // namespace
}  // namespace hdsim::hdc
