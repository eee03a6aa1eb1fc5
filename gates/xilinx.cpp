#include "gates/xilinx.hpp"

#include <map>
#include <string>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "core/integers.hpp"

namespace hdsim::gates {
namespace {

energy::Resources count_cells(const nlohmann::json& module) {
  // Xilinx UG474: the LUTs that a memory or a shift register takes.
  const std::map<std::string, std::uint64_t> memory_luts{
      {"RAM32M", 4},    {"RAM64M", 4},   {"RAM32X1D", 2}, {"RAM64X1D", 2},
      {"RAM128X1D", 4}, {"RAM32X1S", 1}, {"RAM64X1S", 1}, {"RAM128X1S", 2},
      {"RAM256X1S", 4}, {"SRL16E", 1},   {"SRLC32E", 1}};
  energy::Resources used;
  std::uint64_t half_brams = 0;
  for (const nlohmann::json& cell : module.at("cells")) {
    const std::string type = cell.at("type");
    used.luts += memory_luts.contains(type)                 ? memory_luts.at(type)
                 : type.starts_with("LUT") || type == "INV" ? 1
                                                            : 0;
    used.flip_flops += type.starts_with("FD") ? 1 : 0;
    used.dsps += type.starts_with("DSP48") ? 1 : 0;
    half_brams += type.starts_with("RAMB36") ? 2 : type.starts_with("RAMB18") ? 1 : 0;
  }
  used.bram36 = ceil_div(half_brams, 2);
  return used;
}

}  // namespace

std::vector<energy::Resources> synthesize_for_xilinx(const Workshop& workshop,
                                                     const Circuit& circuit) {
  // With the wide multiplexers, ABC takes up to twice the LUTs for a level less.
  run_yosys(workshop,
            split_into_blocks(circuit, false) +
                fmt::format("synth_xilinx -family xc7 -top {} -nowidelut -noiopad -noclkbuf\n"
                            "delete =A:blackbox =A:whitebox\nwrite_json netlist.json\n"
                            "flatten\nhierarchy -top {}\nwrite_verilog -noattr netlist.v\n",
                            circuit.top, circuit.top));
  const nlohmann::json modules = nlohmann::json::parse(workshop.read("netlist.json")).at("modules");
  std::vector<energy::Resources> blocks;
  for (std::size_t index = 0; index + 1 < circuit.blocks.size(); ++index) {
    const std::string name = fmt::format("{}_{}", circuit.top, index);
    blocks.push_back(modules.contains(name) ? count_cells(modules.at(name)) : energy::Resources());
  }
  blocks.push_back(count_cells(modules.at(circuit.top)));
  return blocks;
}

}  // namespace hdsim::gates
