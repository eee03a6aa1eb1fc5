#include "gates/cell_views.hpp"

#include <vector>

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace hdsim::gates {
namespace {

using Kind = StandardCell::Kind;

std::string cell_head(const StandardCell& cell) {
  std::vector<std::string> ports;
  for (const Pin& pin : cell.pins) {
    ports.push_back((ports.size() < cell.inputs ? "input " : "output ") + pin.name);
  }
  return fmt::format("module {} ({});\n", cell.name, fmt::join(ports, ", "));
}

/// `nets` are those of its inputs, and then of its outputs.
std::string instance(const StandardCell& cell, std::string_view name,
                     const std::vector<std::string>& nets) {
  std::vector<std::string> links;
  for (const Pin& pin : cell.pins) {
    links.push_back(fmt::format(".{}({})", pin.name, nets.at(links.size())));
  }
  return fmt::format("  {} {} ({});\n", cell.name, name, fmt::join(links, ", "));
}

/// A flip-flop, a latch or a clock gate, whose other inputs are at rest.
std::string controlled(const StandardCell& cell, const std::string& clock, const std::string& data,
                       const std::string& output) {
  std::vector<std::string> nets;
  for (std::size_t pin = 0; pin < cell.inputs; ++pin) {
    nets.push_back(pin == cell.control.clock ? clock
                   : pin == cell.control.data
                       ? data
                       : fmt::format("1'b{}", cell.control.rest >> pin & 1U));
  }
  std::string source = "~inverse";
  for (std::size_t pin = cell.inputs; pin < cell.pins.size(); ++pin) {
    const bool is_inverse = cell.pins[pin].function == ~cell.state();
    nets.emplace_back(is_inverse ? "inverse" : "direct");
    source = is_inverse ? source : "direct";
  }
  return fmt::format("  wire direct, inverse;\n{}  assign {} = {};\n", instance(cell, "own", nets),
                     output, source);
}

/// A primitive that lists the output of each state of the inputs.
std::string truth_table(const StandardCell& cell, const Pin& output) {
  std::vector<std::string_view> inputs;
  for (std::size_t pin = 0; pin < cell.inputs; ++pin) {
    inputs.push_back(cell.pins[pin].name);
  }
  std::string text =
      fmt::format("primitive {0}_{1} (out, {2});\n  output out;\n  input {2};\n  table\n",
                  cell.name, output.name, fmt::join(inputs, ", "));
  for (std::size_t state = 0; state < std::size_t{1} << cell.inputs; ++state) {
    for (std::size_t pin = 0; pin < cell.inputs; ++pin) {
      text += fmt::format(" {}", state >> pin & 1U);
    }
    text += fmt::format(" : {:d};\n", output.function[state]);
  }
  return text + "  endtable\nendprimitive\n";
}

std::string behaviour(const StandardCell& cell, const Pin& output) {
  const std::string& clock = cell.pins[cell.control.clock].name;
  if (cell.kind == Kind::ClockGate) {
    return fmt::format("  and ({}, {}, state);\n", output.name, clock);
  }
  if (cell.kind != Kind::Logic) {
    return fmt::format("  {} ({}, state);\n", output.function == cell.state() ? "buf" : "not",
                       output.name);
  }
  std::string text = fmt::format("  {0}_{1} ({1}", cell.name, output.name);
  for (std::size_t pin = 0; pin < cell.inputs; ++pin) {
    text += ", " + cell.pins[pin].name;
  }
  return text + ");\n";
}

}  // namespace

std::string black_boxes(const Kit& kit) {
  std::string text = "module clock_gate (input CLK, EN, output GATED);\nendmodule\n";
  for (const auto& [name, cell] : kit.cells) {
    text += cell_head(cell) + "endmodule\n";
  }
  return text;
}

std::string mapping_rules(const Kit& kit) {
  std::string text = "module \\$_DFF_P_ (input C, D, output Q);\n" +
                     controlled(*kit.flip_flop, "C", "D", "Q") +
                     "endmodule\nmodule clock_gate (input CLK, EN, output GATED);\n";
  text += kit.clock_gate != nullptr
              ? controlled(*kit.clock_gate, "CLK", "EN", "GATED")
              : "  wire low, open;\n" + instance(*kit.inverter, "invert", {"CLK", "low"}) +
                    controlled(*kit.latch, "low", "EN", "open") +
                    instance(*kit.and_gate, "pass", {"CLK", "open", "GATED"});
  text += "endmodule\n";
  if (kit.full_adder != nullptr) {
    const bool sum_is_last = kit.full_adder->pins.back().function == sum_function();
    text += "module \\$fa #(parameter WIDTH = 1) (input A, B, C, output X, Y);\n" +
            instance(*kit.full_adder, "own",
                     {"A", "B", "C", sum_is_last ? "X" : "Y", sum_is_last ? "Y" : "X"}) +
            "endmodule\n";
  }
  return text;
}

std::string gate_library(const Kit& kit) {
  std::string text = "GATE ZERO 0 Y=CONST0;\nGATE ONE 0 Y=CONST1;\n";
  for (const auto& [name, cell] : kit.cells) {
    if (cell.kind != Kind::Logic || cell.outputs() > 1) {
      continue;
    }
    std::vector<std::string> terms;
    for (std::size_t state = 0; state < std::size_t{1} << cell.inputs; ++state) {
      std::vector<std::string> literals;
      for (std::size_t pin = 0; pin < cell.inputs; ++pin) {
        literals.push_back(((state >> pin & 1U) != 0 ? "" : "!") + cell.pins[pin].name);
      }
      if (cell.pins.back().function[state]) {
        terms.push_back(fmt::to_string(fmt::join(literals, "*")));
      }
    }
    text += fmt::format("GATE {} {:.4f} {}={}; PIN * UNKNOWN 1 999 1 0 1 0\n", name,
                        cell.area_m2 / kit.and_gate->area_m2, cell.pins.back().name,
                        fmt::join(terms, "+"));
  }
  return text;
}

std::string simulation_models(const Kit& kit) {
  std::string text = "`timescale 1ps / 1ps\n";
  for (const auto& [name, cell] : kit.cells) {
    std::string body;
    if (cell.kind != Kind::Logic) {
      const auto rule = cell.kind == Kind::FlipFlop ? "(posedge {}) state <= {} === 1'b1"
                        : cell.kind == Kind::Latch  ? "* if ({}) state = {} === 1'b1"
                                                    : "* if (!{}) state = {} === 1'b1";
      body = fmt::format("  reg state = 0;\n  always @{};\n",
                         fmt::format(fmt::runtime(rule), cell.pins[cell.control.clock].name,
                                     cell.pins[cell.control.data].name));
    }
    std::string paths;
    for (std::size_t pin = cell.inputs; pin < cell.pins.size(); ++pin) {
      const Pin& output = cell.pins[pin];
      text += cell.kind == Kind::Logic ? truth_table(cell, output) : "";
      body += behaviour(cell, output);
      for (const std::size_t input : output.arcs) {
        body += fmt::format("  parameter rise_{0}_{1} = 0, fall_{0}_{1} = 0;\n", input, pin);
        paths += fmt::format("    ({0} => {1}) = (rise_{2}_{3}, fall_{2}_{3});\n",
                             cell.pins[input].name, output.name, input, pin);
      }
    }
    text += fmt::format("{}{}  specify\n{}  endspecify\nendmodule\n", cell_head(cell), body, paths);
  }
  return text;
}

}  // namespace hdsim::gates
