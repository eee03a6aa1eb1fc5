#pragma once

#include <optional>

#include "study/simulate/tolerance.hpp"

namespace hdsim::study {

/// How a design does against the goal under one condition, with its seeds pooled.
struct Judgement {
  enum class Standing { Meets, Unsure, Misses };

  Judgement() = default;
  /// `excess` is `Cost::excess`, or infinite for a design that can meet no goal.
  Judgement(const Goal& goal, const Pool& trials, double best_accuracy, double excess = -1);

  [[nodiscard]] bool meets() const { return standing == Standing::Meets; }

  Standing standing = Standing::Misses;  ///< Unsure if the intervals of the faults allow either.
  /// Its distance from the goal or, if it meets it, minus the least that it has to spare.
  double hardship = 0;
  bool answers_well = false;  ///< It meets the goal but for the limits on its cost.
  Marks marks;
  double accuracy = 0;
  double goal_accuracy = 0;
  std::optional<faultsim::Estimate> yield;  ///< The share of the chips that reach that.
};

}  // namespace hdsim::study
