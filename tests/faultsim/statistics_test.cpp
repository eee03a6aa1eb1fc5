#include "faultsim/statistics.hpp"

#include <algorithm>
#include <functional>

#include <doctest/doctest.h>

#include "faultsim/safe_voltage.hpp"
#include "faultsim/trial_runner.hpp"
#include "tests/faultsim/fixtures.hpp"

namespace hdsim::faultsim::test {
namespace {

using Trials = std::vector<TrialOutcome>;
using DrawTrial = std::function<TrialOutcome(RandomStream&)>;

const Sampling by_inference{SamplingUnit::Inference, std::nullopt};
const Sampling by_chip{SamplingUnit::Chip, std::nullopt};

/// A trial of 1,559 queries, of which 1,450 are right without faults.
TrialOutcome trial_with(std::uint64_t broken, std::uint64_t mended = 0) {
  return {1559, 1450, broken, mended, broken + mended, {}};
}

std::uint64_t binomial_variate(RandomStream& stream, std::uint64_t count, double rate) {
  std::uint64_t hits = 0;
  for (double place = 0; rate > 0; ++hits) {
    place += 1 + std::floor(std::log(stream.unit()) / std::log1p(-rate));
    if (place > static_cast<double>(count)) {
      break;
    }
  }
  return hits;
}

DrawTrial independent_queries(double breaks, double mends) {
  return [=](RandomStream& stream) {
    const std::uint64_t broken = binomial_variate(stream, 1450, breaks);
    return trial_with(broken, binomial_variate(stream, 109, mends));
  };
}

/// A share of the chips lose 1,000 answers together; the others lose up to `noise`.
DrawTrial some_ruined(double share, std::uint64_t noise) {
  return [=](RandomStream& stream) {
    return trial_with(stream.unit() < share ? 1000 : stream.below(noise + 1));
  };
}

bool covers(const Estimate& estimate, double truth) {
  return estimate.low <= truth && truth <= estimate.high;
}

/// In how many of 1,000 campaigns the interval covers `truth`.
int times_covered(const DrawTrial& draw, std::size_t trials, double truth,
                  const std::function<Estimate(const Trials&)>& estimate) {
  RandomStream stream(1, "coverage");
  int covered = 0;
  for (int repeat = 0; repeat < 1000; ++repeat) {
    Trials outcomes(trials);
    std::generate(outcomes.begin(), outcomes.end(), [&] { return draw(stream); });
    covered += covers(estimate(outcomes), truth) ? 1 : 0;
  }
  return covered;
}

Trials run_until_settled(const DrawTrial& draw, RandomStream& stream, const Sampling& sampling,
                         const StoppingRule& rule) {
  Trials trials;
  for (std::size_t wanted = 0; (wanted = trials_wanted(trials, sampling, rule)) > trials.size();) {
    std::generate_n(std::back_inserter(trials), wanted - trials.size(),
                    [&] { return draw(stream); });
  }
  return trials;
}

TEST_CASE("an outcome pairs each answer with the clean one") {
  TrialOutcome outcome;
  outcome.record(0, 0, 0, true);
  outcome.record(0, 0, 1, true);
  outcome.record(0, 0, 2);
  outcome.record(0, 1, 0);
  outcome.record(0, 1, 2);
  CHECK(outcome == TrialOutcome{5, 3, 2, 1, 4, {}, 2, 1, 3});
  CHECK(outcome.correct() == 2);
  CHECK(outcome.loss() == 0.2);
}

TEST_CASE("no failure in n observations leaves Wilson's z^2 / (n + z^2)") {
  const Trials clean(10, trial_with(0));
  CHECK(paired_loss(clean, by_inference).high * (15'590 + 3.8415) == doctest::Approx(3.8415));
  CHECK(paired_loss(clean, by_chip).high == doctest::Approx(1450.0 / 1559 * 3.8415 / 13.8415));
  CHECK(chip_yield(clean, 0.01, SamplingUnit::Chip).low == doctest::Approx(10 / 13.8415));
  CHECK(paired_loss(clean, {SamplingUnit::Nothing, std::nullopt}).high == 0);
  CHECK(paired_loss(clean, {SamplingUnit::Chip, 1e-6}).high < 1e-6);
  CHECK_THROWS_AS(std::ignore = paired_loss({}, by_chip), std::invalid_argument);
}

TEST_CASE("ten transient trials tell half a point of loss from one point") {
  const Estimate loss = paired_loss(Trials(10, trial_with(20, 12)), by_inference);
  CHECK(loss.value == doctest::Approx(8.0 / 1559));
  CHECK(loss.low > 0.0025);
  CHECK(loss.high < 0.008);
}

TEST_CASE("the intervals cover known answers" * doctest::test_suite("slow")) {
  const auto loss_by = [](const Sampling& sampling) {
    return [sampling](const Trials& trials) { return paired_loss(trials, sampling); };
  };
  for (const double breaks : {1e-5, 2e-4, 3e-4, 2e-3, 0.02}) {
    for (const double mends : {0.0, 0.1}) {
      INFO("breaks ", breaks, ", mends ", mends);
      CHECK(times_covered(independent_queries(breaks, mends), 10,
                          (1450 * breaks - 109 * mends) / 1559, loss_by(by_inference)) >= 930);
    }
  }
  for (const std::size_t chips : {2U, 10U, 300U}) {
    for (const double share : {0.0005, 0.01, 0.1, 0.5, 0.98}) {
      INFO("chips ", chips, ", share ", share);
      CHECK(times_covered(some_ruined(share, 10), chips, (share * 1000 + (1 - share) * 5) / 1559,
                          loss_by(by_chip)) >= 930);
      CHECK(times_covered(some_ruined(share, 10), chips, 1 - share, [](const Trials& trials) {
              return chip_yield(trials, 0.01, SamplingUnit::Chip);
            }) >= 930);
    }
  }
}

TEST_CASE("real trials cover a loss worked out on paper" * doctest::test_suite("slow")) {
  // Class 0 is (+1) and class 1 is (-1), and every query is (+1). Class 1 wins only if both flip.
  Workload workload(2, 1, 1, 1, 30);
  workload.model.words = Matrix<hdc::Word>(2, 1, {1, -1});
  for (std::size_t query = 0; query < 30; ++query) {
    workload.queries.assign(query, std::vector<std::int32_t>{1});
    workload.labels[query] = 0;
  }
  const Baseline baseline = workload.baseline();
  for (const FaultKind kind : {FaultKind::Transient, FaultKind::Permanent}) {
    for (const double ber : {0.05, 0.4}) {
      TrialRunner runner(baseline, faults_at(ber, {kind}), std::vector<ProtectionConfig>(1), 1);
      std::uint64_t trial = 0;
      const DrawTrial draw = [&](RandomStream&) { return runner.run(trial++).front().outcome; };
      CHECK(times_covered(draw, 10, ber * ber, [&](const Trials& trials) {
              return paired_loss(trials, runner.sampling(0));
            }) >= 930);
    }
  }
}

TEST_CASE("automatic trials stop at the width, at a verdict or at the limit") {
  RandomStream stream(1, "stopping");
  StoppingRule rule;
  rule.width = 0.002;
  const Trials narrow = run_until_settled(independent_queries(0.01, 0), stream, by_inference, rule);
  const Estimate loss = paired_loss(narrow, by_inference);
  CHECK(loss.high - loss.low <= 0.002);
  CHECK(loss.high - loss.low > 0.0015);

  rule.max_loss = 0.01;
  CHECK(run_until_settled(independent_queries(0.2, 0), stream, by_inference, rule).size() == 2);
  CHECK(run_until_settled(independent_queries(0.001, 0), stream, by_inference, rule).size() == 2);

  rule.max_trials = 100;
  CHECK(run_until_settled(some_ruined(0, 0), stream, by_chip, rule).size() == 100);
  rule.min_yield = 0.5;
  CHECK(run_until_settled(some_ruined(0, 0), stream, by_chip, rule).size() == 12);
}

TEST_CASE("stopping early keeps the interval honest at the goal" * doctest::test_suite("slow")) {
  RandomStream stream(1, "stopping");
  StoppingRule rule;
  rule.width = 0.002;
  rule.max_loss = 1450 * 0.01 / 1559;
  int covered = 0;
  for (int repeat = 0; repeat < 1000; ++repeat) {
    const Trials trials =
        run_until_settled(independent_queries(0.01, 0), stream, by_inference, rule);
    covered += covers(paired_loss(trials, by_inference), *rule.max_loss) ? 1 : 0;
  }
  CHECK(covered >= 930);
}

TEST_CASE("trials count as chips wherever their queries share something random") {
  FaultConfig clustered = faults_at(0.1);
  clustered.clustering = 1;
  FaultConfig map = mapped({}, {1, 1}, 0.5);
  CHECK(sampling_unit(faults_at(0.1), {}) == SamplingUnit::Inference);
  CHECK(sampling_unit(faults_at(0), {}) == SamplingUnit::Nothing);
  CHECK(sampling_unit(faults_at(0.1, {FaultKind::Permanent}), {}) == SamplingUnit::Chip);
  CHECK(sampling_unit(clustered, {}) == SamplingUnit::Chip);
  CHECK(sampling_unit(map, {}) == SamplingUnit::Nothing);
  CHECK(sampling_unit(map, {.scheme = Protection::BitMask, .coverage = 0.9}) == SamplingUnit::Chip);
  map.map.shuffle_banks = true;
  CHECK(sampling_unit(map, {}) == SamplingUnit::Chip);
}

TEST_CASE("the lowest safe voltage needs every higher one to be safe") {
  const std::vector<LossAtVoltage> sweep{{0.3, {0, 0, 0}},
                                         {0.6, {0.005, 0, 0.012}},
                                         {0.7, {0, 0, 0.001}},
                                         {0.4, {0.3, 0.2, 0.4}},
                                         {0.5, {0.011, 0.008, 0.02}}};
  const SafeVoltage safe = lowest_safe_voltage(sweep, 0.01);
  CHECK(safe.value_v == 0.6);
  CHECK(safe.low_v == 0.5);
  CHECK(safe.high_v == 0.7);
  CHECK_FALSE(lowest_safe_voltage(sweep, 0).high_v);
}

TEST_CASE("each chip has its own lowest safe voltage") {
  const Trials high{trial_with(0), trial_with(0), trial_with(0), trial_with(0), trial_with(0)};
  const Trials middle{trial_with(0), trial_with(20), trial_with(90), trial_with(1)};
  const Trials low{trial_with(0), trial_with(0), trial_with(90), trial_with(500)};
  const ChipVoltages chips =
      chip_voltages(std::vector<ChipsAtVoltage>{{0.4, low}, {0.6, high}, {0.5, middle}}, 0.01);
  CHECK(chips.vmin_v == std::vector<std::optional<double>>{0.4, 0.6, 0.6, 0.5});
  CHECK(chips.worst_chip == 2);
  CHECK(chips.quantile_v(0.5) == 0.5);
  CHECK(chips.quantile_v(1) == 0.6);
  CHECK(chip_yield(low, 0.01, SamplingUnit::Chip).value == 0.5);

  const ChipVoltages some_hopeless = chip_voltages(std::vector<ChipsAtVoltage>{{0.4, low}}, 0.01);
  CHECK(some_hopeless.worst_chip == 3);
  CHECK(some_hopeless.quantile_v(0.5) == 0.4);
  CHECK_FALSE(some_hopeless.quantile_v(0.75));
}

}  // namespace
}  // namespace hdsim::faultsim::test
