#include <doctest/doctest.h>

#include "core/random.hpp"
#include "faultsim/baseline.hpp"
#include "faultsim/protection.hpp"
#include "tests/platforms/bench.hpp"

namespace hdsim::tests {
namespace {

Bench random_bench(std::uint64_t seed) {
  RandomStream random(seed, "hardware");
  const auto between = [&random](std::uint64_t low, std::uint64_t high) {
    return low + random.below(high - low + 1);
  };
  hdc::ModelConfig model = small_model(seed % 4 == 0 ? 32 : static_cast<unsigned>(between(1, 9)),
                                       names(hdc::EncoderKind{}).at(between(0, 4)).value);
  model.encoder.dimensions = between(1, 300);
  model.training = {.epochs = 2, .batch = between(1, 50)};
  Bench bench(model, {between(1, 300), between(2, 7), 40, 40});

  bench.hardware() = {
      .clock_mhz = static_cast<double>(between(30, 900)),
      .encoder = {{}, between(1, 900), between(1, 9000), between(1, 90), between(0, 2)},
      .memory = {between(1, 9), between(1, 2), between(1, 99),
                 names(models::Packing{}).at(between(0, 1)).value, between(0, 2)},
      .guard = {between(0, 2), between(0, 2)},
      .search = {between(1, 400), {}, {}, between(0, 2)},
      .trainer = {between(1, 400), between(0, 2)},
      .stream = {between(1, 600), between(1, 4)},
      .controller = {between(0, 1), between(0, 1)},
      .dma = {between(4, 300), between(1, 6), seed % 5 == 0},
      .bus = {8 * between(1, 64), between(0, 2)}};
  bench.design.classifier.protection.scheme = names(faultsim::Protection{}).at(between(0, 4)).value;
  bench.design.platform.input = names(platforms::Input{}).at(between(0, 1)).value;
  if (seed % 3 == 0) {
    bench.design.workload = {1e4 * static_cast<double>(between(1, 500)),
                             platforms::Arrivals::Poisson};
  }
  return bench;
}

void check_accounts(const platforms::Simulation& run) {
  for (const platforms::PhaseResult& phase : run.phases) {
    for (const ModuleActivity& module : phase.modules) {
      INFO(name_of(phase.phase), " ", module.module);
      const std::uint64_t booked_ps = module.busy_ps + module.starved_ps + module.blocked_ps;
      CHECK(static_cast<double>(booked_ps) <= phase.time_s * 1e12 + 1);
    }
  }
}

TEST_CASE("any hardware learns and predicts the same, at any quantum, and books no time twice") {
  platforms::RunOptions lockstep = full_run;
  lockstep.quantum_s = 0;
  for (std::uint64_t seed = 0; seed < 24; ++seed) {
    INFO("seed ", seed);
    const Bench bench = random_bench(seed);
    const platforms::Simulation learned = bench.learn();
    CHECK(learned.model == bench.trained.quantized);
    CHECK(learned == bench.learn(lockstep));
    check_accounts(learned);

    const platforms::Simulation inferred = bench.infer();
    CHECK(
        inferred.trials.at(0).predictions ==
        faultsim::Baseline(bench.trained.quantized, bench.queries, bench.test.labels).predictions);
    CHECK(inferred == bench.infer(lockstep));
    check_accounts(inferred);
  }
}

}  // namespace
}  // namespace hdsim::tests
