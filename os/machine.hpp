#pragma once

#include <cmath>
#include <cstddef>
#include <filesystem>
#include <optional>

namespace hdsim {

/// The cores that this process may use, which a batch system can make fewer than the machine's.
[[nodiscard]] std::size_t usable_cores();

/// The least of the machine's memory and the limits on this process and its control groups.
[[nodiscard]] double memory_limit_bytes();

struct ControlGroupLimits {
  double memory_bytes = HUGE_VAL;
  double cores = HUGE_VAL;  ///< The quota of processor time, rounded up.
};

/// The least limits of the control groups that the file `membership` lists and of those above
/// them, as under Slurm, systemd or a container.
[[nodiscard]] ControlGroupLimits control_group_limits(
    const std::filesystem::path& membership = "/proc/self/cgroup",
    const std::filesystem::path& mount = "/sys/fs/cgroup");

/// The value of an environment variable; empty if it has none.
[[nodiscard]] std::filesystem::path path_from_environment(const char* variable);

/// hdsim's folder under an XDG base directory, or else under `usual` in the home folder.
[[nodiscard]] std::filesystem::path xdg_folder(const char* variable, const char* usual);

/// Where work is kept for later runs: `HDSIM_CACHE`, else the XDG one. None if that says `off`, or
/// there is no home.
[[nodiscard]] std::optional<std::filesystem::path> cache_folder();

}  // namespace hdsim
