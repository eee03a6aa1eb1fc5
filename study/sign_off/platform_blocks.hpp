#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "study/simulate/platform_run.hpp"

namespace hdsim::study {

/// What the platform says of a block of the RTL's logic, without memories and wires.
struct PlatformBlock {
  std::string module;
  std::optional<double> area_m2{};          ///< An FPGA has none,
  std::optional<double> critical_path_s{};  ///< and a technology may have no delays.
  double energy_j = 0;                      ///< Of an inference.
};

[[nodiscard]] std::vector<PlatformBlock> platform_blocks(platforms::Design design,
                                                         const PreparedModel& model);

/// Roughly, the cells of the design's netlist.
[[nodiscard]] std::uint64_t estimated_cells(const models::Blocks& blocks);

}  // namespace hdsim::study
