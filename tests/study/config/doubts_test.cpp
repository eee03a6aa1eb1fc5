#include <string>

#include <doctest/doctest.h>

#include "tests/study/config/loading.hpp"
#include "tests/support/scratch_folder.hpp"

namespace hdsim::tests {

TEST_CASE("a setting that is likely to mislead draws one warning, and its sound form none") {
  const ScratchFolder folder;
  const std::string rising = folder.write("rising.csv", "0.5,1e-6\n0.8,1e-2\n");
  const std::string falling = folder.write("falling.csv", "0.5,1e-2\n0.8,1e-6\n");
  const std::string map =
      "memory: {faults: map, map.file: " +
      folder.write("map.csv", "voltage,bank,row,bit\n0.59,0,0,0\n0.56,0,0,1\n").string();
  struct Case {
    std::string doubtful;
    std::string sound;
    std::string warning;
  };
  for (const Case& example : std::vector<Case>{
           {"goal.max_loss: 1", "goal.max_loss: 1%", "allows 100 points"},
           {"goal.min_yield: 0.9", "goal.min_yield: 0.9\nmemory.faults: permanent", "is alike"},
           {"platform.curve: " + rising, "platform.curve: " + falling, "rises with the voltage"},
           {map + ", voltage: 0.55}", map + ", voltage: 0.56}", "map.csv ends at 0.56 V"},
           {"model: {bits: 1, quantizer: clip}", "model: {quantizer: clip}", "has no effect"}}) {
    CAPTURE(example.doubtful);
    const auto warnings = isolet(example.doubtful + "\nsweep: {seed: [1, 2]}").warnings();
    REQUIRE(warnings.size() == 1);
    CHECK(warnings.front().find(example.warning) != std::string::npos);
    CHECK(isolet(example.sound).warnings().empty());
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
