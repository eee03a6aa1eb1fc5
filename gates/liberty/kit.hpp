#pragma once

#include <map>
#include <string>

#include "gates/liberty/cell.hpp"

namespace hdsim::gates {

/// The cells of a library that a netlist is built from: the smallest of each function.
class Kit {
 public:
  /// A cell drives this many pins at most, and a buffer twice as many.
  static constexpr std::size_t max_fan_out = 8;

  /// Throws InputError if the library lacks a cell or a table that the flow needs.
  explicit Kit(const Liberty& liberty);
  Kit(const Kit&) = delete;
  Kit& operator=(const Kit&) = delete;

  std::string name;
  double supply_v;
  double temperature_c;
  double latch_area_m2 = 0;  ///< Of the smallest latch, or else of the flip-flop.
  std::map<std::string, StandardCell> cells;
  std::string text;  ///< A Liberty file of these alone, with no model of wires.

  const StandardCell* flip_flop = nullptr;
  const StandardCell* buffer = nullptr;
  const StandardCell* inverter = nullptr;
  const StandardCell* and_gate = nullptr;
  const StandardCell* full_adder = nullptr;  ///< May be null.
  const StandardCell* clock_gate = nullptr;  ///< May be null;
  const StandardCell* latch = nullptr;       ///< then one is built from this.
};

[[nodiscard]] inline Function sum_function() { return variable(0) ^ variable(1) ^ variable(2); }

}  // namespace hdsim::gates
