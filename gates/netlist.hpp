#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "gates/liberty/kit.hpp"

namespace hdsim::gates {

/// The nets 0 and 1 are those constants.
using Net = std::size_t;

/// Cells of a `Kit`, which must outlive it. In Verilog, instance i is `ci` and net i is `ni`.
struct Netlist {
  struct Instance {
    const StandardCell* cell;
    std::size_t block;
    std::vector<Net> nets;  ///< By pin.
  };

  struct Port {
    std::string name;
    bool is_input;
    std::vector<Net> nets;
  };

  /// An instance of rtl/ram.sv, which stays a black box.
  struct Ram {
    std::vector<Port> ports;
    std::size_t width;
    std::size_t rows;
  };

  std::string top;
  std::size_t nets = 2;
  Net clock = 0;
  std::vector<Port> ports{};
  std::vector<Instance> instances{};
  std::vector<Ram> rams{};

  /// By net, whether it carries the clock, buffered, gated or inverted.
  [[nodiscard]] std::vector<bool> clock_nets() const;
};

/// Reads what Yosys's `write_json` gave. A cell's attribute `block` is the number of its block.
[[nodiscard]] Netlist read_netlist(const std::string& json, const std::string& top, const Kit& kit);

/// Gives each block a tree of buffers on every net, the clock too, that has too many pins in it.
void add_buffers(Netlist& netlist, const Kit& kit);

/// The top module. Any `parameters` are by instance.
[[nodiscard]] std::string to_verilog(const Netlist& netlist,
                                     const std::vector<std::vector<long>>& parameters = {});
/// The modules of its RAMs: empty, or around rtl/ram.sv.
[[nodiscard]] std::string ram_modules(const Netlist& netlist, bool are_empty);

}  // namespace hdsim::gates
