#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "faultsim/site.hpp"
#include "models/memory/sram_plan.hpp"

namespace hdsim::models {

/// A lane handles one stored word a cycle. With no number, an engine takes what the memory gives.
struct SearchHardware {
  Lanes lanes{};          ///< It overrides the next two.
  Lanes hamming_lanes{};  ///< For binary queries against one-bit words.
  Lanes cosine_lanes{};   ///< For all else.
  std::uint64_t pipeline_cycles = 8;
  /// Builds the cosine engine for queries at least this wide. Without a value it fits its queries.
  std::optional<std::uint64_t> query_bits{};
};

struct SearchConfig {
  ModelShape model{};
  SearchHardware hardware{};
  StreamConfig stream{};
  SramHardware memory{};  ///< The banks that it reads.
  double clock_mhz = default_clock_mhz;
  bool lowered = false;    ///< Whether its queries wait on the memory's supply, and so can fail.
  std::uint64_t seed = 1;  ///< Of those faults.
  std::uint64_t period_cycles = 0;   ///< From one query to the next, if another block is slower.
  std::vector<std::int64_t> bias{};  ///< Added to each class's dot product. It may be empty.

  /// Whether the cosine comes down to the Hamming distance, which takes a far smaller engine.
  [[nodiscard]] bool is_binary() const { return model.word_bits == 1 && model.query_bits == 1; }
  /// The width of a score's dot product.
  [[nodiscard]] std::uint64_t dot_bits() const;
};

struct SearchPlan {
  explicit SearchPlan(const SearchConfig& config);

  std::uint64_t lanes = 0;
  faultsim::Banks query_banks;
  Step query;  ///< Copying a query from the FIFO to its store.
  Step score;  ///< One class.
  /// The fewest cycles in which it can take a class, with any that it loses to aligning the words.
  std::uint64_t pace = 0;
  std::uint64_t period_cycles = 0;  ///< From one query to the next.
  std::vector<Part> parts;
  std::vector<Path> paths;
  Path to_guard;  ///< Through its aligner, which comes before the guard.
};

}  // namespace hdsim::models
