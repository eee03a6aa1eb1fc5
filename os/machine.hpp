#pragma once

#include <cstddef>
#include <filesystem>

namespace hdsim {

/// The cores that this process may use, which a batch system can make fewer than the machine's.
[[nodiscard]] std::size_t usable_cores();

/// The least of the machine's memory and the limits on this process and its control groups.
[[nodiscard]] double memory_limit_bytes();

/// The least memory limit of the control groups that the file `membership` lists and of those above
/// them, as under Slurm or systemd; infinite if there is none.
[[nodiscard]] double control_group_limit_bytes(const std::filesystem::path& membership,
                                               const std::filesystem::path& mount);

}  // namespace hdsim
