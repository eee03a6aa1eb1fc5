#include "study/run/survey.hpp"

#include <functional>
#include <string>
#include <tuple>
#include <unordered_map>
#include <utility>

#include <fmt/format.h>

#include "formats/limits.hpp"
#include "hdc/pruning.hpp"
#include "hdc/score.hpp"
#include "platforms/duration.hpp"
#include "rtl/sources.hpp"
#include "rtl/verilated.hpp"
#include "study/config/fingerprint.hpp"
#include "study/run/estimates.hpp"
#include "study/simulate/design.hpp"
#include "study/simulate/engine.hpp"

namespace hdsim::study {
namespace {

std::size_t kept_dimensions(const Point& point, const InputShape& shape) {
  return point.import.empty() ? hdc::kept_count(point.model.prune, shape.dimensions)
                              : shape.dimensions;
}

void check_size(const Study& study, const Point& point, const InputShape& shape) {
  const Location where{study.file()};
  if (shape.dimensions > max_dimensions) {
    throw InputError({point.import}, fmt::format("the model has {} dimensions; the limit is {}",
                                                 shape.dimensions, max_dimensions));
  }
  if (const auto cause = point.import.empty()
                             ? hdc::misfit(encoder_config(point, shape), shape.features)
                             : std::nullopt) {
    throw InputError(where, *cause);
  }
  const unsigned bits = point.model.quantizer.bits;
  const std::uint64_t most = hdc::max_exact_dimensions(bits, shape.query_bits);
  if (shape.dimensions > most) {
    throw InputError(where,
                     fmt::format("{} dimensions are too many for {}-bit words and {}-bit "
                                 "queries, whose dot product must fit 64 bits; the most is {}",
                                 shape.dimensions, bits, shape.query_bits, most));
  }
}

void check_named_cells(const Point& point, const InputShape& shape) {
  const faultsim::MapConfig& map = point.memory.faults.map;
  if (!map.named) {
    return;
  }
  if (map.shuffle_banks || map.unpair) {
    throw InputError({point.memory.map_file},
                     "memory.map.shuffle_banks and unpair need a map of banks and rows");
  }
  const std::size_t dimensions = kept_dimensions(point, shape);
  for (const faultsim::NamedFault& fault : *map.named) {
    const auto require = [&](std::string_view column, std::uint64_t value, std::uint64_t count) {
      if (value >= count) {
        throw InputError(
            {point.memory.map_file, fault.line},
            fmt::format("{} counts from 0, and here only to {}, not {}", column, count - 1, value));
      }
    };
    if (!point.memory.lowers(fault.site)) {
      throw InputError({point.memory.map_file, fault.line},
                       fmt::format("memory.sites does not have {}", name_of(fault.site)));
    }
    const bool is_class = fault.site == faultsim::Site::Classes;
    require("class", fault.class_index, is_class ? shape.classes : 1);
    // The size of the items is known only once the model is pruned.
    if (fault.site != faultsim::Site::Items) {
      require("dimension", fault.dimension, dimensions);
      require("bit", fault.is_check_bit ? 0 : fault.bit,
              is_class ? point.model.quantizer.bits : shape.query_bits);
    }
  }
}

void check_memory(const Study& study, const InputShape& shape, const MemoryNeed& need,
                  double limit_bytes) {
  if (need.total_bytes(1) <= limit_bytes) {
    return;
  }
  const bool by_results = 2 * (need.results_bytes + need.record_bytes) > need.total_bytes(1);
  throw InputError({study.file()},
                   fmt::format("{} need about {:.1f} GB of memory, and {:.1f} GB is to be had; {}",
                               by_results ? "the results"
                                          : fmt::format("{} samples at {} dimensions",
                                                        shape.train_samples + shape.test_samples,
                                                        shape.dimensions),
                               need.total_bytes(1) / 1e9, limit_bytes / 1e9,
                               by_results ? "lower trials, or sweep fewer points"
                                          : "lower model.dimensions or set dataset.train_limit"));
}

std::size_t simulated_trials(const Point& point) {
  return engine_of(point).simulates_trials ? point.trials.most() : 1;
}

/// Returns false if the point will not run, and so has no duration.
bool check_duration(const Study& study, const Point& point, const InputShape& shape) {
  if (memory_shortfall(point)) {
    return false;
  }
  const platforms::Design design =
      design_without_encoder(point, shape, kept_dimensions(point, shape));
  if (logic_shortfall(design)) {
    return false;
  }
  platforms::RunSize size{point.model.encoder, shape.features,
                          point.platform.trains ? shape.train_samples : 0,
                          point.model.training.epochs, shape.test_samples};
  size.encoder.kind = point.encoder_kind().value_or(size.encoder.kind);
  size.trials = simulated_trials(point);
  constexpr double day_s = 86'400;
  if (const double bound_s = duration_bound_s(design, size); bound_s > platforms::longest_run_s) {
    throw InputError(
        {study.file()},
        fmt::format("the simulated time could reach {:.0f} days, and the limit is {:.0f}; raise "
                    "platform.clock_mhz, the lanes{}, or use fewer samples, epochs or trials",
                    bound_s / day_s, platforms::longest_run_s / day_s,
                    point.workload.rate_hz ? " or workload.rate_hz" : " or the widths"));
  }
  return true;
}

}  // namespace

void require_rtl(const Study& study, const Point& point, const InputShape& shape) {
  if (const auto lack =
          rtl::lack(point.platform.accelerator, point.encoder_kind(), shape.query_bits)) {
    throw InputError({study.file()}, *lack);
  }
}

Survey survey_study(const Study& study, Inputs& inputs, std::size_t jobs, double limit_bytes) {
  const std::uint64_t first_seed = study.point(0).seed;
  Survey survey{jobs == 0 ? usable_cores() : jobs};
  bool has_verilator = false;
  MemoryNeed greatest;
  // Plans are slow to make, so the points that share a timing share the check of their duration.
  std::unordered_map<std::size_t, std::size_t> checked_trials_by_timing;
  for (std::size_t position = 0; position < study.size(); ++position) {
    Point point = study.point(position);
    point.seed = first_seed;  // No size depends on it, so a sweep of seeds is read once.
    const InputShape shape = inputs.shape(point);
    check_size(study, point, shape);
    const auto [checked, is_first_of_timing] = checked_trials_by_timing.try_emplace(
        std::hash<std::string>()(fingerprint(point, Stage::Timing)), 0);
    if (simulated_trials(point) > checked->second && check_duration(study, point, shape)) {
      checked->second = simulated_trials(point);
    }
    check_named_cells(point, shape);
    if (engine_of(point).options.rtl) {
      require_rtl(study, point, shape);
      if (!std::exchange(has_verilator, true)) {
        std::ignore = rtl::verilator_version();
        std::ignore = rtl::design_sources({});
      }
    }
    MemoryNeed need = memory_need(point, shape);
    greatest.results_bytes += results_bytes(point, shape, is_first_of_timing);
    need.results_bytes = greatest.results_bytes;
    for (const MemoryNeed& each : {need, greatest}) {
      check_memory(study, shape, each, limit_bytes);
      while (each.total_bytes(survey.jobs) > limit_bytes) {
        --survey.jobs;
      }
    }
    if (need.total_bytes(survey.jobs) > greatest.total_bytes(survey.jobs)) {
      greatest = need;
    }
  }
  survey.memory_bytes = greatest.total_bytes(survey.jobs);
  return survey;
}

}  // namespace hdsim::study
