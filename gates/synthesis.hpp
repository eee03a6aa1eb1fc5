#pragma once

#include <string>
#include <vector>

#include "gates/netlist.hpp"
#include "gates/workshop.hpp"

namespace hdsim::gates {

/// A design whose sources are in a workshop's rtl/. Its clock is `clk`.
struct Circuit {
  std::string top;
  /// For each block, the instance or generate block that it is. The last takes all that is left.
  std::vector<std::string> blocks;
  std::vector<std::string> idle_inputs{};  ///< They are held at 0.
};

/// The Yosys commands that read a circuit, and make a module `TOP_N` of each block but the last.
[[nodiscard]] std::string split_into_blocks(const Circuit& circuit, bool keeps_rams);

/// Runs a script of one command a line, and shows its progress.
void run_yosys(const Workshop& workshop, const std::string& script);

/// Maps a circuit onto the cells for the least area, with gated clocks and buffers.
[[nodiscard]] Netlist synthesize(const Workshop& workshop, const Circuit& circuit, const Kit& kit);

}  // namespace hdsim::gates
