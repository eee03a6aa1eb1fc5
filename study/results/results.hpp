#pragma once

#include <cstddef>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "platforms/design.hpp"
#include "platforms/pricing.hpp"
#include "study/config/study.hpp"
#include "study/store/records.hpp"
#include "study/store/store.hpp"

namespace hdsim::study {

/// The cost of a point that ran. Energies and latency are those of one inference.
struct Cost {
  double latency_s = 0;  ///< With an arrival rate the mean, queueing included; else unloaded.
  double judged_latency_s = 0;  ///< With an arrival rate the 99th percentile; else the same.
  double throughput_hz = 0;
  /// The arrival rate over the most that the design sustains. Above 1 its queue grows without end.
  double load = 0;
  double dynamic_j = 0;
  double static_j = 0;
  double on_chip_j = 0;
  double memory_j = 0;
  double memory_saving = 0;
  std::optional<double> training_s;  ///< Training and retraining, in all.
  std::optional<double> training_j;

  [[nodiscard]] double energy_j() const { return dynamic_j + static_j; }
};

[[nodiscard]] Cost cost_of(const platforms::Design& design, const PlatformRecord& platform);

/// A finished point: its records, and what follows from them at the study's prices.
struct PointResult {
  std::size_t position = 0;  ///< In the sweep.
  Goal goal;
  std::shared_ptr<const ModelRecord> model;
  double best_accuracy = 0;  ///< Of the study's best clean model on the same data.
  double voltage_v = 0;
  std::optional<double> ber;
  double clock_mhz = 0;
  std::optional<double> max_clock_mhz;
  platforms::Footprint footprint;
  std::string infeasibility;

  /// The rest is set only if it is feasible.
  std::shared_ptr<const TrialsRecord> trials;
  std::shared_ptr<const PlatformRecord> platform;
  std::string doubt;             ///< Why nothing vouches for its figures, so that it meets no goal.
  faultsim::TrialOutcome total;  ///< Over the trials.
  faultsim::Estimate loss;
  Cost cost;
  std::optional<TrialsRecord> confirmation;  ///< Trials on fresh faults, if it was a winner.

  [[nodiscard]] bool feasible() const { return trials != nullptr; }
  [[nodiscard]] double accuracy() const {
    return static_cast<double>(total.correct()) / static_cast<double>(total.inferences);
  }
  [[nodiscard]] const platforms::PhaseResult& inference() const {
    return *platform->phase(platforms::Phase::Infer);
  }
};

struct Results {
  Study study;
  std::string resolved_yaml;
  std::vector<PointResult> points;  ///< Those that are finished, in sweep order.

  [[nodiscard]] bool complete() const { return points.size() == study.size(); }
  /// The settings of a point, at the voltage where it ran.
  [[nodiscard]] Point point(const PointResult& result) const;
};

/// What a store has of a study.
[[nodiscard]] Results load_results(const Study& study, const Store& store,
                                   const StoredStudy& stored);
/// The same from the store alone, which needs none of the study's files.
[[nodiscard]] Results load_results(const Store& store, const StoredStudy& stored);
/// Takes up confirmations that the store has gained since.
void load_confirmations(Results& results, const Store& store, const StoredStudy& stored);

/// The swept keys of a point, as `key=value, ...`.
[[nodiscard]] std::string describe_point(const Study& study, std::size_t position);

}  // namespace hdsim::study
