#pragma once

#include <vector>

#include "energy/resources.hpp"
#include "gates/synthesis.hpp"

namespace hdsim::gates {

/// What each block of a circuit takes of a 7-series FPGA, by Yosys. Leaves netlist.v in the
/// workshop.
[[nodiscard]] std::vector<energy::Resources> synthesize_for_xilinx(const Workshop& workshop,
                                                                   const Circuit& circuit);

}  // namespace hdsim::gates
