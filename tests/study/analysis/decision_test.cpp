#include "study/analysis/decision.hpp"

#include <doctest/doctest.h>

#include "study/simulate/tolerance.hpp"
#include "tests/study/config/loading.hpp"

namespace hdsim::study {
namespace {

/// One trial of 10,000 queries, of which 9,000 are right without faults.
Tally trials_breaking(std::uint64_t broken) {
  Tally trials;
  trials.outcomes.push_back({10'000, 9'000, broken, 0, broken, {}});
  return trials;
}

Judgement breaking(std::uint64_t broken) { return {Goal(), Pool(trials_breaking(broken)), 0.9}; }

/// A design for each list, each dearer than the last, with a condition for each number in it.
Results designs_breaking(const std::vector<std::vector<std::uint64_t>>& designs) {
  Results results{tests::isolet("sweep: {seed: [1, 2, 3, 4]}"), "", {}};
  for (const std::vector<std::uint64_t>& conditions : designs) {
    Candidate& design = results.designs.emplace_back();
    for (const std::uint64_t broken : conditions) {
      design.scenarios.push_back({results.points.size()});
      PointResult& point = results.points.emplace_back();
      point.trials = std::make_shared<TrialsRecord>();
      point.judgement = breaking(broken);
      point.cost.on_chip_j = static_cast<double>(results.designs.size());
    }
  }
  return results;
}

}  // namespace

TEST_CASE("what a model has lost to the best one is taken from what faults may") {
  Goal goal;
  CHECK(Tolerance(goal, {0.926, 0.93}).loss == doctest::Approx(0.006));
  goal.min_accuracy = 0.9;
  CHECK(Tolerance(goal, {0.926, 0.93}).loss == doctest::Approx(0.026));
  goal.max_loss = 0.02;
  CHECK(Tolerance(goal, {0.926, 0.93}).loss == doctest::Approx(0.016));
  CHECK_FALSE(Tolerance(goal, {0.89, 0.93}).admits(Pool(trials_breaking(0))));
}

TEST_CASE("matching the commonest class is not beating it") {
  CHECK(Tolerance(Goal(), {0.9, 0.9, 0.895}).loss == doctest::Approx(0.005));
  CHECK(Tolerance(Goal(), {0.9, 0.9, 0.9}).loss < 0);
}

TEST_CASE("passes over one kind of chip are not counted as chips") {
  Goal goal;
  goal.min_yield = 0.95;
  Tally trials = trials_breaking(50);
  trials.sampling.unit = faultsim::SamplingUnit::Inference;
  CHECK(Tolerance(goal, {0.9, 0.9}).admits(Pool(trials)));
  trials.sampling.unit = faultsim::SamplingUnit::Chip;
  CHECK_FALSE(Tolerance(goal, {0.9, 0.9}).admits(Pool(trials)));
}

TEST_CASE("a design is unsure only where its interval holds the goal") {
  CHECK(breaking(50).standing == Judgement::Standing::Meets);
  CHECK(breaking(95).standing == Judgement::Standing::Unsure);
  CHECK(breaking(105).standing == Judgement::Standing::Unsure);
  CHECK(breaking(200).standing == Judgement::Standing::Misses);
}

TEST_CASE("seeds weigh the same, however many trials each had") {
  Tally many = trials_breaking(100);
  many.outcomes.resize(9, many.outcomes.front());
  const Tally few = trials_breaking(300);
  const Pool both({&many, &few});
  CHECK(both.loss().value == doctest::Approx(0.02));
  CHECK(both.accuracy().value == doctest::Approx(0.88));
}

TEST_CASE("the winner needs its whole interval within the goal, and then again on fresh seeds") {
  Results results = designs_breaking({{95}, {50}, {0}, {0}});
  CHECK(decide(results).chosen == 1);
  CHECK(decide(results).shortlist == std::vector<std::size_t>{1, 2, 3});

  results.points[1].confirmation.emplace().judgement = breaking(120);
  results.points[2].confirmation.emplace().judgement = breaking(1);
  const Decision decision = decide(results);
  CHECK(decision.chosen == 2);
  CHECK(decision.qualifies);
  CHECK(decision.rejected == 1);
  CHECK(decision.shortlist.empty());
}

TEST_CASE("a design must meet the goal under its hardest condition, which is the one named") {
  const Decision decision = decide(designs_breaking({{0, 200}, {10, 40}}));
  CHECK(decision.design == 1);
  CHECK(decision.chosen == 3);
}

TEST_CASE("if nothing qualifies, the nearest is chosen") {
  const Decision decision = decide(designs_breaking({{900}, {200}, {400}}));
  CHECK(decision.chosen == 1);
  CHECK_FALSE(decision.qualifies);
}

}  // namespace hdsim::study
