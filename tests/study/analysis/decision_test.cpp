#include "study/analysis/decision.hpp"

#include <doctest/doctest.h>

#include "study/simulate/tolerance.hpp"
#include "tests/study/config/loading.hpp"

namespace hdsim::study {
namespace {

/// One trial of 10,000 queries, of which 9,000 are right without faults.
TrialsRecord trials_breaking(std::uint64_t broken) {
  TrialsRecord trials;
  trials.outcomes.push_back({10'000, 9'000, broken, 0, broken, {}});
  return trials;
}

/// Points of one model, each dearer than the last.
Results points_breaking(const std::vector<std::uint64_t>& broken) {
  Results results{tests::isolet("sweep: {seed: [1, 2, 3]}"), "", {}};
  for (const std::uint64_t count : broken) {
    PointResult& point = results.points.emplace_back();
    point.position = results.points.size() - 1;
    point.model = std::make_shared<ModelRecord>(ModelRecord{"", {}, {}, 0, 0.9, {}});
    point.best_accuracy = 0.9;
    point.trials = std::make_shared<TrialsRecord>(trials_breaking(count));
    point.total = point.trials->outcomes.front();
    point.loss = point.trials->loss();
    point.cost.on_chip_j = static_cast<double>(results.points.size());
  }
  return results;
}

}  // namespace

TEST_CASE("what a model has lost to the best one is taken from what faults may") {
  Goal goal;
  CHECK(Tolerance(goal, 0.926, 0.93).loss == doctest::Approx(0.006));
  goal.min_accuracy = 0.9;
  CHECK(Tolerance(goal, 0.926, 0.93).loss == doctest::Approx(0.026));
  goal.max_loss = 0.02;
  CHECK(Tolerance(goal, 0.926, 0.93).loss == doctest::Approx(0.016));
  CHECK_FALSE(Tolerance(goal, 0.89, 0.93).admits(trials_breaking(0)));
}

TEST_CASE("passes over one kind of chip are not counted as chips") {
  Goal goal;
  goal.min_yield = 0.95;
  TrialsRecord trials = trials_breaking(50);
  trials.sampling.unit = faultsim::SamplingUnit::Inference;
  CHECK(Tolerance(goal, 0.9, 0.9).admits(trials));
  trials.sampling.unit = faultsim::SamplingUnit::Chip;
  CHECK_FALSE(Tolerance(goal, 0.9, 0.9).admits(trials));
}

TEST_CASE("the winner needs its whole interval within the goal, and then again on fresh faults") {
  Results results = points_breaking({95, 50, 0});  // 0.95% is within 1%, but not surely.
  CHECK(decide(results).chosen == 1);
  CHECK(decide(results).awaits_confirmation);

  results.points[1].confirmation = trials_breaking(120);
  results.points[2].confirmation = trials_breaking(1);
  const Decision decision = decide(results);
  CHECK(decision.chosen == 2);
  CHECK(decision.qualifies);
  CHECK(decision.rejected == 1);
  CHECK_FALSE(decision.awaits_confirmation);
}

TEST_CASE("if nothing qualifies, the nearest is chosen") {
  const Decision decision = decide(points_breaking({900, 200, 400}));
  CHECK(decision.chosen == 1);
  CHECK_FALSE(decision.qualifies);
}

}  // namespace hdsim::study
