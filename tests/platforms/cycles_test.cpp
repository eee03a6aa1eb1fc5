// Cycle counts worked out on paper for `small_hardware`, with 40 features, 250 dimensions and 5
// classes. docs/modules has the formulas.

#include <set>

#include <doctest/doctest.h>

#include "tests/platforms/bench.hpp"

namespace hdsim::tests {
namespace {

using hdc::EncoderKind;
using platforms::PhaseResult;

// A cycle a beat, and one for the FIFO's RAM.
constexpr int sample_load = 5 + 1;
constexpr int query_load = 4 + 1;

Bench streamed(const hdc::ModelConfig& model, const Shape& shape = {}) {
  Bench bench(model, shape);
  bench.design.platform.input = platforms::Input::Stream;
  return bench;
}

std::uint64_t busy_cycles(const PhaseResult& phase, std::string_view module) {
  return cycles_in(activity(phase, module).busy_ps);
}

TEST_CASE("the encoders' cycles and work") {
  struct Case {
    EncoderKind kind;
    std::uint64_t cycles;
    std::string_view action;
    std::uint64_t count;
  };
  const std::array<Case, 5> cases{{
      // 3 units take 4 groups to fill the window, and 84 for the dimensions. Each takes a
      // difference, and adds the sum before it.
      {EncoderKind::Locality, 88, "add", std::uint64_t{88} * 6},
      {EncoderKind::Banded, 500, "add", 3000},  // One unit, with 2 chunks of 6 terms.
      {EncoderKind::Dense, 1429, "add", 10000},
      {EncoderKind::Sparse, 334, "feature_gather", 1000},  // 4 x 250 reads on 3 ports
      // 3 groups of 84 take 40 features each, and leave in 10 pieces of 9 elements.
      {EncoderKind::IdLevel, 147, "level_read", 313},
  }};
  for (const Case& expected : cases) {
    INFO(name_of(expected.kind));
    const PhaseResult phase = streamed(small_model(8, expected.kind)).infer().phases[0];
    CHECK(busy_cycles(phase, "encoder") == 30 * (sample_load + expected.cycles + 4));
    CHECK(count_of(phase, "encoder", expected.action) == 30 * expected.count);
  }
}

TEST_CASE("an engine built for wide queries multiplies binary ones, and predicts the same") {
  Bench bench = streamed(small_model(8));
  const platforms::Simulation adding = bench.infer();
  bench.hardware().search.query_bits = 16;
  const platforms::Simulation multiplying = bench.infer();
  CHECK(count_of(adding.phases[0], "search", "multiply") == 0);
  CHECK(count_of(multiplying.phases[0], "search", "multiply") == 30 * 5 * 250);
  CHECK(multiplying.trials == adding.trials);
}

TEST_CASE("a narrow integer model takes fewer rows, and must hold the sum of the samples") {
  Bench bench = streamed(small_model(1));
  bench.hardware().trainer.word_bits = 16;
  // 250 words of 16 bits take 125 rows of 32.
  CHECK(count_of(bench.learn().phases.at(1), "trainer", "model_write") == 150 * 125);
  bench.hardware().trainer.word_bits = 8;
  CHECK(training_shortfall(bench.design, 127) == std::nullopt);
  CHECK(training_shortfall(bench.design, 128) ==
        "needs 9 bits for a sum of 128 samples, the trainer has 8");
}

TEST_CASE("the search's and the memory's cycles") {
  Bench bench = streamed(small_model(5));
  // A class has 1250 bits: 40 rows of 32 bits, or 14 cycles of 3 banks.
  std::uint64_t rows = 40;
  std::uint64_t port_cycles = 14;
  std::uint64_t lane_cycles = 14;  // The ports give 19.2 words a cycle, so auto is 19 lanes.
  std::uint64_t guard_cycles = 1;
  SUBCASE("with auto lanes") {}
  SUBCASE("with few lanes") {
    bench.hardware().search.lanes = 11;
    lane_cycles = 23;
  }
  SUBCASE("with more lanes than the memory feeds") {
    bench.hardware().search.cosine_lanes = 100;
    bench.hardware().search.hamming_lanes = 1;
    lane_cycles = 3;
  }
  SUBCASE("with two ports") {
    bench.hardware().memory.ports = 2;
    port_cycles = 7;
    lane_cycles = 7;  // 38 lanes
  }
  SUBCASE("with aligned words, six to a row") {
    bench.hardware().memory.packing = models::Packing::Aligned;
    rows = 42;
    lane_cycles = 14;  // 18 lanes
  }
  SUBCASE("with five check bits a word") {
    bench.design.classifier.protection.scheme = faultsim::Protection::Secded;
    rows = 79;
    port_cycles = 27;
    lane_cycles = 28;  // 9 lanes
    guard_cycles = 3;
  }

  const PhaseResult phase = bench.infer().phases[0];
  CHECK(count_of(phase, "memory", "read") == rows * 5 * 30);
  CHECK(busy_cycles(phase, "memory") == 30 * (2 + 5 * port_cycles));
  CHECK(busy_cycles(phase, "guard") == guard_cycles * 5 * 30);
  CHECK(busy_cycles(phase, "search") == 30 * (query_load + 2 + 5 * lane_cycles + guard_cycles + 5));
  CHECK(count_of(phase, "search", "square") == 30 * 5 * 250);
  CHECK(count_of(phase, "search", "multiply") == 0);
}

TEST_CASE("each engine counts its own arithmetic") {
  const PhaseResult hamming = streamed(small_model(1)).infer().phases[0];
  CHECK(busy_cycles(hamming, "search") == 30 * (query_load + 2 + 5 * 3 + 1 + 5));  // 96 lanes
  CHECK(count_of(hamming, "search", "popcount") == 30 * 5 * 250);
  CHECK(count_of(hamming, "search", "add") == 30 * 5 * 3 * 3);  // Over 4 counters of ones.

  Bench integer = streamed(small_model(8, EncoderKind::IdLevel));
  integer.design.classifier.protection = {.safe_bits = 1, .norms = faultsim::Norms::Stored};
  const PhaseResult cosine = integer.infer().phases[0];
  CHECK(count_of(cosine, "search", "multiply") == 30 * 5 * 250);
  CHECK(count_of(cosine, "search", "square") == 0);
  CHECK(count_of(cosine, "memory", "safe_read") == 30 * 5 * 63 / 8);
}

TEST_CASE("one query from end to end") {
  Bench bench = streamed(small_model(8), {.queries = 1});
  bench.hardware().search.lanes = 11;
  const PhaseResult phase = bench.infer().phases[0];

  constexpr int command = 11 * 2 + 4;  // Eleven registers, then the start.
  // The request, 5 beats out of the buffer, 5 over the bus, and the reader's cycle.
  constexpr int fetch = (1 + 1 + 2) + 5 + (5 + 2) + 1;
  // A free stage copies a record as it comes, and so has it 2 cycles after its last beat.
  constexpr int encode = 5 + 2 + 88 + 4;
  constexpr int search = 2 + 2 + 5 * 23 + 1 + 5;
  constexpr int store = 1 + (1 + 1 + 2) + 1 + (1 + 2);
  constexpr int acknowledge = 2 * 2;
  CHECK(phase.cycles == command + fetch + encode + search + store + acknowledge);
  CHECK(phase.latency->unloaded_s * 173e6 == doctest::Approx(fetch + encode + search));
  CHECK(busy_cycles(phase, "registers") == 13 * 2);
  CHECK(busy_cycles(phase, "controller") == 4);
}

/// The cycles that one more query adds, once the pipeline is full.
double cycles_a_query(Bench bench, double quantum_s, std::string_view bottleneck) {
  const auto run = [&](std::size_t queries) {
    const Matrix<Feature> features(queries, bench.test.features.columns());
    platforms::InferenceJob job = bench.inference_job();
    job.features = &features;
    platforms::RunOptions options = full_run;
    options.quantum_s = quantum_s;
    return simulate_inference(bench.design, job, options).phases[0];
  };
  const PhaseResult longer = run(64 + 320);
  CHECK(longer.bottleneck == bottleneck);
  return static_cast<double>(longer.cycles - run(64).cycles) / 320;
}

TEST_CASE("the pipeline runs at the pace of its slowest module") {
  for (const double quantum_s : {0.0, 10e-9, 1e-3}) {
    INFO(quantum_s);
    CHECK(cycles_a_query(streamed(small_model(1)), quantum_s, "encoder") == sample_load + 88 + 4);

    // The writer takes a cycle for each burst of 32 predictions.
    Bench wide = streamed(small_model(8));
    wide.hardware().search.lanes = 11;
    CHECK(cycles_a_query(wide, quantum_s, "search") == query_load + 2 + 5 * 23 + 1 + 5 + 1.0 / 32);
    wide.hardware().search.lanes = 64;
    CHECK(cycles_a_query(wide, quantum_s, "memory") == query_load + 2 + 5 * 21 + 1 + 5 + 1.0 / 32);
  }
}

TEST_CASE("a slow DDR sets the pace") {
  Bench bench(small_model(1), {.features = 2048, .samples = 10});
  bench.hardware().encoder.lanes = 1024;
  bench.hardware().stream.width_bits = 1024;
  bench.hardware().bus.width_bits = 1024;
  bench.hardware().dma = {.burst_bytes = 8192, .outstanding = 8};
  models::DdrConfig& ddr = bench.design.platform.ddr;
  ddr.clock_mhz = 100;
  ddr.timing.refi = 1'000'000;
  // A sample is 32 bursts of 4 DDR cycles, and 16 predictions are one more. Other banks' rows open
  // meanwhile.
  for (const double quantum_s : {0.0, 10e-9, 1e-3}) {
    CHECK(cycles_a_query(bench, quantum_s, "ddr") ==
          doctest::Approx((32 + 1.0 / 16) * 4 * 173 / 100).epsilon(0.001));
  }
}

TEST_CASE("the trainer's cycles") {
  Bench bench = streamed(small_model(8));
  const auto phases = bench.learn().phases;
  constexpr std::uint64_t sweep = 28;             // 250 words on 9 lanes
  constexpr std::uint64_t store = 1 + 2 + sweep;  // Guard and memory; the ports need only 21.
  CHECK(busy_cycles(phases[1], "trainer") == 150 * (3 + sweep) + 5 * (sweep + store));
  // Bundling hides behind the encoder, but for the last sample and the quantization.
  CHECK(phases[1].bottleneck == "encoder");
  constexpr int registers = (11 + 2) * 2;
  CHECK(phases[1].cycles - phases[0].cycles ==
        2 + (3 + sweep) + (registers + 4 + 5 * (sweep + store)));

  std::uint64_t retraining = 5 * store;
  for (const hdc::EpochLog& epoch : bench.trained.epochs) {
    // A class is stored once for each batch that changed it.
    std::set<std::pair<std::size_t, Label>> stored;
    for (const hdc::Correction& correction : epoch.corrections) {
      const std::size_t batch = correction.position / small_model(8).training.batch;
      stored.insert({{batch, correction.added}, {batch, correction.subtracted}});
    }
    // Each sample comes twice: to be learned from, and to score the epoch.
    retraining +=
        2 * epoch.samples * 3 + epoch.corrections.size() * 2 * sweep + stored.size() * store;
  }
  CHECK(busy_cycles(phases[2], "trainer") == retraining);
}

TEST_CASE("at 32 bits the trainer works in the associative memory") {
  const auto phases = streamed(small_model(32)).learn().phases;
  // A class is 250 rows, or 84 cycles, each way.
  CHECK(busy_cycles(phases[1], "trainer") == 150 * (3 + 2 + 2 * 84));
  CHECK(count_of(phases[1], "memory", "write") == 150 * 250);
  CHECK(count_of(phases[1], "trainer", "model_read") == 0);
}

}  // namespace
}  // namespace hdsim::tests
