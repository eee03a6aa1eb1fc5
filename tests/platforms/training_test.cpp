#include <doctest/doctest.h>

#include "tests/platforms/bench.hpp"

namespace hdsim::tests {
namespace {

void check_same_model(const Bench& bench) {
  const platforms::Simulation run = bench.learn();
  REQUIRE(run.model.has_value());
  CHECK(*run.model == bench.trained.quantized);
  REQUIRE(run.phases.size() == 3);
  CHECK(run.phases[2].samples == bench.trained.epochs.size() * bench.train.labels.size());
  CHECK(!bench.trained.epochs.front().corrections.empty());
}

TEST_CASE("the model trained through the sockets equals the direct one") {
  SUBCASE("with every encoder") {
    for (const auto& kind : names(hdc::EncoderKind{})) {
      INFO(kind.name);
      check_same_model(Bench(small_model(2, kind.value)));
    }
  }
  SUBCASE("with every quantizer") {
    for (const auto& quantizer : names(hdc::QuantizerKind{})) {
      for (const unsigned bits : {1U, 5U, 32U}) {
        INFO(quantizer.name, " at ", bits, " bits");
        hdc::ModelConfig model = small_model(bits);
        model.quantizer.kind = quantizer.value;
        check_same_model(Bench(model));
      }
    }
  }
  SUBCASE("pruned, with a margin, until the stop rule") {
    hdc::ModelConfig model = small_model(8);
    model.prune.fraction = 0.3;
    model.training = {.epochs = 60, .batch = 7, .margin = 0.01};
    const Bench bench(model, {.samples = 60});
    CHECK(bench.trained.epochs.size() < 60);
    check_same_model(bench);
  }
  SUBCASE("whatever the hardware") {
    Bench bench(small_model(3));
    bench.hardware().stream.fifo_depth = 40;
    bench.hardware().trainer.lanes = 1;
    bench.design.platform.input = platforms::Input::Stream;
    bench.design.classifier.protection = {.scheme = faultsim::Protection::Secded,
                                          .norms = faultsim::Norms::Stored};
    check_same_model(bench);
  }
}

TEST_CASE("without epochs, training only bundles") {
  hdc::ModelConfig model = small_model(4);
  model.training.epochs = 0;
  const Bench bench(model);
  const platforms::Simulation run = bench.learn();
  CHECK(run.phases.size() == 2);
  CHECK(run.model == bench.trained.quantized);
  CHECK(bench.learn({}).phases == run.phases);
}

TEST_CASE("training writes each encoding to DDR once, and each epoch reads it twice") {
  const Bench bench(small_model(8));
  const auto phases = bench.learn().phases;
  // 40 bytes of features and 32 of encoding; the trailer adds 4 to each.
  CHECK(phases[0].ddr_bytes == 150 * 40);
  CHECK(phases[1].ddr_bytes == 150 * (44 + 36));
  CHECK(phases[2].ddr_bytes == phases[2].samples * 2 * 36);
  CHECK(activity(phases[2], "encoder").busy_ps == 0);
}

TEST_CASE("online learning predicts as it does directly, and its replay takes as long") {
  for (const unsigned bits : {2U, 32U}) {
    const hdc::ModelConfig model = small_model(bits);
    Bench bench(model, {.queries = 200});
    bench.design.platform.input = platforms::Input::Stream;
    const hdc::OnlineResult direct = hdc::learn_online(
        bench.trained, bench.queries, bench.test.labels, model.quantizer, {.batch = 10});
    const platforms::TrainingJob job{
        &bench.train, bench.trained.epochs, {{&bench.test, 10, &direct.model.epochs.back()}}};
    const platforms::Simulation full = simulate_training(bench.design, job, full_run);
    CHECK(full.trials.at(0).predictions == direct.predictions);
    CHECK(full.phases.back().phase == platforms::Phase::Online);
    CHECK(simulate_training(bench.design, job).phases.back().cycles == full.phases.back().cycles);
  }
}

TEST_CASE("no result depends on the quantum") {
  const Bench bench(small_model(4));
  platforms::RunOptions options = full_run;
  const platforms::Simulation learned = bench.learn(options);
  const platforms::Simulation inferred = bench.infer(options);
  for (const double quantum_s : {0.0, 7e-9, 333e-9, 1.0}) {
    INFO(quantum_s);
    options.quantum_s = quantum_s;
    CHECK(bench.learn(options) == learned);
    CHECK(bench.infer(options) == inferred);
  }
}

}  // namespace
}  // namespace hdsim::tests
