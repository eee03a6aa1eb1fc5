#include "hdc/pruning.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <stdexcept>

#include "core/integers.hpp"
#include "hdc/greedy.hpp"

namespace hdsim::hdc {
namespace {

/// Per dimension, less the further the samples' signs are from cancelling.
std::vector<Int128> sign_balances(const Hypervectors& encoded) {
  std::vector<std::int32_t> elements(encoded.dimensions());
  std::vector<std::int64_t> negatives(encoded.dimensions());
  for (std::size_t sample = 0; sample < encoded.rows(); ++sample) {
    expand(encoded.row(sample), elements);
    for (std::size_t d = 0; d < elements.size(); ++d) {
      negatives[d] += static_cast<std::int64_t>(elements[d] < 0);
    }
  }
  std::vector<Int128> balances(negatives.size());
  std::transform(negatives.begin(), negatives.end(), balances.begin(), [&](std::int64_t negative) {
    return -std::abs(static_cast<std::int64_t>(encoded.rows()) - 2 * negative);
  });
  return balances;
}

/// Per dimension, the variance of the encoder's sums times the square of the number of samples.
std::vector<Int128> sum_variances(const Encoder& encoder, const Matrix<Feature>& samples) {
  constexpr std::size_t block = 32;
  std::vector<std::int64_t> totals(encoder.dimensions());
  std::vector<Int128> squares(encoder.dimensions());
  for (std::size_t first = 0; first < samples.rows(); first += block) {
    const std::size_t count = std::min(block, samples.rows() - first);
    const Matrix<std::int32_t> sums = encoder.sums(
        samples.values().subspan(first * samples.columns(), count * samples.columns()));
    for (std::size_t row = 0; row < count; ++row) {
      for (std::size_t d = 0; d < totals.size(); ++d) {
        const std::int64_t sum = sums.row(row)[d];
        totals[d] += sum;
        squares[d] += Int128{sum} * sum;
      }
    }
  }
  for (std::size_t d = 0; d < totals.size(); ++d) {
    squares[d] = squares[d] * samples.rows() - Int128{totals[d]} * totals[d];
  }
  return squares;
}

std::vector<Dimension> first_dimensions(std::size_t count) {
  std::vector<Dimension> dimensions(count);
  std::iota(dimensions.begin(), dimensions.end(), 0);
  return dimensions;
}

/// The `count` dimensions of highest merit; the lower index wins a tie.
std::vector<Dimension> highest_ranked(const std::vector<Int128>& merits, std::size_t count) {
  std::vector<Dimension> ranked = first_dimensions(merits.size());
  std::stable_sort(ranked.begin(), ranked.end(),
                   [&](Dimension a, Dimension b) { return merits[a] > merits[b]; });
  ranked.resize(count);
  return ranked;
}

}  // namespace

std::size_t kept_count(const PruneConfig& config, std::size_t dimensions) {
  const auto dropped =
      static_cast<std::size_t>(std::llround(config.fraction * static_cast<double>(dimensions)));
  return dropped < dimensions ? dimensions - dropped : 1;
}

std::vector<Dimension> choose_dimensions(const PruneConfig& config, const Encoder& encoder,
                                         const Samples& training, const Hypervectors& encoded,
                                         std::size_t classes) {
  const std::size_t count = kept_count(config, encoder.dimensions());
  if (count == encoder.dimensions()) {
    return first_dimensions(count);
  }
  if (encoded.rows() == 0 || encoded.rows() != training.labels.size() ||
      encoded.dimensions() != encoder.dimensions()) {
    throw std::invalid_argument("pruning needs the training samples and their encodings");
  }
  std::vector<Dimension> kept;
  switch (config.metric) {
    case PruneMetric::Abs:
      kept = highest_ranked(sign_balances(encoded), count);
      break;
    case PruneMetric::Variance:
      kept = highest_ranked(sum_variances(encoder, training.features), count);
      break;
    case PruneMetric::Greedy:
      kept = select_greedily(encoded, training.labels, classes, count);
      break;
  }
  std::sort(kept.begin(), kept.end());
  return kept;
}

}  // namespace hdsim::hdc
