#include "study/analysis/tolerance.hpp"

#include <algorithm>

namespace hdsim::study {

Tolerance::Tolerance(const Goal& goal, double accuracy, double best_accuracy)
    : loss(accuracy - goal.min_accuracy.value_or(0)), min_yield(goal.min_yield) {
  if (goal.max_loss || !goal.min_accuracy) {
    loss = std::min(loss, goal.safe_loss() - (best_accuracy - accuracy));
  }
  constexpr double rounding = 1e-12;  // A model exactly on the goal's edge is within it.
  loss += rounding;
}

bool Tolerance::admits(const TrialsRecord& trials) const {
  // Faults that happen to mend a few queries do not make up for a model that is not good enough.
  if (loss < 0) {
    return false;
  }
  return min_yield ? chip_yield(trials.outcomes, loss, trials.sampling.unit).low >= *min_yield
                   : trials.loss().high <= loss;
}

}  // namespace hdsim::study
