#include "gates/units.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <numeric>
#include <string>

#include <fmt/format.h>

#include "gates/measure.hpp"
#include "gates/scripts.hpp"
#include "gates/synthesis.hpp"

namespace hdsim::gates {
namespace {

using Units = std::map<std::string, BlockCost>;

constexpr std::uint64_t unit_cycles = 400;
constexpr double register_bits = 128;

Units run_units(const Workshop& workshop, const Kit& kit) {
  const Circuit circuit{
      "units",
      {"u_wire", "u_gate", "u_mask", "u_negate", "u_add", "u_long_add", "u_tree_add", "u_chain",
       "u_select", "u_multiply", "u_compare", "u_popcount", "u_written", "u_stopped", "rest"}};
  rtl::Files files = rtl::design_sources({});
  files["rtl/units.sv"] = shipped_scripts().at("units.sv");
  files["bench.sv"] = shipped_scripts().at("units_bench.sv");
  rtl::write_files(workshop.folder(), files);
  const Measurement measured =
      measure(workshop, synthesize(workshop, circuit, kit), kit, circuit.blocks.size(),
              {{fmt::format("CYCLES={}", unit_cycles)}, unit_cycles});
  Units units;
  for (const BlockCost& cost : measured.blocks) {
    const std::string& name = circuit.blocks[units.size()];
    units[name] = cost;
  }
  return units;
}

/// `cost` gives that of a whole unit's logic. The numbers are the units' cells.
template <typename Cost>
energy::CellCosts cell_costs(const Units& units, const Cost& cost) {
  return {.add = cost(units.at("u_add")) / (8 * 9),
          .compare = cost(units.at("u_compare")) / (8 * 16),
          .multiply = cost(units.at("u_multiply")) / (2 * 12 * 12),
          .gate = cost(units.at("u_gate")) / (8 * 8),
          .popcount = cost(units.at("u_popcount")) / (4 * 31),
          .select = cost(units.at("u_select")) / (128 * 3),
          .mask = cost(units.at("u_mask")) / (8 * 8),
          .negate = cost(units.at("u_negate")) / (8 * 8)};
}

energy::PathDelays path_delays(const Units& units) {
  const auto ns = [&](const char* unit) { return units.at(unit).critical_path_s * 1e9; };
  const double carry_ns = (ns("u_long_add") - ns("u_add")) / (20 - 8);
  // A tree has three levels more than an adder, each a bit wider. A comparator is ten gates deep.
  return {.register_ns = ns("u_wire"),
          .gate_ns = (ns("u_compare") - ns("u_wire")) / 10,
          .select_ns = (ns("u_select") - ns("u_wire")) / 3,
          .carry_ns = carry_ns,
          .sum_ns = std::max((ns("u_tree_add") - ns("u_add")) / 3 - carry_ns, 0.0)};
}

/// Of the line through the origin that fits best.
template <typename X, typename Y>
double slope(const std::vector<Corner>& corners, const X& x_of, const Y& y_of) {
  double products = 0;
  double squares = 0;
  for (const Corner& corner : corners) {
    const double x = x_of(corner) - x_of(corners.front());
    products += x * (y_of(corner) - y_of(corners.front()));
    squares += x * x;
  }
  return products / squares;
}

}  // namespace

Corner measure_units(const Workshop& workshop, const Kit& kit) {
  const Units units = run_units(workshop, kit);
  const auto pj = [](double energy_j) { return energy_j * 1e12 / unit_cycles; };
  const auto logic_pj = [&](const BlockCost& unit) { return pj(unit.energy.logic_j); };
  const auto logic_um2 = [](const BlockCost& unit) { return unit.logic_area_m2 * 1e12; };

  Corner corner;
  energy::Technology& technology = corner.technology;
  technology.nominal_v = kit.supply_v;
  technology.temperature_c = technology.reference_c = kit.temperature_c;
  technology.asic.latch_um2 = kit.latch_area_m2 * 1e12;
  technology.cell_pj = cell_costs(units, logic_pj);
  technology.asic.cell_um2 = cell_costs(units, logic_um2);
  const BlockCost& written = units.at("u_written");
  technology.flip_flop_pj = pj(written.energy.total_j()) / register_bits;
  technology.clock_pj = pj(written.energy.clock_j) / register_bits;
  technology.flip_flop_input_pj = pj(units.at("u_stopped").energy.storage_j) / register_bits;
  technology.asic.flip_flop_um2 = written.area_m2 * 1e12 / register_bits;

  // An adder has on average 3 before it in the chain, and 120 / 146 in the tree.
  const auto excess = [&](const char* name) {
    const BlockCost& unit = units.at(name);
    const BlockCost& adder = units.at("u_add");
    return logic_pj(unit) / logic_um2(unit) / (logic_pj(adder) / logic_um2(adder)) - 1;
  };
  technology.glitch =
      std::max(std::midpoint(excess("u_chain") / 3, excess("u_tree_add") * 146 / 120), 0.0);
  technology.paths = path_delays(units);
  technology.max_clock = {{kit.supply_v, 1e-6 / units.at("u_compare").critical_path_s}};

  double area_mm2 = 0;
  for (const auto& [name, unit] : units) {
    corner.energy_j += unit.energy.total_j() / unit_cycles;
    corner.leakage_w += unit.leakage_w;
    area_mm2 += unit.area_m2 * 1e6;
  }
  technology.asic.logic_leakage_w_per_mm2 = corner.leakage_w / area_mm2;
  return corner;
}

energy::Technology join_corners(const std::vector<Corner>& corners) {
  energy::Technology technology = corners.front().technology;
  if (corners.size() == 1) {
    return technology;
  }
  technology.max_clock.clear();
  for (const Corner& corner : corners) {
    technology.max_clock.push_back(corner.technology.max_clock.front());
  }
  std::ranges::sort(technology.max_clock, {}, &energy::ClockPoint::voltage_v);
  technology.energy_exponent = slope(
      corners, [](const Corner& corner) { return std::log(corner.technology.nominal_v); },
      [](const Corner& corner) { return std::log(corner.energy_j); });
  if (std::ranges::all_of(corners, [](const Corner& corner) { return corner.leakage_w > 0; })) {
    technology.leakage_per_v = slope(
        corners, [](const Corner& corner) { return corner.technology.nominal_v; },
        [](const Corner& corner) { return std::log(corner.leakage_w); });
  }
  return technology;
}

}  // namespace hdsim::gates
