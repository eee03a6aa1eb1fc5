#include "gates/synthesis.hpp"

#include <algorithm>
#include <sstream>

#include <fmt/format.h>

#include "gates/cell_views.hpp"

namespace hdsim::gates {

std::string split_into_blocks(const Circuit& circuit, bool keeps_rams) {
  std::string script = fmt::format(
      "read_verilog -defer -sv rtl/*.sv\n{}hierarchy -top {}\n",
      keeps_rams ? "delete $abstract\\ram\nread_verilog -lib -sv rtl/ram.sv\n" : "", circuit.top);
  script += "proc\nflatten\nmemory_collect\n";
  for (const std::string& input : circuit.idle_inputs) {
    script += fmt::format("delete -port {0}/{1}\n", circuit.top, input);
  }
  // Constants cross the blocks' borders first, so that each holds only what the design uses.
  script += "setundef -undriven -zero\nopt_expr\nopt_clean\n";
  for (std::size_t index = 0; index + 1 < circuit.blocks.size(); ++index) {
    script += fmt::format("setattr -set submod \"{}\" {}/c:*{}.*\n", index, circuit.top,
                          circuit.blocks[index]);
  }
  return script +
         "opt_dff -nosdff\nopt_expr\nopt_dff -nosdff\nopt_expr\nopt_clean "
         "-purge\nsplitnets\nsubmod\n";
}

void run_yosys(const Workshop& workshop, const std::string& script) {
  std::istringstream lines(script);
  std::string ticking;
  for (std::string line; std::getline(lines, line);) {
    ticking += line + "\ntee -q -a /dev/fd/3 log .\n";
  }
  workshop.write("synthesis.ys", ticking);
  const auto commands = static_cast<double>(std::ranges::count(script, '\n'));
  double done = 0;
  workshop.run({"yosys", "-s", "synthesis.ys"}, {}, [&](std::string_view ticks) {
    done += static_cast<double>(std::ranges::count(ticks, '.'));
    workshop.observer().progress("synthesis", done / commands);
  });
}

Netlist synthesize(const Workshop& workshop, const Circuit& circuit, const Kit& kit) {
  workshop.write("boxes.v", black_boxes(kit));
  workshop.write("mapping.v", mapping_rules(kit));
  workshop.write("cells.genlib", gate_library(kit));
  std::string script =
      "read_verilog -lib boxes.v\n" + split_into_blocks(circuit, true) + R"(opt -nosdff -share_all
wreduce
opt_clean
wreduce
opt_clean
techmap -map arithmetic.v -map gating.v
opt_merge -share_all
opt_clean
alumacc
techmap -map popcount.v
maccmap
techmap -map adders.v
techmap t:$fa %n
opt_expr
opt_merge
opt_dff -nodffe -nosdff
opt_expr
opt_clean
techmap -map adders.v
dfflegalize -cell $_DFF_P_ 01
techmap -map mapping.v
techmap
abc -genlib cells.genlib -script +strash;dch;amap,-m
techmap -map constants.v
opt_clean
)";
  script += fmt::format("setattr -set block {} {}/c:*\n", circuit.blocks.size() - 1, circuit.top);
  for (std::size_t index = 0; index + 1 < circuit.blocks.size(); ++index) {
    script += fmt::format("setattr -set block {0} {1}_{0}/c:*\n", index, circuit.top);
  }
  run_yosys(workshop, script + "flatten\nopt_clean -purge\nwrite_json netlist.json\n");
  Netlist netlist = read_netlist(workshop.read("netlist.json"), circuit.top, kit);
  add_buffers(netlist, kit);
  return netlist;
}

}  // namespace hdsim::gates
