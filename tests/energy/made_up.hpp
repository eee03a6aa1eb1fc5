#pragma once

#include "energy/technology.hpp"

namespace hdsim::energy {

// The values are round and unlike each other, so that a wrong one shows.
inline Technology made_up(Fabric fabric) {
  Technology technology;
  technology.fabric = fabric;
  technology.nominal_v = 0.8;
  technology.cell_pj = {
      .add = 2, .compare = 3, .multiply = 5, .gate = 7, .popcount = 11, .select = 13};
  technology.flip_flop_pj = 17;
  technology.wire_pj_per_bit = 19;
  technology.razor_energy_factor = 1.128;
  technology.asic = {.sram_read = {4, 0.5, 1},
                     .sram_write = {6, 1, 0.5},
                     .cell_um2 = {.add = 100},
                     .flip_flop_um2 = 10,
                     .sram_um2_per_bit = 0.5,
                     .razor_area_factor = 1.5,
                     .logic_leakage_w_per_mm2 = 3,
                     .sram_leakage_w_per_mm2 = 2};
  technology.fpga = {.bram_read_pj = 20,
                     .bram_write_pj = 30,
                     .lut_ram_pj = 0.25,
                     .lut_ram_words = 8,
                     .dsp_pj = 4,
                     .dsp_min_bits = 9,
                     .cell_luts = {.add = 1, .multiply = 0.5},
                     .static_w = 0.2,
                     .luts = 1000,
                     .flip_flops = 1000,
                     .bram36 = 445,
                     .dsps = 10};
  // Micron's 1 Gb DDR3-1600, with eight chips to a module.
  technology.ddr = {.supply_v = 1.5,
                    .chip_bits = 8,
                    .idd0_ma = 70,
                    .idd2n_ma = 45,
                    .idd3n_ma = 45,
                    .idd4r_ma = 140,
                    .idd4w_ma = 145,
                    .idd5_ma = 170,
                    .read_io_mw_per_bit = 5.175,
                    .write_io_mw_per_bit = 26.5,
                    .interface_w = 2.4};
  return technology;
}

inline constexpr Voltages at_nominal{0.8, 0.8};

}  // namespace hdsim::energy
