#pragma once

#include <filesystem>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "faultsim/fault_config.hpp"

namespace hdsim::study {

/// It has one of the two lists.
struct FaultMap {
  std::shared_ptr<const std::vector<faultsim::MappedFault>> faults;
  std::string sha256;              ///< Of the cells listed, whatever the file's layout.
  std::optional<double> lowest_v;  ///< `max_supply_v` if it has no voltages.
  std::shared_ptr<const std::vector<faultsim::NamedFault>> named{};
};

/// Reads the columns `voltage`, `bank`, `row` and either `bit` or `bit_from_msb`; or else `class`,
/// `dimension` and `bit`, with any `site` and `voltage`. Both may have an `effect`. Throws
/// InputError, also for a cell outside `bank` and, unless the study gives that shape as its own,
/// for cells that fill only a corner of it.
[[nodiscard]] FaultMap read_fault_map(const std::filesystem::path& file,
                                      const faultsim::BankConfig& bank, bool is_own_bank);

/// Throws InputError if `file` is there and is no map that `write_fault_map` wrote.
void require_room_for_map(const std::filesystem::path& file);
void write_fault_map(const std::filesystem::path& file,
                     std::span<const faultsim::NamedFault> faults);

}  // namespace hdsim::study
