#pragma once

#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "faultsim/error_curve.hpp"
#include "faultsim/fault_config.hpp"

namespace hdsim::study {

/// Reads the columns `voltage` and `ber` of a delimited file. Throws InputError.
[[nodiscard]] std::vector<faultsim::CurvePoint> read_curve_table(const std::filesystem::path& file);

struct FaultMap {
  std::shared_ptr<const std::vector<faultsim::MappedFault>> faults;
  std::string sha256;  ///< Of the cells listed, whatever the file's layout.
  std::optional<double> lowest_v;
};

/// Reads the columns `voltage`, `bank`, `row`, either `bit` or `bit_from_msb`, and any `effect`.
/// Throws InputError, also for a cell outside `bank` and, unless the study gives that shape as its
/// own, for cells that fill only a corner of it.
[[nodiscard]] FaultMap read_fault_map(const std::filesystem::path& file,
                                      const faultsim::BankConfig& bank, bool is_own_bank);

}  // namespace hdsim::study
