#include "energy/prices.hpp"

#include <algorithm>
#include <cmath>
#include <stdexcept>

#include "core/integers.hpp"
#include "energy/banks.hpp"
#include "energy/cells.hpp"

namespace hdsim::energy {

namespace {

constexpr double pico = 1e-12;
constexpr double milli = 1e-3;

double memory_access_pj(const Technology& technology, const Action& action) {
  const bool read = action.operation == Operation::MemoryRead;
  if (technology.fabric == Fabric::Fpga) {
    if (in_lut_ram(technology.fpga, action)) {
      return technology.fpga.lut_ram_pj * static_cast<double>(action.bits);
    }
    // Only the tiles that hold the addressed word are enabled, so depth costs nothing.
    constexpr std::uint64_t port_bits = 36;
    return static_cast<double>(ceil_div(action.bits, port_bits)) *
           (read ? technology.fpga.bram_read_pj : technology.fpga.bram_write_pj);
  }
  return access_pj(technology, action, cells_of(technology.asic, action));
}

double logic_pj(const Technology& technology, const Action& action) {
  const std::uint64_t slices =
      technology.fabric == Fabric::Fpga ? dsp_slices(technology.fpga, action) : 0;
  return slices > 0 ? technology.fpga.dsp_pj * static_cast<double>(slices)
                    : logic_cost(technology.cell_pj, action) * action.activity *
                          (1 + technology.glitch * action.depth);
}

/// The power of a module whose chips each draw `current_ma`.
double module_watts(const DdrPower& ddr, std::uint64_t bus_bits, double current_ma) {
  const auto chips = static_cast<double>(ceil_div(bus_bits, ddr.chip_bits));
  return chips * ddr.supply_v * std::max(current_ma, 0.0) * milli;
}

/// The switch has no default, so that an operation without a price does not compile.
double nominal_pj(const Technology& technology, const Action& action) {
  const auto bits = static_cast<double>(action.bits);
  const DdrPower& ddr = technology.ddr;
  // What a command draws above the standby that `ddr_background` already charges.
  const auto command_pj = [&](double current_ma, double pin_mw) {
    return (module_watts(ddr, action.bits, current_ma) + bits * pin_mw * milli) *
           static_cast<double>(action.extent);
  };
  switch (action.operation) {
    case Operation::Add:
    case Operation::Compare:
    case Operation::Multiply:
    case Operation::Square:
    case Operation::Gate:
    case Operation::Mask:
    case Operation::Negate:
    case Operation::Popcount:
    case Operation::Select:
      return logic_pj(technology, action);
    case Operation::Register:
      return bits * std::lerp(std::min(technology.clock_pj, technology.flip_flop_pj),
                              technology.flip_flop_pj, action.activity);
    case Operation::RegisterInput:
      return technology.flip_flop_input_pj * bits;
    case Operation::Wire:
      return technology.wire_pj_per_bit * bits;
    case Operation::LevelShift:
      return technology.asic.level_shift_pj * bits;
    case Operation::MemoryRead:
    case Operation::MemoryWrite:
      return memory_access_pj(technology, action) *
             (action.razor ? technology.razor_energy_factor : 1);
    case Operation::DdrActivate:
      return command_pj(ddr.idd0_ma - ddr.idd3n_ma, 0);
    case Operation::DdrPrecharge:
      return command_pj(ddr.idd0_ma - ddr.idd2n_ma, 0);
    case Operation::DdrRead:
      return command_pj(ddr.idd4r_ma - ddr.idd3n_ma, ddr.read_io_mw_per_bit);
    case Operation::DdrWrite:
      return command_pj(ddr.idd4w_ma - ddr.idd3n_ma, ddr.write_io_mw_per_bit);
  }
  throw std::invalid_argument("an action has an unknown operation");
}

}  // namespace

Site site_of(const Action& action) {
  constexpr std::array commands{Operation::DdrActivate, Operation::DdrPrecharge, Operation::DdrRead,
                                Operation::DdrWrite};
  return std::ranges::count(commands, action.operation) > 0 ? Site::Ddr : Site::Chip;
}

double price_j(const Technology& technology, const Voltages& voltages, const Action& action) {
  return nominal_pj(technology, action) * pico *
         std::pow(supply_v(technology, voltages, action) / technology.nominal_v,
                  is_in_sram(technology, action) ? technology.asic.sram_energy_exponent
                                                 : technology.energy_exponent);
}

std::array<StaticPower, 3> ddr_background(const Technology& technology, std::uint64_t bus_bits,
                                          double refresh_duty) {
  const DdrPower& ddr = technology.ddr;
  return {{
      {"standby", Site::Ddr, module_watts(ddr, bus_bits, ddr.idd3n_ma)},
      {"refresh", Site::Ddr,
       module_watts(ddr, bus_bits, ddr.idd5_ma - ddr.idd3n_ma) * refresh_duty},
      {"interface", Site::DdrInterface, ddr.interface_w},
  }};
}

}  // namespace hdsim::energy
