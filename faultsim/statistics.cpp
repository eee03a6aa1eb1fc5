#include "faultsim/statistics.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>
#include <stdexcept>
#include <vector>

#include "core/integers.hpp"
#include "faultsim/protection.hpp"

namespace hdsim::faultsim {
namespace {

/// Standard deviations on each side of a 95% interval.
constexpr double reported_z = 1.959963984540054;
/// A verdict is looked for again and again, so each look must be surer than the reported interval.
constexpr double verdict_z = 3;

/// The moments of independent observations.
struct Observations {
  double count = 0;
  double sum = 0;
  double squares = 0;
  double least = HUGE_VAL;
  double greatest = -HUGE_VAL;

  void add(double value, std::uint64_t times = 1) {
    if (times > 0) {
      count += static_cast<double>(times);
      sum += static_cast<double>(times) * value;
      squares += static_cast<double>(times) * value * value;
      least = std::min(least, value);
      greatest = std::max(greatest, value);
    }
  }
};

/// An interval for the mean of a quantity that lies in [floor, ceiling]. Each end asks how large a
/// share of the population could sit unseen at that limit before the observed mean is `z` standard
/// errors off. For values of 0 and 1 this is Wilson's score interval.
Estimate bounded_mean(const Observations& seen, double floor, double ceiling, double z) {
  if (seen.count == 0) {
    throw std::invalid_argument("an estimate needs a trial");
  }
  const double mean = seen.sum / seen.count;
  const double variance = std::max(seen.squares / seen.count - mean * mean, 0.0);
  const double continuity = (seen.greatest - seen.least) / (2 * seen.count);
  // A share s at a distance d moves the mean by x = s d and makes the variance
  // (1 - s)(variance + s d^2). Solve count x^2 = z^2 times that.
  const auto reach = [&](double distance) {
    if (distance <= 0) {
      return 0.0;
    }
    const double a = seen.count + z * z;
    const double half_b = z * z * (distance - variance / distance) / 2;
    const double shift = (half_b + std::sqrt(half_b * half_b + a * z * z * variance)) / a;
    return std::min(shift + continuity, distance);
  };
  return {mean, mean - reach(mean - floor), mean + reach(ceiling - mean)};
}

Estimate loss_at(double z, std::span<const TrialOutcome> trials, const Sampling& sampling) {
  TrialOutcome total;
  Observations seen;
  for (const TrialOutcome& trial : trials) {
    total += trial;
    if (sampling.unit == SamplingUnit::Inference) {
      seen.add(1, trial.broken);
      seen.add(-1, trial.mended);
      seen.add(0, trial.inferences - trial.broken - trial.mended);
    } else {
      seen.add(trial.loss());
    }
  }
  const double loss = total.loss();
  const double accuracy =
      static_cast<double>(total.clean_correct) / static_cast<double>(total.inferences);
  const Estimate mean = sampling.unit == SamplingUnit::Inference
                            ? bounded_mean(seen, -1, 1, z)
                            : bounded_mean(seen, accuracy - 1, accuracy, z);
  if (sampling.unit == SamplingUnit::Nothing) {
    return {loss, loss, loss};
  }
  // Only a read with a flip can break a right answer or mend a wrong one.
  const double struck = std::min(sampling.expected_flips.value_or(1), 1.0);
  return {loss, std::min(std::max(mean.low, struck * (accuracy - 1)), loss),
          std::max(std::min(mean.high, struck * accuracy), loss)};
}

Estimate yield_at(double z, std::span<const TrialOutcome> chips, double max_loss,
                  SamplingUnit unit) {
  Observations seen;
  for (const TrialOutcome& chip : chips) {
    seen.add(chip.loss() <= max_loss ? 1 : 0);
  }
  const Estimate yield = bounded_mean(seen, 0, 1, z);
  return unit == SamplingUnit::Nothing ? Estimate{yield.value, yield.value, yield.value} : yield;
}

Estimate silent_rate_at(double z, std::span<const TrialOutcome> trials, const Sampling& sampling) {
  Observations seen;
  for (const TrialOutcome& trial : trials) {
    if (sampling.unit == SamplingUnit::Inference) {
      seen.add(1, trial.changed_silent);
      seen.add(0, trial.inferences - trial.changed_silent);
    } else {
      seen.add(static_cast<double>(trial.changed_silent) / static_cast<double>(trial.inferences));
    }
  }
  const Estimate rate = bounded_mean(seen, 0, 1, z);
  if (sampling.unit == SamplingUnit::Nothing) {
    return {rate.value, rate.value, rate.value};
  }
  // Only an inference with a flip can change.
  return {rate.value, rate.low,
          std::max(std::min(rate.high, sampling.expected_flips.value_or(1)), rate.value)};
}

/// Whether an estimate is surely on one side of its goal, or no wider than `width`.
template <typename EstimateAt>
bool is_clear(const EstimateAt& estimate, std::optional<double> goal, double width) {
  const Estimate reported = estimate(reported_z);
  if (reported.high - reported.low <= width) {
    return true;
  }
  const Estimate sure = estimate(verdict_z);
  return goal && (sure.high < *goal || sure.low > *goal);
}

bool settled(std::span<const TrialOutcome> trials, const Sampling& sampling,
             const StoppingRule& rule) {
  const auto silence = [&](double z) { return silent_rate_at(z, trials, sampling); };
  if (rule.max_silent_rate && !is_clear(silence, rule.max_silent_rate, *rule.max_silent_rate / 2)) {
    return false;
  }
  if (rule.max_loss && rule.min_yield && sampling.unit == SamplingUnit::Chip) {
    // A yield near 1 is shown only by an interval that fits between the two.
    return is_clear([&](double z) { return yield_at(z, trials, *rule.max_loss, sampling.unit); },
                    rule.min_yield, std::min(rule.width, (1 - *rule.min_yield) / 2));
  }
  return is_clear([&](double z) { return loss_at(z, trials, sampling); }, rule.max_loss,
                  rule.width);
}

/// What takes the place of `reported_z` when the variance is itself an estimate.
double student_t(std::size_t freedom) {
  constexpr std::array fewest{12.706, 4.303, 3.182, 2.776};
  if (freedom <= fewest.size()) {
    return fewest.at(freedom - 1);
  }
  // Fisher's series in 1 / freedom (Abramowitz and Stegun, 26.7.5).
  const double x = 1 / static_cast<double>(freedom);
  return reported_z + x * (2.37227 + x * (2.82250 + x * (2.55585 + x * 1.58953)));
}

double average(std::span<const double> values) {
  return std::accumulate(values.begin(), values.end(), 0.0) / static_cast<double>(values.size());
}

}  // namespace

SamplingUnit sampling_unit(const FaultConfig& faults, const ProtectionConfig& protection) {
  const bool permanent = faults.has(FaultKind::Permanent) && faults.ber > 0;
  const bool transient =
      faults.has(FaultKind::Transient) && faults.ber * faults.transient_scale > 0;
  const bool mapped = faults.has(FaultKind::Map);
  const bool blind_spots = scheme_of(protection.scheme).uses_razor && protection.coverage < 1;
  const bool placed_anew = (faults.has(FaultKind::Defect) && faults.defect.count > 0) ||
                           (faults.has(FaultKind::Upset) && faults.upset.strikes_a_bit() > 0);
  if (permanent || placed_anew || (transient && faults.clustering > 0) ||
      (mapped && (faults.map.shuffle_banks || blind_spots))) {
    return SamplingUnit::Chip;
  }
  return transient ? SamplingUnit::Inference : SamplingUnit::Nothing;
}

Estimate paired_loss(std::span<const TrialOutcome> trials, const Sampling& sampling) {
  return loss_at(reported_z, trials, sampling);
}

Estimate silent_rate(std::span<const TrialOutcome> trials, const Sampling& sampling) {
  return silent_rate_at(reported_z, trials, sampling);
}

Estimate uncorrectable_words(std::span<const TrialOutcome> trials, SamplingUnit unit) {
  std::vector<double> counts;
  double samples = 0;
  for (const TrialOutcome& trial : trials) {
    const auto inferences = static_cast<double>(trial.inferences);
    counts.push_back(static_cast<double>(trial.flips.uncorrectable) / inferences);
    samples += unit == SamplingUnit::Inference ? inferences : 1;
  }
  const Estimate mean = mean_of(counts);
  if (unit == SamplingUnit::Nothing) {
    return {mean.value, mean.value, mean.value};
  }
  // The score interval of a Poisson count holds where too few were seen to show their spread.
  const double shift = reported_z * reported_z / (2 * samples);
  const double reach = std::sqrt(shift * (2 * mean.value + shift));
  return {mean.value, std::max(0.0, std::min(mean.low, mean.value + shift - reach)),
          std::max(mean.high, mean.value + shift + reach)};
}

Estimate chip_yield(std::span<const TrialOutcome> chips, double max_loss, SamplingUnit unit) {
  return yield_at(reported_z, chips, max_loss, unit);
}

Estimate share_of_samples(double share, double samples) {
  const double prior = reported_z * reported_z;
  const double middle = (share * samples + prior / 2) / (samples + prior);
  const double reach =
      reported_z * std::sqrt(share * (1 - share) * samples + prior / 4) / (samples + prior);
  return {share, std::clamp(middle - reach, 0.0, share), std::clamp(middle + reach, share, 1.0)};
}

Estimate mean_of(std::span<const double> values) {
  const double mean = average(values);
  const std::size_t count = values.size();
  const double reach = count < 2 ? 0
                                 : student_t(count - 1) * standard_deviation(values) /
                                       std::sqrt(static_cast<double>(count));
  return {mean, mean - reach, mean + reach};
}

double standard_deviation(std::span<const double> values) {
  const double mean = average(values);
  double squares = 0;
  for (const double value : values) {
    squares += (value - mean) * (value - mean);
  }
  return std::sqrt(squares / static_cast<double>(values.size() - 1));
}

double provable_loss(double max_loss, std::uint64_t queries) {
  return max_loss < 0 ? max_loss : std::max(max_loss, 0.1 / static_cast<double>(queries));
}

std::size_t trials_wanted(std::span<const TrialOutcome> trials, const Sampling& sampling,
                          const StoppingRule& rule) {
  const std::size_t done = trials.size();
  const std::size_t least = std::min(std::max<std::size_t>(rule.min_trials, 1), rule.max_trials);
  if (done < least) {
    return least;
  }
  if (done >= rule.max_trials || settled(trials, sampling, rule)) {
    return done;
  }
  return std::min(done + ceil_div(done, 2), rule.max_trials);
}

}  // namespace hdsim::faultsim
