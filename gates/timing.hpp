#pragma once

#include <array>
#include <vector>

#include "gates/netlist.hpp"
#include "gates/workshop.hpp"

namespace hdsim::gates {

/// By net, the time of its falling and of its rising edge, in seconds.
using Slews = std::vector<std::array<double, 2>>;

/// What OpenSTA finds of a netlist with an ideal clock and no wires.
struct Timing {
  /// By block, the least period that the paths which end in it allow.
  std::vector<double> critical_path_s;
  Slews slews;
  /// By instance, the parameters of its simulation model. Those of the clock's cells are 0.
  std::vector<std::vector<long>> delays_ps;
};

/// Leaves the netlist in the workshop as netlist.v.
[[nodiscard]] Timing time_netlist(const Workshop& workshop, const Netlist& netlist, const Kit& kit,
                                  std::size_t blocks);

}  // namespace hdsim::gates
