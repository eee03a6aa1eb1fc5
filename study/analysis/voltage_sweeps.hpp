#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "faultsim/safe_voltage.hpp"
#include "formats/table.hpp"
#include "study/results/results.hpp"

namespace hdsim::study {

/// The feasible points of a study that differ only in the memory's voltage, or one that searched
/// it.
struct VoltageSweep {
  std::vector<std::string> design;  ///< The values of `design_keys`.
  std::vector<std::size_t> points;  ///< Indices into `Results::points`.
  double max_loss = 0;
  faultsim::SafeVoltage safe;
  std::optional<faultsim::ChipVoltages> chips;  ///< Where a trial is a chip, on a grid.
};

/// The swept keys other than `memory.voltage`.
[[nodiscard]] std::vector<std::string> design_keys(const Study& study);

/// In sweep order. Empty if the voltage is neither swept nor searched.
[[nodiscard]] std::vector<VoltageSweep> voltage_sweeps(const Results& results);

/// `vmin.csv`: a row a sweep.
[[nodiscard]] Table vmin_table(const Results& results, const std::vector<VoltageSweep>& sweeps);
/// `chips.csv`: a row for each chip of each sweep that has chips.
[[nodiscard]] Table chips_table(const Results& results, const std::vector<VoltageSweep>& sweeps);

}  // namespace hdsim::study
