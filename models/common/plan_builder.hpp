#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "core/action.hpp"
#include "models/common/config.hpp"

/// A plan sizes one block: its lanes, what each of its steps takes, and the parts that it is built
/// from. Plans need no SystemC, so a design can be sized without simulating it. Their constructors
/// throw std::invalid_argument, naming the field, for a block that cannot be built.
namespace hdsim::models {

/// One step of a block, were it never to stall.
struct Step {
  std::uint64_t cycles = 0;
  std::vector<ActionCount> actions;
};

/// That of a buffer or a table, which may be among the sites whose voltage is scaled.
[[nodiscard]] constexpr Supply buffer_supply(bool lowered) {
  return lowered ? Supply::Memory : Supply::Logic;
}

/// An on-chip memory of equal banks side by side.
struct Ram {
  std::uint64_t port_bits = 0;
  std::uint64_t banks = 0;
  std::uint64_t rows = 0;
  Supply supply = Supply::Logic;

  /// Holds `bits` in banks `port_bits` wide, enough of them to move `bits_a_cycle`.
  [[nodiscard]] static Ram sized(std::uint64_t bits, std::uint64_t bits_a_cycle,
                                 std::uint64_t port_bits);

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
  /// From one step to the next. What has no gated clock ticks in each of them.
  std::uint64_t period_cycles = 0;

  /// `units` of the hardware perform `action` `count` times between them. Actions of one name may
  /// differ in width, activity and depth, and become one of their mean price.
  void add(std::string_view name, const Action& action, std::uint64_t count, std::uint64_t units);
  /// The same, of `units` that each perform it so many `times`.
  void add_each(std::string_view name, const Action& action, std::uint64_t units,
                std::uint64_t times);
  /// A record crosses the stream into the stage's FIFO, which is returned.
  Ram add_input(const StreamConfig& stream, std::uint64_t record_bits,
                Supply supply = Supply::Logic);
};

/// Returns `value`, or throws std::invalid_argument that names `field`.
std::uint64_t require_within(std::string_view field, std::uint64_t value, std::uint64_t low = 1,
                             std::uint64_t high = UINT32_MAX);

/// The width of a sum of `terms` values of `bits` bits.
[[nodiscard]] std::uint64_t sum_bits(std::uint64_t bits, std::uint64_t terms);

}  // namespace hdsim::models
