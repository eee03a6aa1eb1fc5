#include "os/machine.hpp"

#include <cmath>

#include <doctest/doctest.h>

#include "tests/support/scratch_folder.hpp"

namespace hdsim {

TEST_CASE("the memory limit is the least of a control group and those above it") {
  const tests::ScratchFolder mount;
  const auto limit_of = [&](const char* membership) {
    return control_group_limit_bytes(mount.write("membership", membership), mount.path());
  };
  mount.write("job/memory.max", "2000\n");
  mount.write("job/step/memory.max", "max\n");
  mount.write("memory/job/memory.limit_in_bytes", "3000\n");
  CHECK(limit_of("0::/job/step\n") == 2000);
  CHECK(limit_of("5:cpu,cpuacct:/job\n4:memory:/job/step\n") == 3000);
  CHECK(std::isinf(limit_of("0::/other\n")));
  mount.write("memory.max", "1000\n");
  CHECK(limit_of("0::/\n") == 1000);
}

}  // namespace hdsim
