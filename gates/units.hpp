#pragma once

#include <vector>

#include "energy/technology.hpp"
#include "gates/liberty/kit.hpp"
#include "gates/workshop.hpp"

namespace hdsim::gates {

/// The small units of gates/scripts/units.sv at one corner.
struct Corner {
  /// The prices, areas, delays and leakage of logic. Its one clock is that of a 16-bit comparator.
  energy::Technology technology;
  double energy_j = 0;  ///< Of all the units, in a cycle.
  double leakage_w = 0;
};

[[nodiscard]] Corner measure_units(const Workshop& workshop, const Kit& kit);

/// The first corner's technology, with the voltage laws that fit all of them.
[[nodiscard]] energy::Technology join_corners(const std::vector<Corner>& corners);

}  // namespace hdsim::gates
