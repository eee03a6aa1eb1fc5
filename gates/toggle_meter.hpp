#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "gates/netlist.hpp"
#include "gates/timing.hpp"

namespace hdsim::gates {

/// The dynamic energy of a block.
struct Energy {
  double clock_j = 0;    ///< Of the clock's edges, in its tree and its gates and at its pins.
  double storage_j = 0;  ///< Of the flip-flops' other pins.
  double logic_j = 0;

  [[nodiscard]] double total_j() const { return clock_j + storage_j + logic_j; }
};

/// Prices each edge of each net: C V^2 / 2 for every pin on it, and the cells' internal energy for
/// that edge, state, slew and load. A pin's cost goes to its cell's block.
class ToggleMeter {
 public:
  /// The netlist must outlive it.
  ToggleMeter(const Netlist& netlist, const Slews& slews, double supply_v, std::size_t blocks);

  /// A net's first value is no edge.
  void set(Net net, bool value);
  /// Prices the edges since the last call, which are taken to be simultaneous.
  void settle();

  [[nodiscard]] const std::vector<Energy>& energies() const { return energies_; }
  [[nodiscard]] std::uint64_t cycles() const { return cycles_; }

 private:
  struct Terminal {
    std::size_t instance;
    std::size_t pin;
    double Energy::*account;
    double charge_j;
    std::vector<std::array<double, 2>> internal_j;  ///< By the pin's `energies`, and by edge.
  };

  struct Wire {
    std::vector<Terminal> terminals;
    bool is_known = false;
    bool value = false;
    std::uint64_t changed_at = 0;
  };

  [[nodiscard]] double internal_j(const Terminal& terminal, bool rising) const;

  const Netlist& netlist_;
  std::vector<Wire> wires_;
  std::vector<std::uint8_t> states_;  ///< By instance, a bit a pin.
  std::vector<Net> changed_;
  std::uint64_t moment_ = 1;
  std::uint64_t cycles_ = 0;
  std::vector<Energy> energies_;
};

}  // namespace hdsim::gates
