#include <string>
#include <vector>

#include <doctest/doctest.h>

#include "core/random.hpp"
#include "tests/study/config/loading.hpp"

namespace hdsim::tests {

using Texts = std::vector<std::string>;

TEST_CASE("a sweep is the cross product, with the last key changing fastest") {
  const study::Study study =
      isolet("sweep: {model: {bits: [1,8]}, memory.protection: [None, word_mask], seed: 7}");
  CHECK(study.swept_keys() == Texts{"model.bits", "memory.protection", "seed"});
  CHECK(swept_rows(study) == Texts{"1,none,7", "1,word-mask,7", "8,none,7", "8,word-mask,7"});
  CHECK(study.point(2).model.quantizer.bits == 8);
  CHECK(study.point(2).seed == 7);
}

TEST_CASE("ranges run either way, by steps or factors, and mix with values") {
  const auto values = [](const std::string& axis) {
    return swept_rows(isolet("sweep:\n  " + axis));
  };
  CHECK(values("model.bits: {from: 3, to: 1}") == Texts{"3", "2", "1"});
  CHECK(values("model.bits: {from: 1, to: 20, factor: 2}") == Texts{"1", "2", "4", "8", "16"});
  CHECK(values("memory.ber: {from: 1e-3, to: 1e-5, factor: 10}") ==
        Texts{"0.001", "0.0001", "1e-05"});
  CHECK(values("model.margin: {from: 0.3, to: 0, step: -0.1}") == Texts{"0.3", "0.2", "0.1", "0"});
  CHECK(values("memory.voltage: [nominal, {from: 400mV, to: 0.45, step: 20 mV}]") ==
        Texts{"nominal", "0.4", "0.42", "0.44"});
  CHECK_THROWS_AS(values("memory.voltage: {from: 0.4, to: 0.5, step: 0}"), InputError);
  CHECK_THROWS_AS(values("memory.voltage: {from: 0.4, to: 0.5}"), InputError);
  CHECK_THROWS_AS(values("memory.voltage: []"), InputError);
}

TEST_CASE("a range of volts gives exactly the values that whole millivolts do") {
  RandomStream random(1, "ranges");
  for (int round = 0; round < 20; ++round) {
    const std::uint64_t low = 300 + random.below(300);
    const std::uint64_t step = 1 + random.below(20);
    const std::uint64_t steps = 1 + random.below(25);
    const study::Study study =
        isolet("sweep: {memory.voltage: {from: " + std::to_string(low + step * steps) +
               "e-3, to: " + std::to_string(low) + "e-3, step: " + std::to_string(step) + "e-3}}");
    REQUIRE(study.size() == steps + 1);
    for (std::size_t index = 0; index <= steps; ++index) {
      CHECK(study.point(steps - index).voltage_v() ==
            static_cast<double>(low + step * index) / 1000);
    }
  }
}

TEST_CASE("points that differ only in keys with no effect are not repeated") {
  const study::Study study =
      isolet("sweep: {model.encoder: [dense, banded], model.window: [4, 8]}");
  CHECK(swept_rows(study) == Texts{"dense,", "banded,4", "banded,8"});
  CHECK(study.warnings().empty());
}

TEST_CASE("cases keep keys together, and cross with the other axes") {
  const study::Study study = isolet(R"(
model: {bits: 4}
sweep:
  cases:
    - {model.encoder: locality, model.window: [8, 16]}
    - {model: {encoder: id-level, bits: 32}}
  memory.faults: [transient, [transient, permanent]])");
  CHECK(swept_rows(study) == Texts{"locality,8,4,transient", "locality,8,4,permanent+transient",
                                   "locality,16,4,transient", "locality,16,4,permanent+transient",
                                   "id-level,,32,transient", "id-level,,32,permanent+transient"});
  CHECK(study.warnings().empty());
  CHECK_THROWS_AS(isolet("sweep: {cases: [{seed: 1}], seed: [2]}"), InputError);
}

TEST_CASE("a case can take its data from another source") {
  const study::Study study = isolet("sweep: {cases: [{}, {dataset.synthetic.features: 20}]}");
  CHECK(study.point(0).dataset.name == "isolet");
  CHECK(study.point(1).dataset.name.empty());
  CHECK(result_fingerprints(parse(study.resolved_yaml())) == result_fingerprints(study));
}

TEST_CASE("--set gives a value, or replaces an axis") {
  const std::string sweep = "sweep: {model.bits: [1, 2], seed: [5, 6]}";
  CHECK(isolet(sweep, {"model.dimensions = 1_000"}).point(3).model.encoder.dimensions == 1000);
  CHECK(swept_rows(isolet(sweep, {"model.bits=4"})) == Texts{"4,5", "4,6"});
  CHECK(swept_rows(isolet(sweep, {"seed=[9]"})) == Texts{"1,9", "2,9"});
  CHECK(swept_rows(isolet(sweep, {"sweep.model.bits={from: 7, to: 8}", "seed=1"})) ==
        Texts{"7,1", "8,1"});
  CHECK(isolet(sweep, {"sweep.trials=[1,2,3]"}).size() == 12);
  CHECK(isolet(sweep, {"sweep={}"}).swept_keys().empty());
  CHECK(swept_rows(isolet(sweep, {"sweep.cases=[{seed: 3, trials: 4}]"})) ==
        Texts{"1,3,4", "2,3,4"});
  CHECK(swept_rows(isolet("sweep: {cases: [{seed: 1, trials: 2}, {seed: 3, trials: 2}]}",
                          {"seed=9"})) == Texts{"2,9"});

  const study::Study synthetic = isolet("", {"dataset.synthetic.classes=3"});
  CHECK(synthetic.point(0).dataset.name.empty());
  CHECK(synthetic.warnings().empty());

  CHECK(refusal_of([] {
          return isolet("", {"model.bits=33"});
        }).starts_with("--set: model.bits must"));
  CHECK(refusal_of([] { return isolet("", {"bits"}); }) == "--set: 'bits' is not KEY=VALUE");
}

TEST_CASE("a key that has no effect, or a voltage off the curve, draws one warning") {
  CHECK(
      isolet("model: {density: 0.1}").warnings() ==
      Texts{"study.yaml:2: model.density has no effect; it applies only with the sparse encoder"});
  CHECK(isolet("sweep: {memory.ecc_bits: [32, 64]}").warnings().size() == 1);
  CHECK(isolet("seed: 3\nsweep: {seed: [1, 2]}").warnings().size() == 1);
  const Texts low = isolet("sweep: {memory.voltage: [0.4, 0.3, 0.25], seed: [1, 2]}").warnings();
  REQUIRE(low.size() == 1);
  CHECK(low.front().find("curve fdx22 at 0.25, 0.3 V") != std::string::npos);
}

}  // namespace hdsim::tests
