#pragma once

#include <string>

#include "gates/liberty/kit.hpp"

// A kit's cells as each tool wants them.
namespace hdsim::gates {

/// For Yosys: their ports, and those of `clock_gate`.
[[nodiscard]] std::string black_boxes(const Kit& kit);

/// For Yosys's techmap: the cells that stand for a flip-flop, a full adder and a `clock_gate`.
[[nodiscard]] std::string mapping_rules(const Kit& kit);

/// For ABC: the areas and functions of the plain gates.
[[nodiscard]] std::string gate_library(const Kit& kit);

/// For Icarus: their behaviour, with states that start at 0. A cell's parameters are the rising and
/// the falling delay of each arc, in picoseconds.
[[nodiscard]] std::string simulation_models(const Kit& kit);

}  // namespace hdsim::gates
