#pragma once

#include <optional>

#include "study/keys/point.hpp"
#include "study/simulate/pool.hpp"

namespace hdsim::study {

/// The accuracies, without faults, that a goal is measured from.
struct Marks {
  double own = 0;
  double best = 0;       ///< Of the study's best model on the same data.
  double commonest = 0;  ///< Of always answering with the commonest class.
};

/// What a goal leaves for faults to take from one model.
struct Tolerance {
  /// The end of the 95% intervals to go by.
  enum class End { Worse, Better };

  /// A goal that says nothing of accuracy allows `Goal::safe_loss`.
  Tolerance(const Goal& goal, const Marks& marks);

  [[nodiscard]] bool admits(const Pool& trials) const { return shortfall(trials, End::Worse) == 0; }
  /// A point of accuracy weighs as much as a tenth of the chips, or of a class, and as a
  /// silent rate of ten times the goal's.
  [[nodiscard]] double shortfall(const Pool& trials, End end) const;

  double loss;  ///< Negative if the model misses the goal even without faults.
  /// With a value, this share of the chips must be within `loss`, and the mean need not be.
  /// Where the chips are all alike, the mean decides for all of them.
  std::optional<double> min_yield;
  std::optional<double> min_recall;
  std::optional<double> max_silent_rate;
};

}  // namespace hdsim::study
