#include "study/run/effort.hpp"

#include <algorithm>

#include "hdc/pruning.hpp"

namespace hdsim::study {
namespace {

double stored_words(const Point& point, const InputShape& shape) {
  return static_cast<double>(shape.classes * hdc::kept_count(point.model.prune, shape.dimensions));
}

}  // namespace

double training_effort(const Point& point, const InputShape& shape) {
  return 3e-11 * stored_words(point, shape) *
         static_cast<double>(shape.train_samples * (point.model.training.epochs + 1));
}

double point_effort(const Point& point, const InputShape& shape) {
  constexpr double dense_ber = 0.02;  // Beyond it, more flips cost no more.
  constexpr double searched_ber = 0.005;
  const bool searched = point.memory.supply.mode == Supply::Mode::LowestSafe;
  const double ber = point.engine == Engine::Tlm ? dense_ber
                     : searched                  ? searched_ber
                                                 : std::min(point.fault_config().ber, dense_ber);
  const double flips = ber * stored_words(point, shape) * point.model.quantizer.bits;
  const auto inferences = static_cast<double>(point.trials.count.value_or(10) * shape.test_samples);
  return 0.005 + inferences * (3e-7 + 2e-9 * flips);
}

void EffortMeter::advance(const std::string& doing, double effort) {
  done_ += effort;
  observer_.progress(doing, done_ < expected_ ? done_ / expected_ : 1);
}

}  // namespace hdsim::study
