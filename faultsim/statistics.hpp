#pragma once

#include <cstddef>
#include <optional>
#include <span>

#include "faultsim/fault_config.hpp"
#include "faultsim/outcome.hpp"
#include "faultsim/protection_config.hpp"

namespace hdsim::faultsim {

/// An estimate and its 95% interval.
struct Estimate {
  double value = 0;
  double low = 0;
  double high = 0;
};

/// What is drawn independently in a campaign.
enum class SamplingUnit {
  Inference,  ///< Every read has faults of its own.
  Chip,       ///< The queries of a trial share faults or weak banks, and so fail together.
  Nothing,    ///< Every trial is the same, so one of them is the exact answer.
};

/// How a campaign's trials were drawn.
struct Sampling {
  SamplingUnit unit = SamplingUnit::Inference;
  /// The mean number of flips in one inference, if known. Accuracy cannot move by more, which
  /// tightens the interval where faults are too rare to be seen.
  std::optional<double> expected_flips;
};

[[nodiscard]] SamplingUnit sampling_unit(const FaultConfig& faults,
                                         const ProtectionConfig& protection);

/// The mean loss of accuracy on these queries. There must be at least one trial.
[[nodiscard]] Estimate paired_loss(std::span<const TrialOutcome> trials, const Sampling& sampling);

/// The share of the inferences whose answer changes without an alarm. Where none was seen, its high
/// end is what so many samples cannot rule out.
[[nodiscard]] Estimate silent_rate(std::span<const TrialOutcome> trials, const Sampling& sampling);

/// The mean number of `FlipCounts::uncorrectable` codewords that an inference reads.
[[nodiscard]] Estimate uncorrectable_words(std::span<const TrialOutcome> trials, SamplingUnit unit);

/// The share of the chips that lose at most `max_loss`.
[[nodiscard]] Estimate chip_yield(std::span<const TrialOutcome> chips, double max_loss,
                                  SamplingUnit unit);

/// A share that was seen in so many independent samples, with Wilson's interval.
[[nodiscard]] Estimate share_of_samples(double share, double samples);

/// The mean of a few independent values, with Student's interval. That of one value has no width.
[[nodiscard]] Estimate mean_of(std::span<const double> values);

/// Of a sample of two values or more.
[[nodiscard]] double standard_deviation(std::span<const double> values);

/// `max_loss`, or a tenth of an answer in one pass over the `queries` if that is more. Faults never
/// have a rate of zero, so no interval could show a loss of none at all.
[[nodiscard]] double provable_loss(double max_loss, std::uint64_t queries);

/// When `trials: auto` has sampled enough.
struct StoppingRule {
  double width = 0.005;            ///< Stop once the loss interval is no wider than this,
  std::optional<double> max_loss;  ///< or clearly on one side of this goal.
  /// With `max_loss` and chips, the verdict is on the share of them within it.
  std::optional<double> min_yield;
  std::size_t min_trials = 2;
  std::size_t max_trials = 2000;
  std::optional<double> max_silent_rate{};  ///< This verdict must be clear as well.
};

/// How many trials to have run before asking again; `trials.size()` once there are enough.
[[nodiscard]] std::size_t trials_wanted(std::span<const TrialOutcome> trials,
                                        const Sampling& sampling, const StoppingRule& rule);

}  // namespace hdsim::faultsim
