#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>

#include "faultsim/layout.hpp"
#include "hdc/config.hpp"
#include "models/hdsim_registers.h"

namespace hdsim::models {

// The defaults of all blocks are the constants of the preset fdx22, which gives their grounds.
inline constexpr double default_clock_mhz = 200;

/// A number of lanes; without a value, `auto`.
using Lanes = std::optional<std::uint64_t>;

/// The links between the stages.
struct StreamConfig {
  std::uint64_t width_bits = 256;
  std::uint64_t fifo_depth = 2;  ///< The records at a stage's input.
};

/// The size of a model and how it is stored. Blocks that work together must be given the same.
struct ModelShape {
  std::size_t classes = 10;
  std::size_t dimensions = 4000;
  unsigned word_bits = 1;
  unsigned query_bits = 1;  ///< The width of an encoded element.
  faultsim::ProtectionConfig protection{};
  hdc::Similarity similarity = hdc::Similarity::Cosine;

  [[nodiscard]] bool has_norms() const { return hdc::has_norms(similarity, word_bits); }
  [[nodiscard]] bool stores_norms() const {
    return has_norms() && protection.norms == faultsim::Norms::Stored;
  }
  /// Throws std::invalid_argument for a shape that cannot be stored.
  [[nodiscard]] faultsim::Layout layout() const;
  /// A class without its check bits, and a query, each packed.
  [[nodiscard]] std::size_t class_bytes() const { return ceil_div(dimensions * word_bits, 8); }
  [[nodiscard]] std::size_t query_bytes() const { return ceil_div(dimensions * query_bits, 8); }
};

/// What follows a sample's features or encoded vector, where it is to be learned from.
struct Trailer {
  static constexpr std::uint16_t no_rival = HDSIM_NO_RIVAL;

  std::uint16_t label = 0;
  std::uint16_t rival = no_rival;  ///< In a dictated correction, the class to subtract it from.
};

/// Counts a pass over so many `records` off in batches of `size`. The default has no boundaries.
struct Batches {
  std::uint64_t records = 0;
  std::uint64_t size = 1;
  std::uint64_t done = 0;

  /// Counts a record. Returns whether it ends a batch that another follows.
  bool advance() { return ++done < records && done % size == 0; }
};

/// The index of a class.
using Prediction = std::uint32_t;

}  // namespace hdsim::models
