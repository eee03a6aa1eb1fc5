#include "study/run/survey.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "hdc/score.hpp"
#include "study/config/limits.hpp"
#include "study/run/memory_need.hpp"
#include "study/system/machine.hpp"

namespace hdsim::study {
namespace {

void check_size(const Study& study, const Point& point, const InputShape& shape,
                double limit_bytes) {
  const Location where{study.file()};
  if (shape.dimensions > max_dimensions) {
    throw InputError({point.import}, fmt::format("the model has {} dimensions; the limit is {}",
                                                 shape.dimensions, max_dimensions));
  }
  const unsigned bits = point.model.quantizer.bits;
  const std::uint64_t most = hdc::max_exact_dimensions(bits, shape.query_bits);
  if (shape.dimensions > most) {
    throw InputError(where,
                     fmt::format("{} dimensions are too many for {}-bit words and {}-bit "
                                 "queries, whose dot product must fit 64 bits; the most is {}",
                                 shape.dimensions, bits, shape.query_bits, most));
  }
  const double need_bytes = memory_need(point, shape).total_bytes(1);
  if (need_bytes > limit_bytes) {
    throw InputError(
        where,
        fmt::format("{} samples at {} dimensions need about {:.1f} GB of memory, and {:.1f} GB "
                    "is to be had; lower model.dimensions or set dataset.train_limit",
                    shape.train_samples + shape.test_samples, shape.dimensions, need_bytes / 1e9,
                    limit_bytes / 1e9));
  }
}

}  // namespace

Survey survey_study(const Study& study, Inputs& inputs, std::size_t jobs) {
  const double limit_bytes = memory_limit_bytes();
  const std::uint64_t first_seed = study.point(0).seed;
  Survey survey{jobs == 0 ? usable_cores() : jobs};
  MemoryNeed greatest;
  for (std::size_t position = 0; position < study.size(); ++position) {
    Point point = study.point(position);
    point.seed = first_seed;  // No size depends on it, so a sweep of seeds is read once.
    const InputShape shape = inputs.shape(point);
    check_size(study, point, shape, limit_bytes);
    const MemoryNeed need = memory_need(point, shape);
    while (need.total_bytes(survey.jobs) > limit_bytes) {
      --survey.jobs;
    }
    if (need.total_bytes(survey.jobs) > greatest.total_bytes(survey.jobs)) {
      greatest = need;
    }
  }
  survey.memory_bytes = greatest.total_bytes(survey.jobs);
  return survey;
}

}  // namespace hdsim::study
