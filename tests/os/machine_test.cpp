#include "os/machine.hpp"

#include <cmath>

#include <doctest/doctest.h>

#include "tests/support/scratch_folder.hpp"

namespace hdsim {

TEST_CASE("the memory limit is the least of a control group and those above it") {
  const tests::ScratchFolder mount;
  const auto limit_of = [&](const char* membership) {
    return control_group_limits(mount.write("membership", membership), mount.path()).memory_bytes;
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

TEST_CASE("a control group's quota of time limits the cores") {
  const tests::ScratchFolder mount;
  const auto cores_of = [&](const char* membership) {
    return control_group_limits(mount.write("membership", membership), mount.path()).cores;
  };
  mount.write("job/cpu.max", "250000 100000\n");
  mount.write("job/step/cpu.max", "max 100000\n");
  mount.write("cpu,cpuacct/cpu.cfs_quota_us", "-1\n");
  mount.write("cpu,cpuacct/cpu.cfs_period_us", "100000\n");
  mount.write("cpu,cpuacct/job/cpu.cfs_quota_us", "50000\n");
  mount.write("cpu,cpuacct/job/cpu.cfs_period_us", "100000\n");
  CHECK(cores_of("0::/job/step\n") == 3);
  CHECK(cores_of("5:cpu,cpuacct:/job\n") == 1);
  CHECK(std::isinf(cores_of("5:cpu,cpuacct:/\n0::/other\n")));
}

}  // namespace hdsim
