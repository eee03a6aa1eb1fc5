#pragma once

#include <array>
#include <span>

#include "core/random.hpp"
#include "faultsim/bit_string.hpp"

namespace hdsim::faultsim {

/// Eight xoshiro256++ generators side by side, for drawing in bulk. There are eight on every CPU,
/// so the values do not depend on the width of its vectors.
class LaneStream {
 public:
  static constexpr std::size_t lanes = BitString::Line::lanes;
  /// A mask's rate is a multiple of one in `mask_steps`.
  static constexpr unsigned mask_steps = 256;

  using State = std::array<BitString::Line, 4>;

  explicit LaneStream(RandomStream key);

  /// Draws exponential variates of mean 1, a multiple of `lanes` of them.
  void fill(std::span<double> variates);
  /// Sets each bit with probability `steps / mask_steps`, which lies strictly between 0 and 1.
  void fill(std::span<BitString::Line> mask, unsigned steps);

 private:
  State state_;
};

}  // namespace hdsim::faultsim
