#include "hdc/training.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include <doctest/doctest.h>

#include "hdc/encoder.hpp"
#include "hdc/searcher.hpp"
#include "tests/hdc/fixtures.hpp"
#include "tests/support/simd_targets.hpp"

namespace hdsim::hdc {
namespace {

struct Task {
  static constexpr std::size_t classes = 4;
  Hypervectors samples;
  std::vector<Label> labels;
};

Task overlapping_task(EncoderKind kind) {
  RandomStream random(12, "test");
  const Samples samples = noisy_classes(101, 24, Task::classes, random);
  EncoderConfig config;
  config.kind = kind;
  config.dimensions = 83;
  return {Encoder(config, 24, 1).encode(samples.features), samples.labels};
}

/// Retraining in plain loops and long doubles, a sample at a time.
struct PlainLearner {
  Matrix<Word> samples;
  std::vector<Label> labels;
  Matrix<Word> integer;
  Quantizer quantizer;

  PlainLearner(const Task& task, const QuantizerConfig& config)
      : samples(elements_of(task.samples)),
        labels(task.labels),
        integer(Task::classes, samples.columns()) {
    for (std::size_t sample = 0; sample < labels.size(); ++sample) {
      add(sample, labels[sample], 1);
    }
    quantizer = Quantizer::fit(config, integer);
  }

  void add(std::size_t sample, Label label, Word sign) {
    for (std::size_t d = 0; d < samples.columns(); ++d) {
      integer.row(label)[d] += sign * samples.row(sample)[d];
    }
  }

  static long double cosine(std::span<const Word> a, std::span<const Word> b) {
    const auto dot = [](std::span<const Word> x, std::span<const Word> y) {
      return std::inner_product(x.data(), x.data() + x.size(), y.data(), 0.0L, std::plus{},
                                std::multiplies<long double>{});
    };
    return dot(a, b) / std::sqrt(dot(a, a) * dot(b, b));
  }

  /// Those of the model as it stands. One batch never refreshes it.
  [[nodiscard]] std::size_t misses() const {
    std::vector<std::uint32_t> order(labels.size());
    std::iota(order.begin(), order.end(), 0);
    const std::vector<Label> predictions = PlainLearner(*this).run(order, order.size(), 0);
    return std::inner_product(labels.begin(), labels.end(), predictions.begin(), std::size_t{0},
                              std::plus{}, std::not_equal_to{});
  }

  std::vector<Label> run(std::span<const std::uint32_t> order, std::size_t batch, double margin) {
    std::vector<Label> predictions;
    Model stored;
    for (const std::uint32_t sample : order) {
      if (predictions.size() % batch == 0) {
        stored = quantizer.apply(integer);
      }
      std::vector<long double> cosines;
      for (Label label = 0; label < Task::classes; ++label) {
        cosines.push_back(cosine(samples.row(sample), stored.words.row(label)));
      }
      const auto best = [&] {
        return static_cast<Label>(std::max_element(cosines.begin(), cosines.end()) -
                                  cosines.begin());
      };
      predictions.push_back(best());
      const long double own = std::exchange(cosines[labels[sample]], -2);
      if (predictions.back() != labels[sample] || own - cosines[best()] < margin) {
        add(sample, labels[sample], 1);
        add(sample, best(), -1);
      }
    }
    return predictions;
  }
};

TEST_CASE("training equals a plain version of it, word for word") {
  struct Setting {
    EncoderKind encoder;
    QuantizerConfig quantizer;
    TrainingConfig training;
    std::size_t plain_batch;
  };
  for (const Setting& setting :
       {Setting{EncoderKind::Locality, {QuantizerKind::Scale, 1}, {3, 64, 0}, 64},
        {EncoderKind::Locality, {QuantizerKind::Scale, 2}, {3, 13, 0.05}, 13},
        {EncoderKind::Banded, {QuantizerKind::Clip, 4}, {0, 64, 0}, 64},
        {EncoderKind::Dense, {QuantizerKind::Fill, 32}, {2, 30, 0}, 30},
        {EncoderKind::IdLevel, {QuantizerKind::Scale, 32}, {3, 64, 0.02}, 1}}) {
    CAPTURE(setting.quantizer.bits);
    const Task task = overlapping_task(setting.encoder);
    const auto run = [&] {
      return train(task.samples, task.labels, Task::classes, setting.quantizer, setting.training,
                   5);
    };
    const TrainedModel trained = run();
    REQUIRE(trained.epochs.size() == setting.training.epochs);

    PlainLearner plain(task, setting.quantizer);
    Matrix<Word> best = plain.integer;
    std::pair fewest{SIZE_MAX, SIZE_MAX};
    for (std::size_t epoch = 0; epoch < trained.epochs.size(); ++epoch) {
      CHECK(!trained.epochs[epoch].corrections.empty());
      plain.run(epoch_order(task.labels.size(), 5, epoch), setting.plain_batch,
                setting.training.margin);
      const std::pair errors{plain.misses(), trained.epochs[epoch].corrections.size()};
      CHECK(trained.epochs[epoch].final_misses == errors.first);
      if (errors <= fewest) {
        fewest = errors;
        best = plain.integer;
      }
    }
    CHECK(trained.integer == best);
    CHECK(trained.quantized == plain.quantizer.apply(best));
    tests::for_each_simd_target([&] { CHECK(run() == trained); });
  }
}

TEST_CASE("online learning predicts each query before it learns from it") {
  const Task task = overlapping_task(EncoderKind::Locality);
  const QuantizerConfig quantizer{QuantizerKind::Scale, 4};
  const TrainedModel bundled =
      train(task.samples, task.labels, Task::classes, quantizer, {0, 64, 0}, 1);
  const OnlineResult online =
      learn_online(bundled, task.samples, task.labels, quantizer, {0, 10, 0});

  PlainLearner plain(task, quantizer);
  std::vector<std::uint32_t> order(task.labels.size());
  std::iota(order.begin(), order.end(), 0);
  CHECK(online.predictions == plain.run(order, 10, 0));
  CHECK(online.predictions != Searcher(bundled.quantized, 1).predict(task.samples));
  CHECK(online.model.quantized == plain.quantizer.apply(plain.integer));
}

TEST_CASE("each epoch visits every sample once, in an order of its own") {
  std::vector<std::uint32_t> order = epoch_order(50, 1, 0);
  CHECK(order != epoch_order(50, 1, 1));
  CHECK(order != epoch_order(50, 2, 0));
  std::sort(order.begin(), order.end());
  CHECK(order.back() == 49);
  CHECK(std::adjacent_find(order.begin(), order.end()) == order.end());
}

TEST_CASE("retraining stops once three epochs lie within 0.1%, and keeps the best") {
  const Hypervectors sample = as_hypervectors({1, 1, {1}}, 1);
  const std::vector<Score> hit{{1, 1}, {0, 1}};
  const std::vector<Score> miss{{0, 1}, {1, 1}};
  Learner learner(2, 1, {QuantizerKind::Clip, 16}, {20, 64, 0});
  learner.finish_bundling();
  for (const std::size_t misses : {9, 2, 5, 7, 6, 6}) {
    REQUIRE(!learner.finished());
    for (std::size_t i = 0; i < 2000; ++i) {
      learner.learn(sample.row(0), 0, i < misses ? miss : hit);
    }
    CHECK(learner.refresh() == std::vector<Label>{0, 1});
    learner.end_epoch(misses == 5 ? 1 : 3);
  }
  CHECK(learner.finished());
  learner.restore_best();
  CHECK(learner.model().best_epoch == 3);
  CHECK(learner.model().epochs[1] == EpochLog{2000, 2, {{0, 0, 1}, {1, 0, 1}}, 3});
  CHECK(learner.quantized().words == Matrix<Word>(2, 1, {16, -16}));
}

TEST_CASE("the integer model saturates and never wraps") {
  TrainedModel full;
  std::vector<Word> words(19, highest_word(32) - 1);
  words.resize(38, lowest_word(32) + 1);
  full.integer = {2, 19, words};
  const Hypervectors sample = as_hypervectors({1, 19, std::vector<Word>(19, 100)}, 8);
  tests::for_each_simd_target([&] {
    Learner learner(full, {QuantizerKind::Clip, 32}, {});
    learner.learn(sample.row(0), 0, std::vector<Score>{{0, 1}, {1, 1}});
    std::vector<Word> expected(19, highest_word(32));
    expected.resize(38, lowest_word(32));
    CHECK(learner.model().integer == Matrix<Word>(2, 19, expected));
  });
}

}  // namespace
}  // namespace hdsim::hdc
