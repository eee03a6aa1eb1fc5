#include "faultsim/forecast.hpp"

#include <algorithm>
#include <cmath>

#include "faultsim/portable_math.hpp"
#include "faultsim/protection.hpp"

namespace hdsim::faultsim {
namespace {

double chance_of_no_flip(double rate, std::size_t bits) {
  return portable::exp(static_cast<double>(bits) * portable::log1p(-rate));
}

/// The odds that a normal variate is over `z` deviations above its mean, by Page's approximation.
double tail_odds(double z) { return z > 5 ? 0 : portable::exp(-z * (1.5976 + 0.070566 * z * z)); }

}  // namespace

Forecast::Forecast(const Baseline& baseline, const ProtectionConfig& protection)
    : baseline_(baseline),
      protection_(protection),
      layout_(baseline.model.classes(), baseline.model.dimensions(), baseline.model.bits,
              protection) {
  for (std::size_t label = 0; label < layout_.classes; ++label) {
    ClassSums& sums = classes_.emplace_back();
    const std::span<const hdc::Word> words = baseline.model.words.row(label);
    sums.squares = static_cast<double>(hdc::squared_norm(words));
    for (const hdc::Word word : words) {
      double weight = 1;
      for (hdc::Word rest = word < 0 ? ~word : word; rest != 0; rest /= 2, weight *= 4) {
        sums.magnitude_bits += weight * (rest % 2);
      }
    }
  }
  for (std::size_t query = 0; query < baseline.queries.rows(); ++query) {
    mean_squares_.push_back(static_cast<double>(hdc::squared_norm(baseline.queries.row(query))) /
                            static_cast<double>(layout_.dimensions));
  }
}

Forecast::Moments Forecast::moments(const ClassSums& sums, double rate) const {
  const Scheme& scheme = scheme_of(protection_.scheme);
  const unsigned exposed = layout_.word_bits - layout_.safe_word_bits;
  const double spread = rate * (1 - rate);
  if (scheme.repair == Repair::None) {
    const double weights =
        layout_.word_bits == 1 ? 4 : (std::ldexp(1, 2 * static_cast<int>(exposed)) - 1) / 3;
    return {1 - 2 * rate, spread * weights * static_cast<double>(layout_.dimensions)};
  }
  if (scheme.repair == Repair::CopySign && layout_.word_bits > 1) {
    const double kept = 1 - rate;
    return {kept * kept, spread * kept * (sums.magnitude_bits + kept * sums.squares)};
  }
  const std::size_t bits = layout_.code_words * exposed + layout_.code_check_bits;
  const double one_flip = layout_.corrects() ? static_cast<double>(bits) * rate / (1 - rate) : 0;
  const double kept = std::min(1.0, chance_of_no_flip(rate, bits) * (1 + one_flip));
  return {kept, kept * (1 - kept) * sums.squares};
}

double Forecast::loss(double rate) const {
  // Where flips are rare, all the variance comes from the reads that have one.
  const double struck = 1 - chance_of_no_flip(rate, layout_.stored_bits());
  if (struck <= 0) {
    return 0;
  }
  const hdc::Model& model = baseline_.model;
  // Of each class's score: its mean over the clean dot product, its offset, and its variance.
  std::vector<double> gains;
  std::vector<double> offsets;
  std::vector<double> variances;
  for (std::size_t label = 0; label < classes_.size(); ++label) {
    const auto [gain, variance] = moments(classes_[label], rate);
    const double squares = classes_[label].squares;
    const double as_read = gain * gain * squares + variance / struck;
    const double norm =
        model.has_norms() ? std::max(protection_.norms == Norms::Read ? as_read : squares, 1.0) : 1;
    gains.push_back(gain / std::sqrt(norm));
    offsets.push_back(model.bias.empty() ? 0 : (1 - gain) * static_cast<double>(model.bias[label]));
    variances.push_back(variance / struck / norm);
  }

  double lost = 0;
  for (std::size_t query = 0; query < baseline_.labels.size(); ++query) {
    const std::span<const hdc::Score> clean = baseline_.scores.row(query);
    const auto mean = [&](std::size_t label) {
      return gains[label] * static_cast<double>(clean[label].dot) + offsets[label];
    };
    const Label own = baseline_.labels[query];
    double odds = 0;
    for (std::size_t rival = 0; rival < clean.size(); ++rival) {
      const double variance = mean_squares_[query] * (variances[own] + variances[rival]);
      const double tie = model.has_norms() ? 0 : own < rival ? 0.5 : -0.5;
      odds += rival == own
                  ? 0
                  : tail_odds((mean(own) - mean(rival) + tie) / std::sqrt(variance + 1e-30));
    }
    lost += (baseline_.predictions[query] == own ? 1 : 0) - 1 / (1 + odds);
  }
  return struck * lost / static_cast<double>(baseline_.labels.size());
}

}  // namespace hdsim::faultsim
