#pragma once

#include <optional>

#include "study/keys/point.hpp"
#include "study/store/records.hpp"

namespace hdsim::study {

/// What a goal leaves for faults to take from one model.
struct Tolerance {
  /// `best_accuracy` is that of the study's best clean model on the same data. A goal that says
  /// nothing of accuracy allows `Goal::safe_loss`.
  Tolerance(const Goal& goal, double accuracy, double best_accuracy);

  /// Whether the whole 95% interval of the trials is within it.
  [[nodiscard]] bool admits(const TrialsRecord& trials) const;
  /// How far the trials are from that. A point of accuracy weighs as much as a tenth of the chips.
  [[nodiscard]] double shortfall(const TrialsRecord& trials) const;

  double loss;  ///< Negative if the model misses the goal even without faults.
  /// With a value, this share of the chips must be within `loss`, and the mean need not be.
  /// Where the chips are all alike, the mean decides for all of them.
  std::optional<double> min_yield;
};

}  // namespace hdsim::study
