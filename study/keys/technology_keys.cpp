#include <string>

#include <fmt/format.h>

#include "study/keys/provisos.hpp"

namespace hdsim::study {
namespace {

using energy::Asic;
using energy::Fpga;
using energy::Technology;
using platforms::PlatformConfig;

constexpr Proviso on_an_fpga{
    [](const Point& point) { return point.platform.technology.fabric == energy::Fabric::Fpga; },
    "with platform.fabric: fpga"};

void add_cell_keys(const Section<energy::CellCosts>& cells, const std::string& suffix,
                   std::string_view unit, std::string_view quantity) {
  using Costs = energy::CellCosts;
  const auto add = [&](const std::string& name, double Costs::*field, std::string_view cell) {
    cells.add(name + suffix, field, fmt::format("The {} of {}.", quantity, cell)).unit(unit);
  };
  add("add", &Costs::add, "one bit of an adder");
  add("compare", &Costs::compare, "one bit of a comparator");
  add("multiply", &Costs::multiply, "one partial-product bit");
  add("gate", &Costs::gate, "an XOR");
  add("popcount", &Costs::popcount, "one bit of a population count");
  add("select", &Costs::select, "one bit of a two-way multiplexer");
  const auto add_like_gate = [&](const std::string& name, std::optional<double> Costs::*field,
                                 std::string_view cell) {
    cells.add(name + suffix, field, fmt::format("The {} of {}; auto is a gate's.", quantity, cell))
        .unit(unit)
        .word("auto")
        .optional();
  };
  add_like_gate("mask", &Costs::mask, "an AND or an OR");
  add_like_gate("negate", &Costs::negate, "one bit of a change of sign");
}

void add_path_keys(const Section<energy::PathDelays>& paths) {
  using Delays = energy::PathDelays;
  const auto add = [&](std::string_view name, double Delays::*field, std::string_view help) {
    paths.add(name, field, help)
        .unit("ns")
        .optional()
        .also_affects(Stage::Timing, only::voltage_sets_clock);
  };
  add("register_ns", &Delays::register_ns, "A flip-flop's delay and its setup time.");
  add("gate_ns", &Delays::gate_ns, "The delay of a gate.");
  add("select_ns", &Delays::select_ns, "The delay of one level of a wide multiplexer.");
  add("carry_ns", &Delays::carry_ns, "The delay from one bit of an adder to the next.");
  add("sum_ns", &Delays::sum_ns, "The delay from one adder to the next.");
}

void add_sram_keys(const Section<energy::SramAccess>& access, std::string_view kind) {
  using Law = energy::SramAccess;
  const auto add = [&](std::string_view name, double Law::*field, std::string_view help) -> Key& {
    return access.add(name, field, fmt::format("The {} energy of SRAM: {}.", kind, help));
  };
  add("reference_pj", &Law::reference_pj, "64 bits in a bank of 32 KiB").unit("pJ");
  add("size_exponent", &Law::size_exponent, "how it grows with the bank's size").range(0, 2);
  add("width_exponent", &Law::width_exponent, "how it grows with the port's width").range(-2, 2);
  add("floor_share", &Law::floor_share, "the share of the first that fewer rows do not lessen")
      .range(0, 1)
      .optional();
}

void add_price_keys(const Section<Technology>& prices) {
  add_cell_keys(prices.section("", &Technology::cell_pj), "_pj", "pJ", "energy");
  prices.add("flip_flop_pj", &Technology::flip_flop_pj, "The energy of clocking one flip-flop.")
      .unit("pJ");
  prices
      .add("clock_pj", &Technology::clock_pj,
           "The part of that which it takes even if its bit stays.")
      .unit("pJ")
      .optional();
  prices
      .add("flip_flop_input_pj", &Technology::flip_flop_input_pj,
           "The energy of a bit at the input of a flip-flop whose clock is stopped.")
      .unit("pJ")
      .optional();
  prices
      .add("glitch", &Technology::glitch,
           "What each adder since the last register adds to logic's energy, as a share of it.")
      .optional();
  prices
      .add("wire_pj_per_bit", &Technology::wire_pj_per_bit,
           "The energy of moving a bit between modules.")
      .unit("pJ");
  prices
      .add("razor_factor", &Technology::razor_energy_factor,
           "The energy of a memory access with Razor, over that without.")
      .at_least(1)
      .when(only::with_razor);

  const auto asic = prices.section("", &Technology::asic).when(only::on_an_asic);
  add_sram_keys(asic.section("sram_read", &Asic::sram_read), "read");
  add_sram_keys(asic.section("sram_write", &Asic::sram_write), "write");
  asic.add("level_shift_pj", &Asic::level_shift_pj,
           "The energy of passing a bit to a higher supply.")
      .unit("pJ")
      .optional();
  asic.add("logic_leakage_w_per_mm2", &Asic::logic_leakage_w_per_mm2, "The leakage of logic.")
      .unit("W/mm2");
  asic.add("sram_leakage_w_per_mm2", &Asic::sram_leakage_w_per_mm2,
           "The leakage of SRAM, over the area of its rows.")
      .unit("W/mm2");

  const auto fpga = prices.section("", &Technology::fpga).when(on_an_fpga);
  fpga.add("dsp_pj", &Fpga::dsp_pj, "The energy of one operation of a DSP slice.").unit("pJ");
  fpga.add("bram_read_pj", &Fpga::bram_read_pj, "The read energy of up to 36 bits of block RAM.")
      .unit("pJ");
  fpga.add("bram_write_pj", &Fpga::bram_write_pj, "The write energy of up to 36 bits of block RAM.")
      .unit("pJ");
  fpga.add("lut_ram_pj", &Fpga::lut_ram_pj, "The read or write energy of one bit of LUT RAM.")
      .unit("pJ");
  fpga.add("static_w", &Fpga::static_w, "The static power of the whole device.").unit("W");
}

void add_area_keys(const Section<Technology>& area) {
  const auto asic = area.section("", &Technology::asic).when(only::on_an_asic);
  add_cell_keys(asic.section("", &Asic::cell_um2), "_um2", "um2", "area");
  asic.add("flip_flop_um2", &Asic::flip_flop_um2, "The area of one flip-flop.").unit("um2");
  asic.add("latch_um2", &Asic::latch_um2, "The area of one latch; with none, every buffer is SRAM.")
      .unit("um2")
      .word("none")
      .optional();
  asic.add("level_shift_um2", &Asic::level_shift_um2, "The area of one level shifter.")
      .unit("um2")
      .optional();
  asic.add("sram_um2_per_bit", &Asic::sram_um2_per_bit, "The area of one bit of a deep SRAM.")
      .unit("um2");
  asic.add("sram_periphery_rows", &Asic::sram_periphery_rows,
           "The periphery of an SRAM bank is as large as so many rows.")
      .optional();
  asic.add("sram_least_rows", &Asic::sram_least_rows,
           "A shallower SRAM bank is built, and priced, with so many rows.")
      .optional();
  asic.add("razor_factor", &Asic::razor_area_factor,
           "The area of a memory with Razor, over that without.")
      .at_least(1)
      .when(only::with_razor);

  const auto fpga = area.section("", &Technology::fpga).when(on_an_fpga);
  add_cell_keys(fpga.section("", &Fpga::cell_luts), "_luts", "LUTs", "area");
  fpga.add("lut_ram_words", &Fpga::lut_ram_words,
           "A buffer this shallow is built from LUTs, and a deeper one from block RAM.")
      .range(0, 64);
  fpga.add("dsp_min_bits", &Fpga::dsp_min_bits,
           "A product as large as one of two such operands goes to DSP slices, and else to LUTs.")
      .unit("bits");
}

void add_device_keys(const Section<Fpga>& device) {
  device.add("luts", &Fpga::luts, "The device's LUTs. A design that needs more is infeasible.");
  device.add("flip_flops", &Fpga::flip_flops, "The device's flip-flops.");
  device.add("bram36", &Fpga::bram36, "The device's block RAMs of 36 Kib.");
  device.add("dsps", &Fpga::dsps, "The device's DSP slices.");
}

void add_ddr_timing_keys(const Section<models::DdrTiming>& timing) {
  using Timing = models::DdrTiming;
  const auto add = [&](std::string_view name, std::uint64_t Timing::*field, std::string_view help) {
    timing.add(name, field, help).unit("cycles").range(1, 1e7);
  };
  add("cl", &Timing::cl, "From a read to its data.");
  add("cwl", &Timing::cwl, "From a write to its data.");
  add("rcd", &Timing::rcd, "From an activate to a read or write.");
  add("rp", &Timing::rp, "From a precharge to an activate.");
  add("ras", &Timing::ras, "From an activate to a precharge.");
  add("rtp", &Timing::rtp, "From a read to a precharge.");
  add("wr", &Timing::wr, "From the end of write data to a precharge.");
  add("wtr", &Timing::wtr, "From the end of write data to a read.");
  add("ccd", &Timing::ccd, "Between two reads or two writes.");
  add("rrd", &Timing::rrd, "Between activates in different banks.");
  add("faw", &Timing::faw, "The window that holds at most four activates.");
  add("rfc", &Timing::rfc, "From a refresh to an activate.");
  add("refi", &Timing::refi, "Between refreshes.");
}

void add_ddr_keys(const Section<models::DdrConfig>& ddr) {
  using Config = models::DdrConfig;
  ddr.add("clock_mhz", &Config::clock_mhz, "The DDR3 clock, half the transfer rate.")
      .unit("MHz")
      .range(1, 10'000);
  ddr.add("bus_bits", &Config::bus_bits, "The width of the module.").unit("bits").range(4, 1024);
  ddr.add("banks", &Config::banks, "The banks of its one rank.").range(1, Config::max_banks);
  ddr.add("rows", &Config::rows, "The rows of a bank.").range(1, 1 << 24);
  ddr.add("row_bytes", &Config::row_bytes, "The size of a row.").unit("bytes").range(4, 1 << 20);
  ddr.add("scheduler", &Config::scheduler, "Which queued request gets the next command.");
  ddr.add("queue_depth", &Config::queue_depth, "The requests that the controller holds.")
      .range(1, 1024);
  ddr.add("controller_cycles", &Config::controller_cycles, "From a request to its first command.")
      .unit("cycles")
      .range(1, 10'000);
  add_ddr_timing_keys(ddr.section("timing", &Config::timing));

  ddr.add_rule({"platform.ddr.timing.refi", "platform.ddr.timing.rfc", "platform.ddr.timing.ccd",
                "platform.ddr.timing.cwl", "platform.ddr.timing.cl", "platform.ddr.row_bytes",
                "platform.ddr.bus_bits"},
               [](const Point& point) -> std::string {
                 const std::string flaw =
                     only::with_ddr.holds(point) ? models::flaw_in(point.platform.ddr) : "";
                 return flaw.empty() ? "" : "platform.ddr: " + flaw;
               });
}

void add_ddr_power_keys(const Section<energy::DdrPower>& power) {
  using Power = energy::DdrPower;
  power.add("supply_v", &Power::supply_v, "The module's supply.").volts();
  power.add("chip_bits", &Power::chip_bits, "The data pins of one chip.").unit("bits").positive();
  power.add("idd0_ma", &Power::idd0_ma, "A DDR3 chip's current to open and close rows.").unit("mA");
  power.add("idd2n_ma", &Power::idd2n_ma, "A DDR3 chip's standby current with every bank closed.")
      .unit("mA");
  power.add("idd3n_ma", &Power::idd3n_ma, "A DDR3 chip's standby current with a row open.")
      .unit("mA");
  power.add("idd4r_ma", &Power::idd4r_ma, "A DDR3 chip's current while reading.").unit("mA");
  power.add("idd4w_ma", &Power::idd4w_ma, "A DDR3 chip's current while writing.").unit("mA");
  power.add("idd5_ma", &Power::idd5_ma, "A DDR3 chip's current while refreshing.").unit("mA");
  power
      .add("read_io_mw_per_bit", &Power::read_io_mw_per_bit,
           "The power to drive a data pin during a read.")
      .unit("mW");
  power
      .add("write_io_mw_per_bit", &Power::write_io_mw_per_bit,
           "The power to terminate a data pin during a write.")
      .unit("mW");
  power.add("interface_w", &Power::interface_w, "The constant power of the controller and PHY.")
      .unit("W");
}

}  // namespace

void add_technology_keys(const Section<Point>& study) {
  const auto platform = study.section("platform", &Point::platform).hardware();
  const auto device = platform.section("", &PlatformConfig::technology);
  const auto technology = device.conditions();
  device.add("fabric", &Technology::fabric, "Whether the design is a chip or fills an FPGA.");
  add_path_keys(technology.section("paths", &Technology::paths));
  add_price_keys(technology.named("prices"));
  add_area_keys(technology.named("area"));
  add_device_keys(device.section("device", &Technology::fpga).when(on_an_fpga));
  add_ddr_keys(
      platform.section("ddr", &PlatformConfig::ddr).when(only::with_ddr).affects(Stage::Timing));
  add_ddr_power_keys(technology.section("ddr.power", &Technology::ddr).when(only::with_ddr));
}

}  // namespace hdsim::study
