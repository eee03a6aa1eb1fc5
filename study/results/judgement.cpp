#include "study/results/judgement.hpp"

#include <algorithm>
#include <cmath>

namespace hdsim::study {

Judgement::Judgement(const Goal& goal, const Pool& trials, double best_accuracy, double excess)
    : marks{trials.clean_accuracy(), best_accuracy, trials.commonest_share()},
      accuracy(faultsim::mean_of(trials.accuracies()).value) {
  const Tolerance tolerance(goal, marks);
  goal_accuracy = marks.own - tolerance.loss;
  if (trials.unit() != faultsim::SamplingUnit::Inference) {
    yield = trials.yield(tolerance.loss);
  }
  const double shortfall = tolerance.shortfall(trials, Tolerance::End::Worse);
  answers_well = shortfall == 0 && std::isfinite(excess);
  // A point of accuracy weighs as much as a tenth of a limit or of the arrival rate.
  hardship = shortfall + std::max(0.0, excess) / 10;
  if (hardship == 0) {
    standing = Standing::Meets;
    hardship = std::min(0.0, std::max(goal_accuracy - accuracy, excess > -1 ? excess / 10 : -1));
  } else if (excess <= 0 && tolerance.shortfall(trials, Tolerance::End::Better) == 0) {
    standing = Standing::Unsure;
  }
}

}  // namespace hdsim::study
