#include "study/run/memory_need.hpp"

#include <algorithm>

#include "hdc/pruning.hpp"
#include "hdc/score.hpp"

namespace hdsim::study {

MemoryNeed memory_need(const Point& point, const InputShape& shape) {
  const auto real = [](std::size_t count) { return static_cast<double>(count); };
  const double train = real(shape.train_samples);
  const double test = real(shape.test_samples);
  const double dimensions = real(shape.dimensions);
  const double kept = real(hdc::kept_count(point.model.prune, shape.dimensions));
  const double element_bytes = shape.query_bits == 1 ? 1.0 / 8 : sizeof(std::int16_t);
  const double words_bytes = real(shape.classes) * kept * sizeof(hdc::Word);
  const bool pruned = kept < dimensions;
  const hdc::EncoderKind encoder = point.model.encoder.kind;
  const bool windowed =
      encoder == hdc::EncoderKind::Locality || encoder == hdc::EncoderKind::Banded;

  constexpr double program_bytes = 64e6;
  MemoryNeed need;
  need.encoding_bytes =
      program_bytes + (train + test) * (real(shape.features) + dimensions * element_bytes) +
      (windowed ? std::max(dimensions, real(shape.features)) * real(point.model.encoder.window)
                : dimensions * real(shape.features));
  need.model_bytes = 2 * words_bytes + (pruned ? test * kept * element_bytes : 0);

  // The learner, the searcher, the platform's memories and the trials each copy the words.
  need.job_bytes =
      6 * words_bytes + test * (real(shape.classes) * sizeof(hdc::Score) + kept * element_bytes);
  if (pruned || point.engine == Engine::Tlm) {
    need.job_bytes += train * kept * element_bytes;
  }
  if (pruned && point.model.prune.metric == hdc::PruneMetric::Greedy) {
    need.job_bytes += kept * dimensions * sizeof(float) + train * dimensions * element_bytes;
  }
  return need;
}

}  // namespace hdsim::study
