#include "study/results/judgement.hpp"

#include <algorithm>

namespace hdsim::study {

Judgement::Judgement(const Goal& goal, const Pool& trials, double best_accuracy, double lateness)
    : marks{trials.clean_accuracy(), best_accuracy, trials.commonest_share()},
      accuracy(faultsim::mean_of(trials.accuracies()).value) {
  const Tolerance tolerance(goal, marks);
  goal_accuracy = marks.own - tolerance.loss;
  if (trials.unit() != faultsim::SamplingUnit::Inference) {
    yield = trials.yield(tolerance.loss);
  }
  // A point of accuracy weighs as much as a tenth of the latency or of the arrival rate.
  hardship = tolerance.shortfall(trials, Tolerance::End::Worse) + std::max(0.0, lateness) / 10;
  if (hardship == 0) {
    standing = Standing::Meets;
    hardship =
        std::min(0.0, std::max(goal_accuracy - accuracy, lateness > -1 ? lateness / 10 : -1));
  } else if (lateness <= 0 && tolerance.shortfall(trials, Tolerance::End::Better) == 0) {
    standing = Standing::Unsure;
  }
}

}  // namespace hdsim::study
