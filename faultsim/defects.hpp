#pragma once

#include <vector>

#include "core/random.hpp"
#include "faultsim/fault_map.hpp"
#include "faultsim/floorplan.hpp"

namespace hdsim::faultsim {

/// The cells of one chip's defects. These are distinct, and drawn evenly among the cells, rows or
/// columns that hold any stored bit; all of those, if there are too few. A higher count adds to
/// the defects of a lower one.
[[nodiscard]] std::vector<MappedCell> draw_defects(const Floorplan& floorplan,
                                                   const DefectConfig& defect, RandomStream stream);

}  // namespace hdsim::faultsim
