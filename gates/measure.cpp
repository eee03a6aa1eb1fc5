#include "gates/measure.hpp"

#include <algorithm>

#include "gates/cell_views.hpp"
#include "gates/wave_reader.hpp"

namespace hdsim::gates {

Measurement measure(const Workshop& workshop, const Netlist& netlist, const Kit& kit,
                    std::size_t blocks, const BenchRun& run) {
  const Timing timing = time_netlist(workshop, netlist, kit, blocks);
  workshop.observer().progress("simulation", 0);
  workshop.write("simulated.v", simulation_models(kit) + ram_modules(netlist, false) +
                                    to_verilog(netlist, timing.delays_ps));
  std::vector<std::string> compile{"iverilog", "-g2012",    "-gspecify", "-sprobe",  "-sbench",
                                   "-o",       "bench.vvp", "probe.v",   "bench.sv", "simulated.v"};
  for (const std::string& parameter : run.parameters) {
    compile.insert(compile.begin() + 1, "-Pbench." + parameter);
  }
  workshop.run(compile);

  ToggleMeter meter(netlist, timing.slews, kit.supply_v, blocks);
  WaveReader waves(meter);
  workshop.run({"vvp", "-n", "bench.vvp"}, "PASS", [&](std::string_view text) {
    waves.read(text);
    workshop.observer().progress(
        "simulation", static_cast<double>(std::min(meter.cycles(), run.expected_cycles)) /
                          static_cast<double>(run.expected_cycles));
  });
  meter.settle();

  Measurement measurement{{}, meter.cycles()};
  for (std::size_t block = 0; block < blocks; ++block) {
    measurement.blocks.push_back(
        {.critical_path_s = timing.critical_path_s[block], .energy = meter.energies()[block]});
  }
  const std::vector<bool> is_clock = netlist.clock_nets();
  for (const auto& [cell, block, nets] : netlist.instances) {
    BlockCost& cost = measurement.blocks[block];
    ++cost.cells;
    cost.area_m2 += cell->area_m2;
    cost.leakage_w += cell->leakage_w;
    if (cell->kind == StandardCell::Kind::Logic && !is_clock[nets.back()]) {
      cost.logic_area_m2 += cell->area_m2;
    }
  }
  return measurement;
}

}  // namespace hdsim::gates
