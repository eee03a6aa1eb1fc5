#include "hdc/greedy.hpp"

#include <algorithm>
#include <cmath>
#include <functional>
#include <utility>

#include "hdc/kernels/aligned.hpp"
#include "hdc/kernels/bitwise.hpp"
#include "hdc/kernels/lanewise.hpp"

namespace hdsim::hdc {
namespace {

/// Added to each dimension's variance, which is at most 1. It keeps the small differences between
/// near copies from looking like news.
constexpr float ridge = 0.1F;

/// Per dimension, the greatest value that counts as low.
std::vector<std::int32_t> low_thresholds(const Hypervectors& samples) {
  std::vector<std::int32_t> thresholds(samples.dimensions());
  if (!samples.binary()) {
    std::vector<std::int64_t> sums(samples.dimensions());
    for (std::size_t sample = 0; sample < samples.rows(); ++sample) {
      const std::span<const std::int16_t> values = samples.row(sample).values;
      std::transform(values.begin(), values.end(), sums.begin(), sums.begin(), std::plus{});
    }
    std::transform(sums.begin(), sums.end(), thresholds.begin(), [&](std::int64_t sum) {
      return static_cast<std::int32_t>(
          std::floor(static_cast<double>(sum) / static_cast<double>(samples.rows())));
    });
  }
  return thresholds;
}

/// Covariances of the dimensions, taken as -1 or +1. They come from counts, so they are exact up to
/// the last rounding.
class Covariances {
 public:
  explicit Covariances(const Hypervectors& samples)
      : samples_(static_cast<double>(samples.rows())),
        columns_(samples.dimensions(), ceil_div(samples.rows(), 64)),
        means_(samples.dimensions()),
        distances_(samples.dimensions()) {
    const std::vector<std::int32_t> thresholds = low_thresholds(samples);
    std::vector<std::int32_t> elements(samples.dimensions());
    std::vector<std::uint64_t> words(samples.dimensions());
    for (std::size_t sample = 0; sample < samples.rows(); ++sample) {
      expand(samples.row(sample), elements);
      for (std::size_t d = 0; d < words.size(); ++d) {
        words[d] |= static_cast<std::uint64_t>(elements[d] > thresholds[d]) << (sample % 64);
      }
      if (sample % 64 == 63 || sample + 1 == samples.rows()) {
        for (std::size_t d = 0; d < words.size(); ++d) {
          columns_.row(d)[sample / 64] = std::exchange(words[d], 0);
        }
      }
    }
    kernels::hamming_rows(blank_column(), columns_.values().data(), distances_);
    std::transform(distances_.begin(), distances_.end(), means_.begin(),
                   [&](std::uint32_t high) { return 2 * (high / samples_) - 1; });
  }

  [[nodiscard]] float variance(Dimension dimension) const {
    return static_cast<float>(1 - means_[dimension] * means_[dimension]);
  }

  /// Writes each dimension's covariance with one of them.
  void with_dimension(Dimension dimension, float* covariances) {
    with_column(columns_.row(dimension), means_[dimension], covariances);
  }

  /// Writes each dimension's covariance with being in a class, as -1 or +1.
  void with_class(std::span<const Label> labels, Label label, float* covariances) {
    std::vector<std::uint64_t> members = blank_column();
    for (std::size_t sample = 0; sample < labels.size(); ++sample) {
      members[sample / 64] |= static_cast<std::uint64_t>(labels[sample] == label) << (sample % 64);
    }
    const auto count = static_cast<double>(std::count(labels.begin(), labels.end(), label));
    with_column(members, 2 * (count / samples_) - 1, covariances);
  }

 private:
  [[nodiscard]] std::vector<std::uint64_t> blank_column() const {
    return std::vector<std::uint64_t>(columns_.columns());
  }

  void with_column(std::span<const std::uint64_t> column, double mean, float* covariances) {
    kernels::hamming_rows(column, columns_.values().data(), distances_);
    const double a_difference = 2 / samples_;
    for (std::size_t d = 0; d < means_.size(); ++d) {
      covariances[d] = static_cast<float>(1 - a_difference * distances_[d] - mean * means_[d]);
    }
  }

  double samples_;
  Matrix<std::uint64_t> columns_;  // A row a dimension, a bit a sample.
  std::vector<double> means_;
  std::vector<std::uint32_t> distances_;
};

}  // namespace

// A pivoted Cholesky factorization of the covariance matrix, which is never formed. Each step takes
// the chosen dimension's direction out of every other dimension and out of the labels.
std::vector<Dimension> select_greedily(const Hypervectors& samples, std::span<const Label> labels,
                                       std::size_t classes, std::size_t count) {
  const std::size_t stride = kernels::padded(samples.dimensions());
  Covariances covariances(samples);
  kernels::AlignedVector<float> unexplained(classes * stride);
  for (Label label = 0; label < classes; ++label) {
    covariances.with_class(labels, label, &unexplained[label * stride]);
  }
  std::vector<Dimension> candidates;
  std::vector<float> variances;
  for (Dimension d = 0; d < samples.dimensions(); ++d) {
    candidates.push_back(d);
    variances.push_back(covariances.variance(d) + ridge);
  }

  kernels::AlignedVector<float> directions(count * stride);
  kernels::AlignedVector<float> gains(stride);
  std::vector<float> overlaps;
  std::vector<Dimension> chosen;
  while (chosen.size() < count) {
    kernels::sum_column_squares(unexplained.data(), classes, gains);
    for (const Dimension d : candidates) {
      gains[d] /= variances[d];
    }
    const auto best =
        std::max_element(candidates.begin(), candidates.end(),
                         [&](Dimension a, Dimension b) { return gains[a] < gains[b]; });
    const Dimension pivot = *best;
    candidates.erase(best);

    const std::span<float> direction(&directions[chosen.size() * stride], stride);
    covariances.with_dimension(pivot, direction.data());
    direction[pivot] += ridge;
    overlaps.resize(chosen.size());
    for (std::size_t step = 0; step < chosen.size(); ++step) {
      overlaps[step] = directions[step * stride + pivot];
    }
    kernels::subtract_rows(directions.data(), overlaps, direction);
    const float to_unit = 1 / std::sqrt(variances[pivot]);
    for (std::size_t d = 0; d < variances.size(); ++d) {
      direction[d] *= to_unit;
      variances[d] -= direction[d] * direction[d];
    }
    for (Label label = 0; label < classes; ++label) {
      const float explained = unexplained[label * stride + pivot] * to_unit;
      kernels::subtract_rows(direction.data(), {&explained, 1},
                             {&unexplained[label * stride], stride});
    }
    chosen.push_back(pivot);
  }
  return chosen;
}

}  // namespace hdsim::hdc
