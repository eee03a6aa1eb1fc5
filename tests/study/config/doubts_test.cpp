#include <optional>
#include <string>
#include <vector>

#include <doctest/doctest.h>

#include "tests/study/config/loading.hpp"
#include "tests/support/scratch_folder.hpp"

namespace hdsim::tests {

TEST_CASE("a setting that would mislead is refused, and its sound form draws no warning") {
  const ScratchFolder folder;
  const std::string rising = folder.write("rising.csv", "0.5,1e-6\n0.8,1e-2\n");
  const std::string falling = folder.write("falling.csv", "0.5,1e-2\n0.8,1e-6\n");
  struct Case {
    std::string misleading;
    std::string sound;
    std::string cause;
  };
  for (const Case& example : std::vector<Case>{
           {"goal.max_loss: 1", "goal.max_loss: 1%", "write 1%"},
           {"goal.max_loss: 0.5", "goal.max_loss: 50%", "write 0.5%"},
           {"goal.max_loss: 2", "goal.max_loss: 0.49", "write 2%"},
           {"sweep: {goal.max_loss: {from: 1, to: 2, step: 1}}",
            "sweep: {goal.max_loss: {from: 40%, to: 60%, step: 10%}}", "write 1%"},
           {"sweep: {goal.max_loss: [0.01, 1]}", "sweep: {goal.max_loss: [1%, 100%]}", "write 1%"},
           {"goal.min_yield: 0.9\nmemory.faults: transient", "goal.min_yield: 0.9", "all alike"},
           {"goal.min_yield: 1", "goal.min_yield: 99.9%", "no number of chips"},
           {"platform: {clock_mhz: max, max_clock: none}", "platform.clock_mhz: max", "max_clock"},
           {"platform.curve: " + rising, "platform.curve: " + falling, "rises with the voltage"}}) {
    CAPTURE(example.misleading);
    const std::string message = refusal_of([&] { return isolet(example.misleading); });
    CHECK_MESSAGE(message.find(example.cause) != std::string::npos, message);
    const study::Study sound = isolet(example.sound);
    CHECK(sound.warnings().empty());
    CHECK(result_fingerprints(parse(sound.resolved_yaml())) == result_fingerprints(sound));
  }
}

TEST_CASE("a key that takes no effect draws one warning") {
  const auto warnings =
      isolet("model: {bits: 1, quantizer: clip}\nsweep: {seed: [1, 2]}").warnings();
  REQUIRE(warnings.size() == 1);
  CHECK(warnings.front().find("has no effect") != std::string::npos);
}

TEST_CASE("keys that are left out follow from the others, also in a resolved study") {
  using enum faultsim::FaultKind;
  using Kinds = std::vector<faultsim::FaultKind>;
  const ScratchFolder folder;
  const std::string map =
      "memory.map.file: " + folder.write("map.csv", "voltage,bank,row,bit\n0.5,0,0,0\n").string();
  struct Case {
    std::string study;
    std::vector<std::string> overrides;
    Kinds kinds;
    std::optional<std::size_t> trials;
  };
  for (const Case& example : std::vector<Case>{
           {"", {}, {Transient}, 10},
           {"", {"memory.faults=permanent"}, {Permanent}, std::nullopt},
           {"trials: 10", {"memory.faults=permanent"}, {Permanent}, 10},
           {"", {"goal.min_yield=0.99"}, {Permanent}, std::nullopt},
           {"memory.clustering: 1", {}, {Transient}, std::nullopt},
           {map, {}, {Map}, 10},
           {map, {"memory.map.shuffle_banks=true"}, {Map}, std::nullopt},
           {map + "\nmemory.ber: 1e-3", {}, {Map, Transient}, 10},
           {map + "\nmemory.faults: permanent", {}, {Map, Permanent}, std::nullopt},
           {map + "\nmemory.faults: map", {"memory.faults=transient"}, {Transient}, 10},
           {map + "\nsweep: {memory.faults: [transient, map]}", {}, {Transient}, 10}}) {
    CAPTURE(example.study);
    const study::Study plain = isolet(example.study);
    for (const study::Study& study :
         {isolet(example.study, example.overrides), plain.only(0, example.overrides),
          parse(plain.resolved_yaml(), example.overrides)}) {
      CHECK(study.point(0).memory.faults.kinds == example.kinds);
      CHECK(study.point(0).trials.count == example.trials);
    }
  }
}

TEST_CASE("the defaults that a resolved study spells out draw no warning") {
  const std::string resolved = isolet("").resolved_yaml();
  CHECK(parse(resolved, {"memory.faults=permanent"}).warnings().empty());
  CHECK(
      parse(resolved, {"memory.faults=permanent", "memory.transient_scale=1"}).warnings().size() ==
      1);
}

}  // namespace hdsim::tests
