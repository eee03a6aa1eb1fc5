#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "core/action.hpp"
#include "core/named.hpp"

namespace hdsim::energy {

enum class Fabric { Asic, Fpga };

constexpr auto names(Fabric) { return in_order<Fabric>("asic", "fpga"); }

/// A cost for each kind of logic, per cell. A cell is one bit of the operand; for a multiplier it
/// is one partial-product bit, and for a multiplexer one bit of one two-way choice.
struct CellCosts {
  double add = 0;
  double compare = 0;
  double multiply = 0;
  double gate = 0;
  double popcount = 0;
  double select = 0;
  std::optional<double> mask{};    ///< Without a value, that of a gate.
  std::optional<double> negate{};  ///< Likewise.
};

/// The delays of a `Path` at the nominal voltage.
struct PathDelays {
  double register_ns = 0;  ///< From the clock to the output, and the setup time.
  double gate_ns = 0;
  double select_ns = 0;
  double carry_ns = 0;
  double sum_ns = 0;
};

/// What a memory stores its bits in.
enum class Cells { Sram, Latch, FlipFlop };

constexpr auto names(Cells) { return in_order<Cells>("sram", "latch", "flip-flop"); }

/// The energy of an SRAM access, as a power law about a bank of 32 KiB with a 64-bit port.
struct SramAccess {
  static constexpr double reference_rows = 4096;
  static constexpr double reference_port_bits = 64;

  double reference_pj = 0;
  double size_exponent = 0;
  double width_exponent = 0;
  double floor_share = 0;  ///< Of the reference's energy: the part that fewer rows do not lessen.

  [[nodiscard]] double pj(double rows, double port_bits) const;
};

/// Between queries, the logic is switched off and what is retained has its supply lowered.
struct Sleep {
  double gated_leakage = 0;  ///< The share that still flows through the switch.
  double retention_v = 0;
  double wake_s = 0;
  double rail_nf_per_mm2 = 0;  ///< What waking recharges.
};

struct Asic {
  Cells cells = Cells::Sram;  ///< Of the associative memory, and of what shares its supply.
  SramAccess sram_read;
  SramAccess sram_write;
  double sram_energy_exponent = 2;  ///< Of the voltage.
  double level_shift_pj = 0;        ///< Of a bit.
  CellCosts cell_um2;
  double flip_flop_um2 = 0;
  std::optional<double> latch_um2{};  ///< Without a value, every buffer is SRAM.
  double level_shift_um2 = 0;
  double sram_um2_per_bit = 0;
  double sram_periphery_rows = 0;  ///< A bank's periphery is as large as so many rows.
  double sram_least_rows = 0;      ///< A shallower bank is built with this many.
  double razor_area_factor = 0;
  double logic_leakage_w_per_mm2 = 0;
  double sram_leakage_w_per_mm2 = 0;
  Sleep sleep{};
};

struct Fpga {
  double bram_read_pj = 0;   ///< For each 36 bits of the port, or part of them.
  double bram_write_pj = 0;  ///< Likewise.
  double lut_ram_pj = 0;     ///< For each bit read or written.
  /// A bank of at most this many words is built from LUTs, one for each bit of its width.
  std::uint64_t lut_ram_words = 0;
  double dsp_pj = 0;  ///< One slice, one operation.
  /// A product as large as one of two such operands goes to DSP slices, and else to LUTs.
  std::uint64_t dsp_min_bits = 0;
  CellCosts cell_luts;
  double static_w = 0;  ///< Of the whole device, used or not.

  std::uint64_t luts = 0;
  std::uint64_t flip_flops = 0;
  std::uint64_t bram36 = 0;
  std::uint64_t dsps = 0;
};

/// The data-sheet currents of one DDR3 chip, and the power of what drives the module.
struct DdrPower {
  double supply_v = 0;
  std::uint64_t chip_bits = 0;  ///< The data pins of one chip.
  double idd0_ma = 0;           ///< Activating and precharging.
  double idd2n_ma = 0;          ///< Standby with every bank closed.
  double idd3n_ma = 0;          ///< Standby with a row open.
  double idd4r_ma = 0;          ///< Reading.
  double idd4w_ma = 0;          ///< Writing.
  double idd5_ma = 0;           ///< Refreshing.
  double read_io_mw_per_bit = 0;
  double write_io_mw_per_bit = 0;
  double interface_w = 0;  ///< The controller and PHY, which draw it whether or not data moves.
};

/// How many times longer than at nominal voltage a cycle must be.
struct DelayPoint {
  double voltage_v = 0;
  double factor = 0;
};

/// The fastest clock that logic meets at a supply.
struct ClockPoint {
  double voltage_v = 0;
  double clock_mhz = 0;
};

/// That clock by the alpha-power law, with its overdrive rounded off near the threshold.
struct SpeedLaw {
  double scale_mhz = 0;  ///< 0 for no law.
  double threshold_v = 0;
  double alpha = 0;
  double softness_v = 0;
  double least_v = 0;  ///< Logic is not known to work below it,
  double most_v = 0;   ///< nor to get faster above this.
};

/// What hardware costs in one process or device. Energies hold at the nominal voltage.
struct Technology {
  Fabric fabric = Fabric::Asic;
  double nominal_v = 0;
  CellCosts cell_pj;
  double flip_flop_pj = 0;  ///< With its share of the clock tree.
  double clock_pj = 0;      ///< The part of that which it takes even if its bit stays.
  double flip_flop_input_pj = 0;
  double glitch = 0;  ///< What each adder upstream adds to logic's energy, as a share of it.
  double energy_exponent = 2;             ///< Of the voltage, for all but SRAM.
  std::optional<double> leakage_per_v{};  ///< Without a value, leakage goes with the voltage.
  double temperature_c = 25;              ///< Of the chip at work.
  double reference_c = 25;                ///< That at which the prices hold.
  std::optional<double> leakage_doubling_k{};
  PathDelays paths;
  double wire_pj_per_bit = 0;
  double razor_energy_factor = 0;
  Asic asic;  ///< Read only if `fabric` says so.
  Fpga fpga;  ///< Likewise.
  DdrPower ddr;
  std::vector<DelayPoint> delay;  ///< By rising voltage. If empty, voltage does not change timing.
  /// By rising voltage, from the least at which logic is known to work.
  std::vector<ClockPoint> max_clock;
  SpeedLaw speed;  ///< Stands in for an empty table. With neither, any clock is met.

  [[nodiscard]] bool limits_clock() const { return !max_clock.empty() || speed.scale_mhz > 0; }
  [[nodiscard]] bool stores_in_standard_cells() const { return asic.cells != Cells::Sram; }
};

/// The voltages of the two rails that can be lowered.
struct Voltages {
  double logic_v = 0;
  double memory_v = 0;
};

/// The least supply at which standard cells are known to work.
[[nodiscard]] double least_logic_v(const Technology& technology);

/// The factor by which a supply of `voltage_v` lengthens a cycle. It is interpolated in the
/// logarithm, and keeps the value of the table's nearest end outside it.
[[nodiscard]] double slowdown(const Technology& technology, double voltage_v);

/// The delay of the longest of these paths. It follows the voltage as the top clock does.
[[nodiscard]] double critical_path_s(const Technology& technology, double voltage_v,
                                     std::span<const Path> paths);

/// The fastest clock that the technology and these paths allow at a supply of `voltage_v`, if it
/// knows of one so low. A table is interpolated linearly, and keeps its last value above its end.
[[nodiscard]] std::optional<double> max_clock_mhz(const Technology& technology, double voltage_v,
                                                  std::span<const Path> paths = {});

}  // namespace hdsim::energy
