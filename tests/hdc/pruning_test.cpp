#include "hdc/pruning.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include <doctest/doctest.h>

#include "hdc/greedy.hpp"
#include "tests/hdc/fixtures.hpp"
#include "tests/support/simd_targets.hpp"

namespace hdsim::hdc {
namespace {

struct PruningTask {
  static constexpr std::size_t classes = 3;
  Samples samples;
  Encoder encoder;
  Hypervectors encoded;
};

PruningTask pruning_task(EncoderKind kind, std::size_t dimensions) {
  RandomStream random(13, "test");
  const Samples samples = noisy_classes(135, 40, PruningTask::classes, random);
  EncoderConfig config;
  config.kind = kind;
  config.dimensions = dimensions;
  const Encoder encoder(config, 40, 1);
  return {samples, encoder, encoder.encode(samples.features)};
}

std::vector<double> centred_column(const Matrix<Word>& values, std::size_t column) {
  std::vector<double> centred;
  for (std::size_t row = 0; row < values.rows(); ++row) {
    centred.push_back(values.row(row)[column]);
  }
  const double mean =
      std::accumulate(centred.begin(), centred.end(), 0.0) / static_cast<double>(centred.size());
  for (double& value : centred) {
    value -= mean;
  }
  return centred;
}

double plain_dot(const std::vector<double>& a, const std::vector<double>& b) {
  return std::inner_product(a.data(), a.data() + a.size(), b.data(), 0.0);
}

void check_keeps_the_highest(const std::vector<Dimension>& kept, std::vector<double> merits) {
  CHECK(kept.size() == 21);
  CHECK(std::is_sorted(kept.begin(), kept.end()));
  double least_kept = INFINITY;
  for (const Dimension d : kept) {
    least_kept = std::min(least_kept, std::exchange(merits[d], -INFINITY));
  }
  CHECK(least_kept >= *std::max_element(merits.begin(), merits.end()));
}

TEST_CASE("pruning leaves the nearest count, and at least one") {
  CHECK(kept_count({PruneMetric::Abs, 0}, 4000) == 4000);
  CHECK(kept_count({PruneMetric::Abs, 0.9}, 4000) == 400);
  CHECK(kept_count({PruneMetric::Abs, 0.999}, 10) == 1);
}

TEST_CASE("abs keeps the most evenly split signs, and variance the most varied sums") {
  for (const EncoderKind kind : {EncoderKind::Locality, EncoderKind::IdLevel}) {
    const PruningTask task = pruning_task(kind, 70);
    const Matrix<Word> sums = task.encoder.sums(task.samples.features.values());
    std::vector<double> balances;
    std::vector<double> variances;
    for (std::size_t d = 0; d < sums.columns(); ++d) {
      int total = 0;
      for (std::size_t row = 0; row < sums.rows(); ++row) {
        total += sums.row(row)[d] < 0 ? -1 : 1;
      }
      balances.push_back(-std::abs(total));
      variances.push_back(plain_dot(centred_column(sums, d), centred_column(sums, d)));
    }
    const auto choose = [&](PruneMetric metric) {
      return choose_dimensions({metric, 0.7}, task.encoder, task.samples, task.encoded,
                               PruningTask::classes);
    };
    check_keeps_the_highest(choose(PruneMetric::Abs), balances);
    check_keeps_the_highest(choose(PruneMetric::Variance), variances);
  }
}

// Gram-Schmidt on the samples themselves. Giving each dimension a sample of its own is the ridge.
std::vector<Dimension> plain_forward_selection(const PruningTask& task, std::size_t count) {
  const Matrix<Word> elements = elements_of(task.encoded);
  const std::size_t rows = elements.rows();
  Matrix<Word> one_hot(rows, PruningTask::classes);
  for (std::size_t row = 0; row < rows; ++row) {
    one_hot.row(row)[task.samples.labels[row]] = 1;
  }
  std::vector<std::vector<double>> columns;
  for (std::size_t d = 0; d < elements.columns(); ++d) {
    columns.push_back(centred_column(elements, d));
    columns.back().resize(rows + elements.columns());
    columns.back()[rows + d] = std::sqrt(0.1 * static_cast<double>(rows));
  }
  std::vector<Dimension> chosen;
  while (chosen.size() < count) {
    std::vector<double> gains(columns.size());
    for (Label label = 0; label < PruningTask::classes; ++label) {
      const std::vector<double> target = centred_column(one_hot, label);
      for (std::size_t d = 0; d < columns.size(); ++d) {
        const bool taken = std::find(chosen.begin(), chosen.end(), d) != chosen.end();
        gains[d] +=
            taken ? -1
                  : std::pow(plain_dot(target, columns[d]), 2) / plain_dot(columns[d], columns[d]);
      }
    }
    chosen.push_back(
        static_cast<Dimension>(std::max_element(gains.begin(), gains.end()) - gains.begin()));
    const std::vector<double> pivot = columns[chosen.back()];
    for (std::vector<double>& column : columns) {
      const double share = plain_dot(column, pivot) / plain_dot(pivot, pivot);
      std::transform(column.begin(), column.end(), pivot.begin(), column.begin(),
                     [&](double a, double b) { return a - share * b; });
    }
  }
  return chosen;
}

TEST_CASE("greedy takes the dimensions that a plain forward selection takes") {
  const PruningTask task = pruning_task(EncoderKind::Locality, 70);
  CHECK(select_greedily(task.encoded, task.samples.labels, PruningTask::classes, 25) ==
        plain_forward_selection(task, 25));
}

TEST_CASE("greedy takes the same dimensions on every target, to the last near tie") {
  for (const EncoderKind kind : {EncoderKind::Locality, EncoderKind::IdLevel}) {
    const PruningTask task = pruning_task(kind, 333);
    const auto select = [&] {
      return select_greedily(task.encoded, task.samples.labels, PruningTask::classes, 300);
    };
    std::vector<Dimension> chosen = select();
    tests::for_each_simd_target([&] { CHECK(select() == chosen); });
    std::sort(chosen.begin(), chosen.end());
    CHECK(std::adjacent_find(chosen.begin(), chosen.end()) == chosen.end());
  }
}

TEST_CASE("greedy passes over a copy and a constant, and judges integers about their mean") {
  // The first two dimensions tell class 0 from the rest, and only the last tells 1 from 2.
  const Matrix<Word> elements(
      6, 4, {90, 90, 7, 5, 90, 90, 7, 1, 80, 80, 7, 5, 80, 80, 7, 5, 80, 80, 7, 1, 80, 80, 7, 5});
  const std::vector<Label> labels{0, 0, 1, 1, 2, 2};
  CHECK(select_greedily(as_hypervectors(elements, 8), labels, 3, 2) ==
        std::vector<Dimension>{0, 3});
}

}  // namespace
}  // namespace hdsim::hdc
