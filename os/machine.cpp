#include "os/machine.hpp"

#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <fstream>
#include <sstream>
#include <string>

#include <sched.h>
#include <sys/resource.h>
#include <unistd.h>

#include "os/file_descriptor.hpp"
#include "os/files.hpp"

namespace hdsim {

std::size_t usable_cores() {
  cpu_set_t cores;
  checked(sched_getaffinity(0, sizeof cores, &cores), "count the cores");
  return static_cast<std::size_t>(
      std::min<double>(CPU_COUNT(&cores), control_group_limits().cores));
}

double memory_limit_bytes() {
  double limit =
      static_cast<double>(sysconf(_SC_PHYS_PAGES)) * static_cast<double>(sysconf(_SC_PAGESIZE));
  for (const auto resource : {RLIMIT_AS, RLIMIT_DATA}) {
    if (rlimit cap{}; getrlimit(resource, &cap) == 0) {
      limit = std::min(limit, static_cast<double>(cap.rlim_cur));
    }
  }
  return std::min(limit, control_group_limits().memory_bytes);
}

ControlGroupLimits control_group_limits(const std::filesystem::path& membership,
                                        const std::filesystem::path& mount) {
  ControlGroupLimits limits;
  std::ifstream lines(membership);
  // A line is NUMBER:CONTROLLERS:/GROUP, and version 2 names no controller.
  for (std::string number, controllers, group; std::getline(lines, number, ':') &&
                                               std::getline(lines, controllers, ':') &&
                                               std::getline(lines, group);) {
    const bool is_version_2 = controllers.empty();
    std::filesystem::path folder = mount / controllers;
    for (const std::filesystem::path& step : std::filesystem::path(group)) {
      folder /= step.relative_path();
      if (double cap = 0;
          std::ifstream(folder / (is_version_2 ? "memory.max" : "memory.limit_in_bytes")) >> cap) {
        limits.memory_bytes = std::min(limits.memory_bytes, cap);
      }
      std::istringstream share(is_version_2 ? read_text(folder / "cpu.max")
                                            : read_text(folder / "cpu.cfs_quota_us") +
                                                  read_text(folder / "cpu.cfs_period_us"));
      if (double quota = 0, period = 0; share >> quota >> period && quota > 0) {
        limits.cores = std::min(limits.cores, std::ceil(quota / period));
      }
    }
  }
  return limits;
}

std::filesystem::path path_from_environment(const char* variable) {
  const char* const value = std::getenv(variable);
  return value == nullptr ? "" : value;
}

std::filesystem::path xdg_folder(const char* variable, const char* usual) {
  const std::filesystem::path base = path_from_environment(variable);
  return (base.is_absolute() ? base : path_from_environment("HOME") / usual) / "hdsim";
}

std::optional<std::filesystem::path> cache_folder() {
  const std::filesystem::path chosen = path_from_environment("HDSIM_CACHE");
  if (!chosen.empty()) {
    return chosen == "off" ? std::nullopt : std::optional(absolute(chosen));
  }
  const std::filesystem::path usual = xdg_folder("XDG_CACHE_HOME", ".cache");
  return usual.is_absolute() ? std::optional(usual) : std::nullopt;
}

}  // namespace hdsim
