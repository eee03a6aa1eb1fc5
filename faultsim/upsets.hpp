#pragma once

#include <vector>

#include "core/random.hpp"
#include "faultsim/fault_map.hpp"
#include "faultsim/floorplan.hpp"

namespace hdsim::faultsim {

/// The cells that are inverted at a random moment of the scrub period. A second strike turns a cell
/// back. A longer period or a higher rate adds to the strikes of a shorter or lower one.
[[nodiscard]] std::vector<MappedCell> draw_upsets(const Floorplan& floorplan,
                                                  const UpsetConfig& upset, RandomStream stream);

/// The mean share of the cells that are.
[[nodiscard]] double upset_share(const Floorplan& floorplan, const UpsetConfig& upset);

}  // namespace hdsim::faultsim
