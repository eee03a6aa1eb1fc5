#pragma once

#include <cstdint>
#include <vector>

#include "models/common/plan_builder.hpp"

namespace hdsim::models {

struct GuardHardware {
  std::uint64_t latency_cycles = 1;  ///< With any protection or none; masking fits within it.
  std::uint64_t code_cycles = 1;     ///< Added by parity and SECDED.
};

struct GuardConfig {
  ModelShape model{};  ///< Its protection says what the guard does.
  GuardHardware hardware{};
  std::size_t clients = 1;
  Lanes read_lanes{};      ///< The words that pass in a cycle; `auto` is a class.
  Lanes write_lanes{};     ///< Likewise, of those written.
  std::uint64_t seed = 1;  ///< Picks the cells that Razor misses.
  double clock_mhz = default_clock_mhz;
  std::uint64_t period_cycles = 0;  ///< From one query to the next.
  Path from_banks{};                ///< What the words have passed on their way to it.
};

struct GuardPlan {
  explicit GuardPlan(const GuardConfig& config);

  faultsim::Layout layout;
  std::uint64_t latency_cycles = 0;
  std::vector<ActionCount> read;  ///< Of one class.
  std::vector<ActionCount> write;
  std::vector<Part> read_parts;
  std::vector<Part> write_parts;
  std::vector<Path> paths;
};

}  // namespace hdsim::models
