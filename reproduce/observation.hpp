#pragma once

#include <cstddef>
#include <map>
#include <string>
#include <vector>

#include "core/named.hpp"
#include "faultsim/statistics.hpp"
#include "study/results/results.hpp"

namespace hdsim::reproduce {

/// What counts as energy. Each takes in all that the one before it does.
enum class Boundary {
  ChipDynamic,
  Chip,        ///< With the chip's static power.
  DdrTraffic,  ///< With the DDR's commands.
  Board,       ///< With the DDR's standby power and its interface.
};

constexpr auto names(Boundary) {
  return in_order<Boundary>("chip-dynamic", "chip", "ddr-traffic", "board");
}

/// The swept keys of a point, with `experiment` and `dataset`.
using Settings = std::map<std::string, std::string>;

/// One point of a study, as claims see it.
struct Observation {
  Settings settings;
  /// The numbers of `results.csv`; and for a sample of each phase, `PHASE.time_s`,
  /// `PHASE.ddr_bytes`, `PHASE.energy_j` and `PHASE.MODULE.energy_j`.
  std::map<std::string, double> quantities;
  faultsim::Estimate loss;
  bool lacks_data = false;
  std::string shortfall;  ///< Why some quantities are missing, if any are.
};

using Observations = std::vector<Observation>;

[[nodiscard]] Settings settings_of(const std::string& experiment, const study::Study& study,
                                   std::size_t position);

/// The finished points of a study, at its prices.
[[nodiscard]] Observations observe(const std::string& experiment, const study::Results& results,
                                   Boundary boundary);

}  // namespace hdsim::reproduce
