#include "energy/cells.hpp"

#include <algorithm>

#include "core/integers.hpp"

namespace hdsim::energy {

double logic_cost(const CellCosts& costs, const Action& action) {
  const auto bits = static_cast<double>(action.bits);
  const auto extent = static_cast<double>(action.extent);
  switch (action.operation) {
    case Operation::Add:
      return costs.add * bits;
    case Operation::Compare:
      return costs.compare * bits;
    case Operation::Multiply:
      return costs.multiply * bits * extent;
    case Operation::Square:
      // The partial products are symmetric, so those on one side of the diagonal fold away.
      return costs.multiply * bits * (bits + 1) / 2;
    case Operation::Gate:
      return costs.gate * bits;
    case Operation::Mask:
      return costs.mask.value_or(costs.gate) * bits;
    case Operation::Negate:
      return costs.negate.value_or(costs.gate) * bits;
    case Operation::Popcount:
      return costs.popcount * bits;
    case Operation::Select:
      return costs.select * bits * std::max(extent - 1, 0.0);
    case Operation::Register:
    case Operation::RegisterInput:
    case Operation::LevelShift:
    case Operation::Wire:
    case Operation::MemoryRead:
    case Operation::MemoryWrite:
    case Operation::DdrActivate:
    case Operation::DdrPrecharge:
    case Operation::DdrRead:
    case Operation::DdrWrite:
      break;
  }
  return 0;
}

std::uint64_t dsp_slices(const Fpga& fpga, const Action& action) {
  const bool square = action.operation == Operation::Square;
  if (!square && action.operation != Operation::Multiply) {
    return 0;
  }
  const auto [narrow, wide] = std::minmax(action.bits, square ? action.bits : action.extent);
  if (narrow * wide < fpga.dsp_min_bits * fpga.dsp_min_bits) {
    return 0;
  }
  // A DSP48E1 multiplies 25 by 18 signed bits. Each further slice adds 17 bits to one operand.
  const auto pieces = [](std::uint64_t bits, std::uint64_t port_bits) {
    return bits <= port_bits ? 1 : 1 + ceil_div(bits - port_bits, 17);
  };
  return pieces(wide, 25) * pieces(narrow, 18);
}

bool in_lut_ram(const Fpga& fpga, const Action& action) {
  // Only block RAM has a supply of its own to lower.
  return action.supply != Supply::Memory && action.extent <= action.bits * fpga.lut_ram_words;
}

}  // namespace hdsim::energy
