#include "study/simulate/tolerance.hpp"

#include <algorithm>
#include <cmath>

namespace hdsim::study {
namespace {

/// A design exactly on the goal's edge is within it, but must beat the commonest class.
constexpr double rounding = 1e-12;

}  // namespace

Tolerance::Tolerance(const Goal& goal, const Marks& marks)
    : loss(marks.own - goal.min_accuracy.value_or(0)),
      min_yield(goal.min_yield),
      min_recall(goal.min_recall),
      max_silent_rate(goal.max_silent_rate) {
  if (goal.limits_loss()) {
    loss = std::min(loss, goal.safe_loss() - (marks.best - marks.own));
  }
  loss = std::min(loss + rounding, marks.own - marks.commonest - rounding);
}

double Tolerance::shortfall(const Pool& trials, End end) const {
  const bool is_worse = end == End::Worse;
  double beside_loss =
      min_recall ? std::max(0.0, *min_recall - rounding - trials.worst_recall().value_or(0)) / 10
                 : 0;
  if (max_silent_rate) {
    const faultsim::Estimate rate = trials.silent_rate();
    beside_loss +=
        std::log10(std::max(1.0, (is_worse ? rate.high : rate.low) / *max_silent_rate)) / 100;
  }
  if (min_yield && trials.unit() != faultsim::SamplingUnit::Inference) {
    const faultsim::Estimate yield = trials.yield(loss);
    return beside_loss + std::max(0.0, *min_yield - (is_worse ? yield.low : yield.high)) / 10 +
           std::max(0.0, -loss);
  }
  const faultsim::Estimate lost = trials.loss();
  // Faults that happen to mend a few queries do not make up for a model that is not good enough.
  return beside_loss + std::max(0.0, std::max(is_worse ? lost.high : lost.low, 0.0) -
                                         faultsim::provable_loss(loss, trials.rows()));
}

}  // namespace hdsim::study
