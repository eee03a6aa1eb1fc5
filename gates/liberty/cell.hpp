#pragma once

#include <array>
#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "gates/liberty/function.hpp"
#include "gates/liberty/liberty.hpp"

namespace hdsim::gates {

/// What a cell spends inside itself on an edge of a pin.
struct InternalEnergy {
  std::optional<std::size_t> cause;  ///< Of an output's edge: the input that it follows.
  std::optional<Function> when;      ///< Without one, it holds where no other does.
  std::array<Lookup, 2> edge_j;      ///< Falling and rising.
};

struct Pin {
  std::string name;
  double capacitance_f = 0;
  Function function{};  ///< Of an output.
  std::vector<InternalEnergy> energies{};
  Lookup rise_delay_s{};            ///< Of an output's first arc.
  std::vector<std::size_t> arcs{};  ///< The inputs from which an output has a delay.
};

/// A standard cell. The variables of its functions are its pins and, after them, its state.
struct StandardCell {
  enum class Kind { Logic, FlipFlop, Latch, ClockGate };

  /// The pins of a cell that is not `Logic`. It acts on the rising edge, or while the clock is
  /// high.
  struct Control {
    std::size_t clock = 0;
    std::size_t data = 0;  ///< Of a clock gate, the enable.
    std::size_t rest = 0;  ///< The other inputs' levels, a bit a pin, at which they do nothing.
  };

  std::string name;
  Kind kind = Kind::Logic;
  double area_m2 = 0;
  double leakage_w = 0;
  std::size_t inputs = 0;
  std::vector<Pin> pins{};  ///< The inputs come first.
  Control control{};

  [[nodiscard]] std::size_t outputs() const { return pins.size() - inputs; }
  [[nodiscard]] Function state() const { return variable(pins.size()); }
};

/// Gives nothing for a cell that synthesis has no use for, such as a level shifter, a scan
/// flip-flop or one marked `dont_use`. Throws InputError if it is wrongly written.
[[nodiscard]] std::optional<StandardCell> read_cell(const Liberty& liberty, const Statement& cell);

}  // namespace hdsim::gates
