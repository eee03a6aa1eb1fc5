#pragma once

#include <array>
#include <span>
#include <vector>

#include "core/random.hpp"
#include "faultsim/bit_string.hpp"
#include "faultsim/weakness.hpp"

namespace hdsim::faultsim {

/// Eight generators side by side, for drawing in bulk. There are eight on every CPU, so the values
/// do not depend on the width of its vectors.
///
/// They are xoshiro256++ or, in the quick functions, SFC64, which takes two thirds of the
/// instructions. A stream is used as one kind only.
class LaneStream {
 public:
  static constexpr std::size_t lanes = BitString::Line::lanes;
  /// A mask's rate is a multiple of one in `mask_steps`.
  static constexpr unsigned mask_steps = 256;
  /// From here up, a float holds even the longest gap to a fraction of a cell.
  static constexpr double least_quick_hazard = 0x1p-17;

  using State = std::array<BitString::Line, 4>;

  explicit LaneStream(RandomStream key);

  /// Picks each cell with the probability that `hazard` times its region's weakness gives. Writes
  /// the picks in rising order to the start of `cells`, which only grows, and returns their number.
  /// It may draw ahead, so it is a stream's last use.
  std::size_t pick(std::span<const Region> regions, double hazard, std::vector<Cell>& cells) &&;
  /// Sets each bit with probability `steps / mask_steps`, which lies strictly between 0 and 1.
  void fill(std::span<BitString::Line> mask, unsigned steps);

  /// The same for `end` equal cells, in single precision, which needs `least_quick_hazard`.
  std::size_t pick_quickly(Cell end, double hazard, std::vector<Cell>& cells) &&;
  void fill_quickly(std::span<BitString::Line> mask, unsigned steps);

 private:
  State state_;
};

}  // namespace hdsim::faultsim
