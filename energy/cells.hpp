#pragma once

#include <cstdint>

#include "core/action.hpp"
#include "energy/technology.hpp"

namespace hdsim::energy {

/// The cost of the combinational logic behind `action`, in the unit of `costs`; zero if it has
/// none. Energy and area both come from here, so they cannot disagree about a unit's size.
[[nodiscard]] double logic_cost(const CellCosts& costs, const Action& action);

/// The DSP slices that carry out `action`; zero if the fabric does.
[[nodiscard]] std::uint64_t dsp_slices(const Fpga& fpga, const Action& action);

/// Whether the bank that `action` accesses is built from LUTs rather than block RAM.
[[nodiscard]] bool in_lut_ram(const Fpga& fpga, const Action& action);

}  // namespace hdsim::energy
