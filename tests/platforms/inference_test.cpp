#include <stdexcept>
#include <vector>

#include <doctest/doctest.h>

#include "core/input_error.hpp"
#include "faultsim/protection.hpp"
#include "faultsim/trial_runner.hpp"
#include "tests/platforms/bench.hpp"
#include "tests/support/scratch_folder.hpp"

namespace hdsim::tests {
namespace {

using faultsim::FaultConfig;
using faultsim::FaultKind;
using faultsim::Protection;
using faultsim::ProtectionConfig;

/// Runs trials 3 and 4 through the sockets and directly. Returns how many bits flipped.
std::uint64_t check_engines_agree(Bench& bench, const FaultConfig& faults,
                                  const ProtectionConfig& protection) {
  bench.design.classifier.protection = protection;
  platforms::InferenceJob job = bench.inference_job();
  job.faults = faults;
  job.first_trial = 3;
  job.trials = 2;
  const platforms::Simulation sockets = simulate_inference(bench.design, job, full_run);

  const faultsim::Baseline baseline(bench.trained.quantized, bench.queries, bench.test.labels);
  faultsim::TrialRunner runner(
      baseline, faults, {&protection, 1}, bench.design.classifier.seed,
      {models::Blocks(bench.hardware(), bench.design.classifier).lowered_sites(),
       bench.design.classifier.encoder, &bench.test.features});
  std::uint64_t flips = 0;
  REQUIRE(sockets.trials.size() == 2);
  for (std::size_t trial = 0; trial < 2; ++trial) {
    const faultsim::TrialResult direct = runner.run(3 + trial).front();
    CHECK(sockets.trials[trial].predictions == direct.predictions);
    CHECK(sockets.trials[trial].flips == direct.outcome.flips);
    CHECK(sockets.trials[trial].alarms == direct.alarms);
    flips += direct.outcome.flips.total();
  }
  return flips;
}

FaultConfig at_rate(double ber, std::vector<FaultKind> kinds = {FaultKind::Transient}) {
  FaultConfig faults;
  faults.ber = ber;
  faults.kinds = std::move(kinds);
  faults.bank = {.rows = 32, .row_bits = 16};
  return faults;
}

std::vector<Label> clean_predictions(const Bench& bench) {
  return faultsim::Baseline(bench.trained.quantized, bench.queries, bench.test.labels).predictions;
}

TEST_CASE("every encoder predicts through the sockets as it does directly") {
  for (const auto& kind : names(hdc::EncoderKind{})) {
    for (const unsigned bits : {1U, 5U}) {
      INFO(kind.name, " at ", bits, " bits");
      const Bench bench(small_model(bits, kind.value));
      CHECK(bench.infer().trials.at(0).predictions == clean_predictions(bench));
    }
  }
}

TEST_CASE("both engines agree for every protection, width and rate" * doctest::test_suite("slow")) {
  for (const unsigned bits : {1U, 2U, 5U, 8U, 16U, 32U}) {
    Bench bench(
        small_model(bits, bits == 16 ? hdc::EncoderKind::IdLevel : hdc::EncoderKind::Locality));
    for (const auto& scheme : names(Protection{})) {
      std::uint64_t flips = 0;
      for (const double ber : {1e-7, 1e-5, 1e-3, 0.1}) {
        INFO(scheme.name, " at ", bits, " bits and a rate of ", ber);
        flips += check_engines_agree(bench, at_rate(ber), {.scheme = scheme.value});
      }
      CHECK(flips > 1000);
    }
  }
}

TEST_CASE("both engines agree for every fault model and option of protection") {
  std::vector<FaultConfig> models(6, at_rate(0.03));
  models[0].kinds = {FaultKind::Permanent};
  models[1].kinds = {FaultKind::Permanent, FaultKind::Transient};
  models[2].one_to_zero_share = 0.9;
  models[3].clustering = 4;
  models[4].bit_positions = {0, 2};
  models[5].kinds = {FaultKind::Map};
  models[5].voltage_v = 0.5;
  std::vector<faultsim::MappedFault> cells;
  for (std::uint32_t cell = 0; cell < 200; ++cell) {
    cells.push_back({0.55, cell % 12, cell * 7 % 32, cell * 5 % 16});
  }
  models[5].map.faults = std::make_shared<const std::vector<faultsim::MappedFault>>(cells);

  const std::vector<ProtectionConfig> protections{
      {.scheme = Protection::BitMask, .coverage = 0.6},
      {.scheme = Protection::WordMask, .norms = faultsim::Norms::Stored},
      {.scheme = Protection::Parity, .safe_bits = 2},
      {.scheme = Protection::Secded, .ecc_bits = 64}};
  Bench bench(small_model(5));
  for (std::size_t model = 0; model < models.size(); ++model) {
    for (const ProtectionConfig& protection : protections) {
      INFO("model ", model, " with ", name_of(protection.scheme));
      CHECK(check_engines_agree(bench, models[model], protection) > 0);
    }
  }
}

std::vector<FaultConfig> placed_faults() {
  std::vector<FaultConfig> models(5, at_rate(0.002, {FaultKind::Defect}));
  models[0].defect = {faultsim::DefectShape::Cell, 30, faultsim::DefectEffect::Flip};
  models[1].defect = {faultsim::DefectShape::Row, 2, faultsim::DefectEffect::StuckAtZero};
  models[2].defect = {faultsim::DefectShape::Column, 2, faultsim::DefectEffect::StuckAtOne};
  models[3].kinds = {FaultKind::Upset};
  models[3].upset = {2, 0.01, 2};
  models[4].kinds = {FaultKind::Transient, FaultKind::Permanent};
  models[4].clustering = 2;
  return models;
}

TEST_CASE("both engines agree on defects, upsets and clusters in every site" *
          doctest::test_suite("slow")) {
  using enum faultsim::Site;
  for (const auto& kind : names(hdc::EncoderKind{})) {
    hdc::ModelConfig model =
        small_model(kind.value == hdc::EncoderKind::Banded ? 1 : 5, kind.value);
    model.prune.fraction = 0.3;
    Bench bench(model, {.queries = 12});
    bench.hardware().memory.interleave = 2;
    for (const auto& sites : {std::vector{Classes, Items, Query}, {Items}, {Query}}) {
      bench.design.classifier.sites = sites;
      for (const auto& scheme : std::span(names(Protection{})).first(sites.size() > 1 ? 5 : 1)) {
        std::uint64_t flips = 0;
        for (const FaultConfig& faults : placed_faults()) {
          INFO(kind.name, " with ", scheme.name, " and ", name_of(faults.kinds.front()));
          flips += check_engines_agree(bench, faults, {.scheme = scheme.value});
        }
        CHECK(flips > 100);
      }
    }
  }
}

TEST_CASE("a scrub corrects through SECDED, and otherwise loads each lowered site again") {
  Bench bench(small_model(8));
  bench.design.scrub_s = 1;
  const auto scrub = [&] {
    const platforms::Scrub once = bench.infer().phases.at(0).scrub.value();
    platforms::PhaseResult phase;
    phase.modules = once.modules;
    return phase;
  };
  const std::uint64_t port_bits = bench.hardware().memory.port_bits;
  const platforms::PhaseResult reload = scrub();
  CHECK(count_of(reload, "memory", "write") == 5 * ceil_div(2000, port_bits));
  CHECK(count_of(reload, "memory", "read") == 0);
  CHECK(activity(reload, "ddr").busy_ps > 0);

  bench.design.classifier.protection.scheme = Protection::Secded;
  const platforms::PhaseResult corrected = scrub();
  CHECK(count_of(corrected, "memory", "read") == 5 * ceil_div(3250, port_bits));
  CHECK(count_of(corrected, "memory", "write") == 5 * ceil_div(3250, port_bits));
  CHECK(activity(corrected, "ddr").busy_ps == 0);

  // The 261 signs fit one piece of 40 bytes.
  bench.design.classifier.sites = {faultsim::Site::Items};
  const platforms::PhaseResult items = scrub();
  CHECK(count_of(items, "encoder", "item_write") == ceil_div(320, port_bits));
  CHECK(count_of(items, "memory", "write") == 0);
}

TEST_CASE("time and counts do not depend on the faults") {
  Bench bench(small_model(8));
  bench.design.classifier.protection.scheme = Protection::Secded;
  platforms::InferenceJob job = bench.inference_job();
  job.faults = at_rate(0.05);
  CHECK(simulate_inference(bench.design, job, full_run).phases == bench.infer().phases);
}

TEST_CASE("an imported model takes encoded queries and has no encoder or trainer") {
  Bench bench(small_model(8, hdc::EncoderKind::IdLevel));
  bench.design.classifier.encoder.reset();
  bench.design.classifier.training.reset();
  const platforms::Simulation run = bench.infer();
  CHECK(run.trials.at(0).predictions == clean_predictions(bench));
  CHECK_THROWS_AS((void)activity(run.phases[0], "encoder"), std::out_of_range);
  CHECK_THROWS_AS((void)bench.learn(), std::invalid_argument);
}

TEST_CASE("hardware that cannot be built is refused by name") {
  Bench bench(small_model(8));
  bench.hardware().encoder.gather_ports = 0;
  CHECK_THROWS_WITH((void)bench.infer(), doctest::Contains("encoder.gather_ports is 0"));
  CHECK_THROWS_AS((void)footprint(bench.design), std::invalid_argument);
  bench.design.classifier.encoder.reset();
  CHECK(bench.infer().trials.at(0).predictions == clean_predictions(bench));
}

TEST_CASE("a DDR too small for the queries is filled several times") {
  Bench bench(small_model(16));
  bench.design.platform.ddr.banks = 2;
  bench.design.platform.ddr.rows = 2;
  bench.design.platform.ddr.row_bytes = 256;
  CHECK(check_engines_agree(bench, at_rate(0.02), {}) > 0);
  CHECK(training_shortfall(bench.design, 8) == std::nullopt);
  CHECK(training_shortfall(bench.design, 9) ==
        "needs 1152 bytes of DDR for the training samples and their encodings, the board has 1024");
}

TEST_CASE("streamed features touch no DDR") {
  Bench bench(small_model(8));
  CHECK(bench.infer().phases[0].ddr_bytes == 30 * (40 + 4));
  bench.design.platform.input = platforms::Input::Stream;
  const platforms::Simulation run = bench.infer();
  CHECK(run.phases[0].ddr_bytes == 0);
  CHECK(run.trials.at(0).predictions == clean_predictions(bench));
}

TEST_CASE("queries that arrive at a rate") {
  Bench bench(small_model(8), {.queries = 400});
  bench.design.platform.input = platforms::Input::Stream;
  const platforms::PhaseResult saturated = bench.infer().phases[0];
  const double capacity_hz = 400 / saturated.time_s;
  const auto at_load = [&](double load, platforms::Arrivals arrivals) {
    bench.design.workload = {load * capacity_hz, arrivals};
    const platforms::Simulation run = bench.infer();
    CHECK(run.trials.at(0).predictions == clean_predictions(bench));
    return run.phases[0];
  };

  SUBCASE("find the pipeline empty if they are periodic and slow") {
    const platforms::PhaseResult phase = at_load(0.1, platforms::Arrivals::Periodic);
    CHECK(phase.time_s / saturated.time_s == doctest::Approx(10));
    CHECK(phase.latency->p99_s / saturated.latency->unloaded_s == doctest::Approx(1).epsilon(0.02));
  }
  SUBCASE("wait as in an M/D/1 queue if they are random") {
    // At half load the mean wait is half a service time.
    const platforms::PhaseResult phase = at_load(0.5, platforms::Arrivals::Poisson);
    const double waits = (phase.latency->mean_s - saturated.latency->unloaded_s) * capacity_hz;
    CHECK(waits > 0.35);
    CHECK(waits < 0.7);
    CHECK(phase.latency->p99_s > 1.5 * phase.latency->median_s);
  }
  SUBCASE("pile up if they are too fast") {
    // At twice the capacity, the median query arrives after a quarter of the time and leaves after
    // half.
    const platforms::PhaseResult phase = at_load(2, platforms::Arrivals::Periodic);
    CHECK(phase.time_s / saturated.time_s == doctest::Approx(1).epsilon(0.005));
    CHECK(phase.latency->median_s / phase.time_s == doctest::Approx(0.25).epsilon(0.01));
  }
  SUBCASE("are refused if SystemC cannot count that long") {
    bench.design.workload.rate_hz = 1e-6;
    CHECK_THROWS_AS((void)bench.infer(), InputError);
  }
}

TEST_CASE("a table of delays slows the clock for the lower supply") {
  Bench bench(small_model(8));
  bench.design.platform.input = platforms::Input::Stream;
  bench.design.platform.technology.nominal_v = 0.8;
  bench.design.memory_voltage_v = 0.5;
  const platforms::PhaseResult before = bench.infer().phases[0];
  bench.design.platform.technology.delay = {{0.5, 4}, {0.6, 2}, {0.8, 1}};
  bench.design.platform.logic_voltage_v = 0.6;
  const platforms::PhaseResult after = bench.infer().phases[0];
  CHECK(after.cycles == before.cycles);
  CHECK(after.time_s / before.time_s == doctest::Approx(4));
  CHECK(clock_mhz(bench.design, platforms::Phase::Train) == doctest::Approx(173.0 / 2));
}

TEST_CASE("each phase is traced, and a failure to write reaches the caller") {
  const ScratchFolder folder;
  const Bench bench(small_model(8));
  platforms::RunOptions options;
  options.trace = folder.path() / "point";
  CHECK(bench.infer(options) == bench.infer({}));
  (void)bench.learn(options);
  for (const std::string phase : {"encode", "train", "retrain", "infer"}) {
    CHECK(folder.read("point-" + phase + ".vcd").find("$enddefinitions") != std::string::npos);
    CHECK(folder.read("point-" + phase + ".json").find("\"busy\"") != std::string::npos);
  }
  std::filesystem::create_directory(folder.path() / "blocked-infer.vcd.part");
  options.trace = folder.path() / "blocked";
  CHECK_THROWS_WITH((void)bench.infer(options), doctest::Contains("cannot write"));
}

}  // namespace
}  // namespace hdsim::tests
