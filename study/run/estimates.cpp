#include "study/run/estimates.hpp"

#include <algorithm>

#include "hdc/encoder.hpp"
#include "hdc/pruning.hpp"
#include "hdc/score.hpp"
#include "study/simulate/engine.hpp"

namespace hdsim::study {
namespace {

double stored_words(const Point& point, const InputShape& shape) {
  return static_cast<double>(shape.classes * hdc::kept_count(point.model.prune, shape.dimensions));
}

/// Each trial is tallied on the test rows, and on any validation rows.
double most_tallies(const Point& point, const InputShape& shape) {
  return static_cast<double>(point.trials.most()) * (shape.validation_samples > 0 ? 2 : 1);
}

}  // namespace

// The sizes of results are measured ones, rounded up.
double results_bytes(const Point& point, const InputShape& shape, bool is_first_of_timing) {
  const double run_bytes = 16e3 + 500 * static_cast<double>(shape.classes) +
                           140 * most_tallies(point, shape) + (is_first_of_timing ? 50e3 : 0);
  return static_cast<double>(point.replicates) * run_bytes;
}

MemoryNeed memory_need(const Point& point, const InputShape& shape) {
  const auto real = [](std::size_t count) { return static_cast<double>(count); };
  const double train = real(shape.train_samples);
  const double test = real(shape.test_samples + shape.validation_samples);
  const double dimensions = real(shape.dimensions);
  const double kept = real(hdc::kept_count(point.model.prune, shape.dimensions));
  const double element_bytes = shape.query_bits == 1 ? 1.0 / 8 : sizeof(std::int16_t);
  const double words_bytes = real(shape.classes) * kept * sizeof(hdc::Word);
  const bool pruned = kept < dimensions;
  const bool windowed = has_window(point.model.encoder.kind);
  constexpr double program_bytes = 64e6;
  MemoryNeed need;
  need.encoding_bytes = program_bytes +
                        (train + test) * (real(shape.features) + dimensions * element_bytes) +
                        (windowed ? std::max(dimensions, real(shape.features)) *
                                        real(hdc::most_terms(point.model.encoder, shape.features))
                                  : dimensions * real(shape.features));
  need.model_bytes = 2 * words_bytes + (pruned ? test * kept * element_bytes : 0);

  // The learner, the searcher, the platform's memories and the trials each copy the words.
  need.job_bytes =
      6 * words_bytes + test * (real(shape.classes) * sizeof(hdc::Score) + kept * element_bytes);
  if (pruned || engine_of(point).simulates_trials) {
    need.job_bytes += train * kept * element_bytes;
  }
  if (pruned && point.model.prune.metric == hdc::PruneMetric::Greedy) {
    need.job_bytes += kept * dimensions * sizeof(float) + train * dimensions * element_bytes;
  }
  need.record_bytes = 2100 * most_tallies(point, shape);
  return need;
}

double training_effort(const Point& point, const InputShape& shape) {
  return 3e-11 * stored_words(point, shape) *
         static_cast<double>(shape.train_samples * (point.model.training.epochs + 1));
}

double point_effort(const Point& point, const InputShape& shape) {
  constexpr double dense_ber = 0.02;  // Beyond it, more flips cost no more.
  constexpr double searched_ber = 0.005;
  const bool searched = point.memory.supply.mode == Supply::Mode::LowestSafe;
  const double ber = engine_of(point).simulates_trials ? dense_ber
                     : searched                        ? searched_ber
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
