#include <cstdlib>
#include <map>
#include <string>
#include <tuple>
#include <utility>
#include <vector>

#include <doctest/doctest.h>

#include "core/input_error.hpp"
#include "platforms/pricing.hpp"
#include "study/config/study.hpp"
#include "tests/platforms/bench.hpp"

namespace hdsim::tests {
namespace {

/// A study, and all that the platform says about it.
class Scenario {
 public:
  Scenario(const std::string& preset, const std::string& model, const std::string& protection)
      : text_(
            "dataset: {synthetic: {features: 200, classes: 3, samples: 40}}\n"
            "platform: {preset: " +
            preset +
            "}\n"
            "model: {dimensions: 1000, epochs: 1, " +
            model +
            "}\n"
            "memory: {voltage: 0.55, clustering: 1, protection: " +
            protection + "}\n"),
        bench_(study().point(0).model, {200, 3, 400, 4}),
        unchanged_(results(study().point(0))) {}

  [[nodiscard]] study::Study study(const std::vector<std::string>& overrides = {}) const {
    return study::parse_study(text_, "study.yaml", {overrides, HDSIM_SOURCE_DIR "/configs"});
  }

  /// Whether one of a few other values, where the key takes it, changes a result.
  [[nodiscard]] bool is_moved_by(const std::string& key, double value) const {
    for (const double other : {2 * value, value / 2, 16 * value, 100 * value, 1.0, value + 1}) {
      try {
        if (results(study({key + "=" + std::to_string(other)}).point(0)) != unchanged_) {
          return true;
        }
      } catch (const InputError&) {
        continue;
      }
    }
    return false;
  }

 private:
  using Results = std::tuple<std::vector<platforms::Simulation>, std::vector<double>>;

  [[nodiscard]] Results results(const study::Point& point) const {
    platforms::Design design = bench_.design;
    design.platform = point.platform;
    design.classifier.protection = point.memory.protection;
    design.memory_voltage_v = point.voltage_v();
    design.platform.technology.temperature_c = 85;
    design.platform.logic_voltage_v = 0.98 * design.platform.technology.nominal_v;
    platforms::InferenceJob job = bench_.inference_job();
    job.faults = point.fault_config();
    const double curve_ber = std::exchange(job.faults.ber, 0.01);

    const platforms::Footprint size = footprint(design);
    std::vector<double> figures{curve_ber,
                                static_cast<double>(point.platform.curve.crashes(0.55)),
                                static_cast<double>(point.platform.curve.extrapolates(0.55)),
                                max_clock_mhz(design).value_or(0),
                                static_cast<double>(logic_shortfall(design).has_value()),
                                size.resources.area_mm2(),
                                static_cast<double>(size.resources.luts),
                                static_cast<double>(size.shortfalls.size())};
    std::vector<platforms::Simulation> runs{simulate_inference(design, job, full_run)};
    if (!training_shortfall(design, bench_.train.labels.size())) {
      runs.push_back(simulate_training(design, {&bench_.train, bench_.trained.epochs, {}}));
    }
    for (const platforms::Simulation& run : runs) {
      for (const platforms::PhaseResult& phase : run.phases) {
        figures.push_back(price(design, phase).total_j());
      }
    }
    return {runs, figures};
  }

  std::string text_;
  Bench bench_;
  Results unchanged_;
};

TEST_CASE("every numeric key of every preset moves a result" * doctest::test_suite("slow")) {
  for (const std::string preset : {"fdx22", "kc705"}) {
    std::map<std::string, bool> moves;
    for (const Scenario& scenario : {Scenario(preset, "encoder: sparse, bits: 16", "secded"),
                                     Scenario(preset, "encoder: id-level, bits: 8", "bit-mask"),
                                     Scenario(preset, "encoder: locality, bits: 1", "none"),
                                     Scenario(preset, "encoder: banded, bits: 3", "none")}) {
      for (const study::Constant& constant : scenario.study().constants()) {
        char* end = nullptr;
        const double value = std::strtod(constant.value.c_str(), &end);
        if (end != constant.value.c_str() && *end == '\0') {
          moves[constant.key] = moves[constant.key] || scenario.is_moved_by(constant.key, value);
        }
      }
    }
    CHECK(moves.size() > 70);
    for (const auto& entry : moves) {
      CHECK_MESSAGE(entry.second, entry.first, " of ", preset, " moves nothing");
    }
  }
}

TEST_CASE("one more cycle in any module shows in that module's time") {
  const Bench original(small_model(8));
  const auto busy_ps = [](const Bench& bench, std::string_view module) {
    return activity(bench.learn().phases.back(), module).busy_ps +
           activity(bench.infer().phases.back(), module).busy_ps;
  };
  Bench slower = original;
  models::HardwareConfig& hardware = slower.hardware();
  const std::map<std::string_view, std::uint64_t*> delays{
      {"encoder", &hardware.encoder.pipeline_cycles},
      {"memory", &hardware.memory.latency_cycles},
      {"guard", &hardware.guard.latency_cycles},
      {"search", &hardware.search.pipeline_cycles},
      {"trainer", &hardware.trainer.pipeline_cycles},
      {"registers", &hardware.controller.access_cycles},
      {"controller", &hardware.controller.start_cycles}};
  for (const auto& delay : delays) {
    INFO(delay.first);
    ++*delay.second;
    CHECK(cycles_in(busy_ps(slower, delay.first)) > cycles_in(busy_ps(original, delay.first)));
    --*delay.second;
  }
}

}  // namespace
}  // namespace hdsim::tests
