#include <algorithm>
#include <cstdio>
#include <map>

#include <fmt/format.h>

#include "core/random.hpp"
#include "gates/measure.hpp"
#include "os/tool.hpp"
#include "tests/gates/toy.hpp"
#include "tests/support/data_folder.hpp"

namespace hdsim::tests {
namespace {

constexpr const char* debian_library = "/usr/share/qflow/tech/osu018/osu018_stdcells.lib";

bool has_gate_tools() {
  return exists(std::filesystem::path(debian_library)) &&
         run_tool({{"which", "sta", "iverilog"}}).exit_code == 0;
}

/// Flip-flops on the clock, net 2, whose other inputs are at rest.
gates::Netlist idle_registers(const gates::Kit& kit, std::size_t count) {
  gates::Netlist netlist{"top", 3, 2, {{"clk", true, {2}}}};
  const gates::StandardCell& cell = *kit.flip_flop;
  while (netlist.instances.size() < count) {
    std::vector<gates::Net> nets;
    for (std::size_t pin = 0; pin < cell.pins.size(); ++pin) {
      nets.push_back(pin == cell.control.clock ? 2
                     : pin < cell.inputs       ? cell.control.rest >> pin & 1U
                                               : netlist.nets++);
    }
    netlist.instances.push_back({&cell, 0, nets});
  }
  return netlist;
}

gates::Measurement run_cycles(const gates::Workshop& workshop, const gates::Netlist& netlist,
                              const gates::Kit& kit, std::size_t blocks, int cycles) {
  workshop.write("bench.sv", fmt::format(R"(module bench;
  logic clk = 0;
  top dut (.clk);
  initial begin repeat ({}) #1 clk = !clk; #1 $display("PASS"); end
endmodule)",
                                         2 * cycles));
  return measure(workshop, netlist, kit, blocks, {});
}

TEST_CASE("buffers leave no net with too many pins, and every pin on its signal") {
  const gates::Kit kit(gates::Liberty(toy_text(), "toy.lib"));
  RandomStream random(1, "buffers");
  for (int round = 0; round < 20; ++round) {
    const std::size_t count = 1 + random.below(3000);
    gates::Netlist netlist = idle_registers(kit, count);
    add_buffers(netlist, kit);
    const std::vector<bool> is_clock = netlist.clock_nets();
    std::map<gates::Net, std::size_t> pins;
    for (const gates::Netlist::Instance& instance : netlist.instances) {
      ++pins[instance.nets.front()];
    }
    CHECK(pins[2] <= gates::Kit::max_fan_out);
    CHECK(std::ranges::all_of(pins, [&](const auto& net) {
      return is_clock[net.first] && net.second <= 2 * gates::Kit::max_fan_out;
    }));
    CHECK(netlist.instances.size() - count <= count / 15 + 3);
  }
}

TEST_CASE("a divider and a hazard cost what they do on paper" * doctest::test_suite("slow") *
          doctest::skip(!has_gate_tools())) {
  const gates::Kit kit(gates::Liberty(toy_text(), "toy.lib"));
  // Net 3 is Q, and net 4 its inverse and D. Their AND is 0 but for 100 ps after Q rises.
  const gates::Netlist netlist{
      "top",
      6,
      2,
      {{"clk", true, {2}}},
      {{kit.flip_flop, 0, {2, 4, 1, 3}}, {kit.inverter, 0, {3, 4}}, {kit.and_gate, 1, {3, 4, 5}}}};
  Observer nobody;
  const gates::Workshop workshop("toy-", nobody);
  const auto [blocks, cycles] = run_cycles(workshop, netlist, kit, 2, 10);
  CHECK(cycles == 10);
  CHECK(blocks[0].critical_path_s == near((200 + 100 + 40) * 1e-12, 1e-4));
  CHECK(blocks[0].leakage_w == near(60e-12));
  CHECK(blocks[1].area_m2 == near(3e-12));

  // At 2 V an edge costs 2 fJ a femtofarad. The clock has 20 edges, and nets 3 and 4 have 10 each.
  // Five of the clock's rises find D high.
  CHECK(blocks[0].energy.clock_j == near((20 * 2 * 3 + 5 * 1000 + 5 * 3000) * 1e-15));
  CHECK(blocks[0].energy.storage_j == near((10 * 2 * 4 + 10 * 9) * 1e-15));
  // The inverter rises after a slew of 10 ps, into 6 fF.
  CHECK(blocks[0].energy.logic_j == near((10 * 2 * 1 + 5 * (1 + 2 + 6) + 5 * 2) * 1e-15, 1e-4));
  // Each of five glitches rises after A and falls after B.
  CHECK(blocks[1].energy.logic_j == near((20 * 2 * 2 + 5 * (50 + 700)) * 1e-15));
}

TEST_CASE("the clock's energy and the leakage are OpenSTA's" * doctest::test_suite("slow") *
          doctest::skip(!has_gate_tools())) {
  std::vector<std::filesystem::path> files{debian_library};
  if (has_data_folder()) {
    files.push_back(data_folder() / "liberty/sky130hd_tt.lib.xz");
    files.push_back(data_folder() / "liberty/sg13g2_stdcell_typ_1p20V_25C.lib.xz");
  }
  for (const std::filesystem::path& file : files) {
    const gates::Kit kit(gates::Liberty::read(file));
    gates::Netlist netlist = idle_registers(kit, 200);
    add_buffers(netlist, kit);
    Observer nobody;
    const gates::Workshop workshop("clock-", nobody);
    const gates::BlockCost cost = run_cycles(workshop, netlist, kit, 1, 4).blocks.front();
    workshop.write("power.tcl", R"(read_liberty cells.lib
read_verilog netlist.v
link_design top
create_clock -period 10 [get_ports clk]
set_propagated_clock [all_clocks]
set_power_activity -global -activity 0
report_power -digits 6)");
    const std::string log = workshop.run({"sta", "-no_init", "-exit", "power.tcl"}, "\nTotal");
    double internal_w = 0;
    double switching_w = 0;
    double leakage_w = 0;
    REQUIRE(std::sscanf(&log[log.find("\nTotal")], " Total %lf %lf %lf", &internal_w, &switching_w,
                        &leakage_w) == 3);
    INFO(kit.name, log);
    // OpenSTA 2.0.17 charges each edge the internal energy of both, and adds up states that exclude
    // one another, of which sg13g2's flip-flop has seven.
    if (!kit.name.starts_with("sg13g2")) {
      CHECK(cost.energy.clock_j / 4 == near((internal_w / 2 + switching_w) * 10e-9, 0.01));
    }
    CHECK(cost.leakage_w == near(leakage_w, 0.001));
  }
}

}  // namespace
}  // namespace hdsim::tests
