#include "study/simulate/tolerance.hpp"

#include <algorithm>

namespace hdsim::study {

Tolerance::Tolerance(const Goal& goal, double accuracy, double best_accuracy)
    : loss(accuracy - goal.min_accuracy.value_or(0)), min_yield(goal.min_yield) {
  if (goal.limits_loss()) {
    loss = std::min(loss, goal.safe_loss() - (best_accuracy - accuracy));
  }
  constexpr double rounding = 1e-12;  // A model exactly on the goal's edge is within it.
  loss += rounding;
}

bool Tolerance::admits(const TrialsRecord& trials) const { return shortfall(trials) == 0; }

double Tolerance::shortfall(const TrialsRecord& trials) const {
  if (min_yield && trials.sampling.unit != faultsim::SamplingUnit::Inference) {
    const faultsim::Estimate yield = chip_yield(trials.outcomes, loss, trials.sampling.unit);
    return std::max(0.0, *min_yield - yield.low) / 10 + std::max(0.0, -loss);
  }
  // Faults that happen to mend a few queries do not make up for a model that is not good enough.
  return std::max(0.0, std::max(trials.loss().high, 0.0) -
                           faultsim::provable_loss(loss, trials.outcomes.front().inferences));
}

}  // namespace hdsim::study
