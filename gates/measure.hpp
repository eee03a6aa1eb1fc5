#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "gates/toggle_meter.hpp"
#include "gates/workshop.hpp"

namespace hdsim::gates {

struct BlockCost {
  std::uint64_t cells = 0;
  double area_m2 = 0;
  double logic_area_m2 = 0;  ///< Without the flip-flops and the clock's cells.
  double leakage_w = 0;
  double critical_path_s = 0;
  Energy energy{};  ///< Of the whole simulation.
};

struct Measurement {
  std::vector<BlockCost> blocks;
  std::uint64_t cycles = 0;
};

/// A run of the module `bench` in a workshop's bench.sv. Its instance `dut` is the netlist, and it
/// prints PASS if the answers are right.
struct BenchRun {
  std::vector<std::string> parameters;  ///< Each `NAME=VALUE`.
  std::uint64_t expected_cycles = 1;    ///< For the progress.
};

/// Times a netlist, simulates it with those delays, and prices what it did.
[[nodiscard]] Measurement measure(const Workshop& workshop, const Netlist& netlist, const Kit& kit,
                                  std::size_t blocks, const BenchRun& run);

}  // namespace hdsim::gates
