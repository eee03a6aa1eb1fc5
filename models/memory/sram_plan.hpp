#pragma once

#include <cstdint>
#include <vector>

#include "core/named.hpp"
#include "models/common/plan_builder.hpp"

namespace hdsim::models {

enum class Packing {
  Dense,    ///< Every bit of a row is used, so a word may straddle two banks.
  Aligned,  ///< A bank's row holds whole words, with their check bits.
};

constexpr auto names(Packing) { return in_order<Packing>("dense", "aligned"); }

struct SramHardware {
  std::uint64_t banks = 32;
  std::uint64_t ports = 1;       ///< Of each bank: 1 or 2.
  std::uint64_t port_bits = 64;  ///< The width of a bank's row.
  Packing packing = Packing::Dense;
  std::uint64_t latency_cycles = 1;
};

struct SramConfig {
  ModelShape model{};
  SramHardware hardware{};
  std::uint64_t seed = 1;  ///< Of the faults.
  double clock_mhz = default_clock_mhz;
};

struct SramPlan {
  explicit SramPlan(const SramConfig& config);

  faultsim::Layout layout;
  std::uint64_t class_rows = 0;  ///< The bank rows that a class takes.
  std::uint64_t rows_a_cycle = 0;
  std::uint64_t port_cycles = 0;    ///< To move a class through all ports.
  std::uint64_t words_a_cycle = 0;  ///< At most a class.
  Action read;                      ///< One row of one bank, on the scaled supply.
  Action write;
  std::vector<Part> parts;
};

}  // namespace hdsim::models
