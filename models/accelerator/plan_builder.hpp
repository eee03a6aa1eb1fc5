#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "core/action.hpp"
#include "models/accelerator/config.hpp"

namespace hdsim::models {

/// An on-chip memory of equal banks side by side.
struct Ram {
  std::uint64_t port_bits = 0;
  std::uint64_t banks = 0;
  std::uint64_t rows = 0;

  /// Holds `bits` in banks `port_bits` wide, enough of them to move `bits_a_cycle`.
  [[nodiscard]] static Ram sized(std::uint64_t bits, std::uint64_t bits_a_cycle,
                                 std::uint64_t port_bits);
  /// The FIFO of a stage whose records have `record_bits`.
  [[nodiscard]] static Ram fifo(const StreamConfig& stream, std::uint64_t record_bits);

  [[nodiscard]] Part part() const;
  /// The accesses that move `bits`.
  [[nodiscard]] ActionCount reads(std::string name, std::uint64_t bits) const;
  [[nodiscard]] ActionCount writes(std::string name, std::uint64_t bits) const;
};

/// Lists a step's actions together with the hardware that performs them, so that the energy and the
/// area of a module cannot drift apart.
struct PlanBuilder {
  std::vector<ActionCount>& actions;
  std::vector<Part>& parts;

  /// `units` of the hardware perform `action` `count` times between them.
  void add(std::string name, const Action& action, std::uint64_t count, std::uint64_t units);
  /// A record crosses the stream into the stage's FIFO, which is returned.
  Ram add_input(const StreamConfig& stream, std::uint64_t record_bits);
};

/// The width of a sum of `terms` values of `bits` bits.
[[nodiscard]] std::uint64_t sum_bits(std::uint64_t bits, std::uint64_t terms);

}  // namespace hdsim::models
