#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "faultsim/guard.hpp"
#include "faultsim/word_kernels.hpp"

namespace hdsim::faultsim {

/// What a list of flips leaves of a model once a guard has seen them. It is `Guard::recover` for
/// the faulty words alone, so its cost follows the number of flips.
class Damage {
 public:
  /// Starts afresh from the flipped `cells`, given in rising order.
  void assess(Guard& guard, std::uint64_t trial, std::span<const Cell> cells);

  /// No word has errors in two lanes.
  [[nodiscard]] std::span<const FaultBlock> blocks() const { return {blocks_.data(), size_}; }
  [[nodiscard]] const FlipCounts& flips() const { return flips_; }

 private:
  void decode(const Guard& guard, Label class_index, std::span<const Cell> cells);
  void erase(const Layout& layout, Label class_index, std::size_t codeword);
  void locate_uncorrected(const Layout& layout, bool flagged);
  void limit_flags(Guard& guard, std::uint64_t trial);
  [[nodiscard]] std::span<FaultBlock> room(std::size_t blocks);

  std::vector<FaultBlock> blocks_;  // Only ever grows; the first `size_` are in use.
  std::size_t size_ = 0;
  std::size_t free_lanes_ = 0;  // Of the last block, while words are being erased.
  FlipCounts flips_;
  std::vector<Cell> uncorrected_;  // Between the margins that `locate_words` needs.
};

}  // namespace hdsim::faultsim
