#pragma once

#include <cstddef>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "platforms/design.hpp"
#include "platforms/pricing.hpp"
#include "study/config/study.hpp"
#include "study/results/cost.hpp"
#include "study/results/judgement.hpp"
#include "study/results/ranking.hpp"
#include "study/results/replicate.hpp"

namespace hdsim::study {

/// A winning design under one condition, on seeds, faults and rows that did not choose it.
struct Confirmation {
  std::vector<Replicate> replicates;  ///< None with `goal.fresh_seeds: 0`.
  bool has_fresh_seeds = true;        ///< Release 0.1 drew only the faults anew.
  double best_accuracy = 0;
  Judgement judgement;
};

/// A finished point: its records, and what follows from them at the study's prices.
struct PointResult {
  std::size_t position = 0;  ///< In the sweep.
  Goal goal;
  std::vector<Replicate> replicates;
  std::shared_ptr<const ModelRecord> model;  ///< Like the other records, the first replicate's.
  Rank rank;
  double clean_accuracy = 0;
  double voltage_v = 0;
  std::optional<double> ber;
  bool has_chips = false;                      ///< Whether each trial is a chip of its own.
  std::optional<faultsim::UpsetConfig> upset;  ///< With one, each trial is a moment too.
  std::uint64_t first_trial = 0;
  double clock_mhz = 0;
  std::optional<double> max_clock_mhz;
  platforms::Footprint footprint;
  bool has_code = false;
  std::uint64_t uncoded_lanes = 0;  ///< The search lanes that it would have without check bits.
  std::string infeasibility;
  Judgement judgement;  ///< Shared with the points that differ from it only in their seed.

  /// The rest is set only if it is feasible.
  std::shared_ptr<const TrialsRecord> trials;
  std::shared_ptr<const PlatformRecord> platform;
  std::string doubt;             ///< Why nothing vouches for its figures, so that it meets no goal.
  faultsim::TrialOutcome total;  ///< Over the trials.
  double accuracy = 0;
  faultsim::Estimate loss;
  Cost cost;
  std::optional<Confirmation> confirmation;

  [[nodiscard]] bool feasible() const { return trials != nullptr; }
  [[nodiscard]] Pool tested() const { return pool(replicates, &Replicate::tested); }
  [[nodiscard]] Pool clean() const { return pool(replicates, &Replicate::clean); }
  [[nodiscard]] bool was_tried_again() const {
    return confirmation && !confirmation->replicates.empty();
  }
  /// The judgement that stands.
  [[nodiscard]] const Judgement& last_word() const {
    return confirmation ? confirmation->judgement : judgement;
  }
  [[nodiscard]] const platforms::PhaseResult& inference() const {
    return *platform->phase(platforms::Phase::Infer);
  }
};

/// A design under one condition: points that differ only in their seed, as indices into
/// `Results::points`.
using Scenario = std::vector<std::size_t>;

/// The points that share their choices.
struct Candidate {
  std::vector<Scenario> scenarios;
  bool has_all_data = true;  ///< Whether it was tried on every data set of the study.

  /// The one that begins with this point.
  [[nodiscard]] const Scenario& scenario_of(std::size_t point) const;
};

struct Results {
  Study study;
  std::string resolved_yaml;
  std::vector<PointResult> points;  ///< Those that are finished, in sweep order.
  std::vector<Candidate> designs{};

  [[nodiscard]] bool complete() const { return points.size() == study.size(); }
  /// The settings of a point, at the voltage where its first replicate ran.
  [[nodiscard]] Point point(const PointResult& result) const;
  /// Each seed of a scenario, once.
  [[nodiscard]] std::vector<Replicate> replicates(const Scenario& scenario) const;
  /// The runs on which a scenario's last word was spoken: the fresh ones, if it has any.
  [[nodiscard]] std::vector<Replicate> last_runs(const Scenario& scenario) const;
  /// If a design searched for its voltage, the highest that any of its runs needs.
  [[nodiscard]] std::optional<double> found_voltage_v(const Candidate& design) const;
};

/// The swept keys of a point, or those of one kind, as `key=value, ...`.
[[nodiscard]] std::string describe_point(const Study& study, std::size_t position,
                                         std::optional<SweptKey::Kind> kind = {});

}  // namespace hdsim::study
