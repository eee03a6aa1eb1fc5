#include "study/run/plan.hpp"

#include <algorithm>
#include <map>
#include <tuple>

#include <fmt/format.h>

#include "hdc/score.hpp"
#include "study/run/record_key.hpp"
#include "study/system/worker_pool.hpp"

namespace hdsim::study {
namespace {

void check_size(const Study& study, const Point& point, const InputShape& shape,
                double limit_bytes) {
  const Location where{study.file()};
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

PlannedModel plan_model(const Study& study, const Point& point, Inputs& inputs,
                        double limit_bytes) {
  PlannedModel model;
  model.shape = inputs.shape(point);
  check_size(study, point, model.shape, limit_bytes);
  model.data_sha256 = inputs.sha256(point);
  model.key = record_key(point, Stage::Model, model.data_sha256);
  model.pruning_key = record_key(point, Stage::Pruning, model.data_sha256);
  model.encoding_key = record_key(point, Stage::Encoding, model.data_sha256);
  model.need = memory_need(point, model.shape);
  return model;
}

}  // namespace

Plan make_plan(const Study& study, Inputs& inputs, std::size_t jobs) {
  const double limit_bytes = memory_limit_bytes();
  Plan plan;
  std::map<std::string, std::size_t> known;
  Point previous;
  std::size_t current = 0;
  for (std::size_t position = 0; position < study.size(); ++position) {
    Point point = study.point(position);
    // Neighbours mostly share their model, and comparing is much cheaper than fingerprinting.
    const auto model_settings = [](const Point& of) {
      return std::tie(of.seed, of.dataset, of.model, of.import);
    };
    if (position == 0 || model_settings(point) != model_settings(previous)) {
      const auto [entry, is_new] = known.try_emplace(
          inputs.sha256(point) + fingerprint(point, Stage::Model), plan.models.size());
      if (is_new) {
        plan.models.push_back(plan_model(study, point, inputs, limit_bytes));
      }
      current = entry->second;
      previous = std::move(point);
    }
    plan.models[current].points.push_back(position);
  }

  plan.jobs = jobs == 0 ? usable_cores() : jobs;
  for (const PlannedModel& model : plan.models) {
    while (model.need.total_bytes(plan.jobs) > limit_bytes) {
      --plan.jobs;
    }
    if (std::ranges::find(plan.data_sha256, model.data_sha256) == plan.data_sha256.end()) {
      plan.data_sha256.push_back(model.data_sha256);
    }
  }
  for (const PlannedModel& model : plan.models) {
    plan.memory_bytes = std::max(plan.memory_bytes, model.need.total_bytes(plan.jobs));
  }
  std::ranges::stable_sort(plan.models, {}, [](const PlannedModel& model) {
    return std::tie(model.data_sha256, model.encoding_key);
  });
  return plan;
}

}  // namespace hdsim::study
