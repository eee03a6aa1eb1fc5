#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "faultsim/site.hpp"
#include "models/common/plan_builder.hpp"

namespace hdsim::models {

using faultsim::Packing;

/// As many banks as leave each so many `rows`, up to `max`.
struct AutoBanks {
  std::uint64_t rows = 256;
  std::uint64_t max = 32;
};

struct SramHardware {
  std::optional<std::uint64_t> banks = 32;  ///< Without a value, `auto_banks` decides.
  std::uint64_t ports = 1;                  ///< Of each bank: 1 or 2.
  std::uint64_t port_bits = 64;             ///< The width of a bank's row.
  Packing packing = Packing::Dense;
  std::uint64_t latency_cycles = 1;
  std::uint64_t interleave = 1;  ///< So many codewords alternate along a row.
  AutoBanks auto_banks{};
};

struct SramConfig {
  ModelShape model{};
  SramHardware hardware{};
  std::uint64_t seed = 1;  ///< Of the faults.
  double clock_mhz = default_clock_mhz;
  bool lowered = true;  ///< Whether it is on the supply that is scaled, and so can fail.
};

struct SramPlan {
  explicit SramPlan(const SramConfig& config);

  /// For a reader that takes `lanes` words a step. A step waits for the beats that hold its
  /// codewords, and no beat is read before a step needs it.
  [[nodiscard]] std::uint64_t class_cycles(std::uint64_t lanes) const;

  faultsim::Layout layout;
  faultsim::Banks banks;
  std::uint64_t class_rows = 0;  ///< The bank rows that a class takes.
  std::uint64_t rows_a_cycle = 0;
  std::uint64_t port_cycles = 0;    ///< To move a class through all ports.
  std::uint64_t beat_bits = 0;      ///< What they give in a cycle, without vacant cells.
  std::uint64_t codeword_bits = 0;  ///< Of those, from one codeword to the next.
  std::uint64_t words_a_cycle = 0;  ///< In whole codewords, if a beat holds one; at most a class.
  Action read;                      ///< One row of one bank.
  Action write;
  std::vector<Part> parts;
};

}  // namespace hdsim::models
