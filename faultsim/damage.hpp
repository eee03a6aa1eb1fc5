#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "faultsim/fault_source.hpp"
#include "faultsim/guard.hpp"
#include "faultsim/word_kernels.hpp"

namespace hdsim::faultsim {

/// What a list of flips leaves of a model once a guard has seen them. It is `Guard::recover` for
/// the faulty words alone, so its cost follows the number of flips.
class Damage {
 public:
  /// Starts afresh from the flipped `cells` of `source`, given in rising order.
  void assess(Guard& guard, FaultSource& source, std::uint64_t trial, std::span<const Cell> cells);

  /// No word has errors in two lanes.
  [[nodiscard]] std::span<const FaultBlock> blocks() const { return {blocks_.data(), size_}; }
  [[nodiscard]] const FlipCounts& flips() const { return flips_; }

 private:
  void decode(const Guard& guard, std::size_t class_index, std::span<const Cell> cells);
  void add_words(const Layout& layout, std::span<const Cell> bits, bool flagged);
  void limit_flags(Guard& guard, FaultSource& source, std::uint64_t trial);

  std::vector<FaultBlock> blocks_;  // Only ever grows; the first `size_` are in use.
  std::size_t size_ = 0;
  FlipCounts flips_;
  // What a code leaves, counted without its check bits: the bits that are still wrong, and one bit
  // of each word that it gave up on, whose flag has word masking zero it.
  std::vector<Cell> uncorrected_;
  std::vector<Cell> abandoned_;
};

}  // namespace hdsim::faultsim
