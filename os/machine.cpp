#include "os/machine.hpp"

#include <algorithm>
#include <fstream>
#include <limits>
#include <string>

#include <sched.h>
#include <sys/resource.h>
#include <unistd.h>

#include "os/file_descriptor.hpp"

namespace hdsim {

std::size_t usable_cores() {
  cpu_set_t cores;
  checked(sched_getaffinity(0, sizeof cores, &cores), "count the cores");
  return static_cast<std::size_t>(CPU_COUNT(&cores));
}

double memory_limit_bytes() {
  double limit =
      static_cast<double>(sysconf(_SC_PHYS_PAGES)) * static_cast<double>(sysconf(_SC_PAGESIZE));
  for (const auto resource : {RLIMIT_AS, RLIMIT_DATA}) {
    if (rlimit cap{}; getrlimit(resource, &cap) == 0) {
      limit = std::min(limit, static_cast<double>(cap.rlim_cur));
    }
  }
  return std::min(limit, control_group_limit_bytes("/proc/self/cgroup", "/sys/fs/cgroup"));
}

double control_group_limit_bytes(const std::filesystem::path& membership,
                                 const std::filesystem::path& mount) {
  double limit = std::numeric_limits<double>::infinity();
  std::ifstream lines(membership);
  // A line is NUMBER:CONTROLLERS:/GROUP, and version 2 names no controller.
  for (std::string number, controllers, group; std::getline(lines, number, ':') &&
                                               std::getline(lines, controllers, ':') &&
                                               std::getline(lines, group);) {
    const char* file = controllers.empty() ? "memory.max" : "memory.limit_in_bytes";
    std::filesystem::path folder = mount / controllers;
    for (const std::filesystem::path& step : std::filesystem::path(group)) {
      folder /= step.relative_path();
      if (double cap = 0; std::ifstream(folder / file) >> cap) {
        limit = std::min(limit, cap);
      }
    }
  }
  return limit;
}

}  // namespace hdsim
