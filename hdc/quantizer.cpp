#include "hdc/quantizer.hpp"

#include <algorithm>
#include <cmath>

#include "hdc/kernels/lanewise.hpp"

namespace hdsim::hdc {
namespace {

/// Where a model that does not fit saturates, in root-mean-square words.
constexpr double full_scale_deviations = 2.5;

}  // namespace

Quantizer Quantizer::fit(const QuantizerConfig& config, const Matrix<Word>& integer) {
  const kernels::WordSummary words = kernels::summarize(integer.values());
  if (config.bits == 1 || config.kind == QuantizerKind::Clip || words.sum_of_squares == 0) {
    return {config.bits, 1, config.similarity};
  }
  const double lowest = lowest_word(config.bits);
  const double highest = highest_word(config.bits);
  double divisor = std::max(words.lowest / lowest, words.highest / highest);
  if (divisor > 1) {
    const double deviation = std::sqrt(static_cast<double>(words.sum_of_squares) /
                                       static_cast<double>(integer.values().size()));
    divisor = full_scale_deviations * deviation / -lowest;
  }
  return {config.bits, config.kind == QuantizerKind::Fill ? divisor : std::max(divisor, 1.0),
          config.similarity};
}

void Quantizer::apply(std::span<const Word> integer, std::span<Word> stored) const {
  if (bits == 1) {
    kernels::take_signs(integer, stored.data());
    return;
  }
  // At two bits, rounding to nearest would leave the code -2 almost unused.
  kernels::divide(integer, divisor, bits == 2 ? 0 : 0.5, bits, stored.data());
}

Model Quantizer::apply(const Matrix<Word>& integer) const {
  Model model{bits, {integer.rows(), integer.columns()}, similarity};
  apply(integer.values(), model.words.values());
  return model;
}

}  // namespace hdsim::hdc
