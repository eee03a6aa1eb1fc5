#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

#include "core/samples.hpp"
#include "hdc/kernels/aligned.hpp"

namespace hdsim::hdc::kernels {

/// Signs along a diagonal: place p sums the `window` features from p + `first_feature`, modulo
/// their number.
///
/// In a block of 64 places, lane i of a line holds two signs of place 2 i + phase, so that the
/// features need no rearranging. A block is a line of biases for each phase, and then each phase's
/// window. If the band slides, the odd phase has no window, but adds two terms to the even one's
/// sum: the one that leaves the window, negated, and the one that enters it.
class Band {
 public:
  struct Shape {
    std::size_t features = 0;
    std::size_t places = 0;
    std::size_t first_feature = 0;
    std::size_t window = 0;
    bool slides = false;  ///< Whether a window's signs are the last one's, moved on by one.

    [[nodiscard]] std::size_t window_lines() const { return ceil_div(window, 2); }
    [[nodiscard]] std::size_t block_lines() const {
      return 2 + window_lines() + (slides ? 2 : window_lines());
    }
  };

  static constexpr std::size_t line_lanes = 32;
  /// The widest window whose sums fit a lane.
  static constexpr std::size_t max_window = 255;

  explicit Band(const Shape& shape)
      : shape_(shape), lines_(ceil_div(shape.places, 64) * shape.block_lines() * line_lanes) {}

  /// The places of a band that slides must be set in rising order, each once.
  void set_window(std::size_t place, std::span<const std::int8_t> signs);

  /// Writes `padded(places)` sums a sample.
  void sums(std::span<const Feature> samples, std::int32_t* sums) const;
  /// Writes `padded(places)` bits a sample, set where the sum is not negative.
  void signs(std::span<const Feature> samples, std::uint64_t* signs) const;

 private:
  Shape shape_;
  AlignedVector<std::int16_t> lines_;
};

}  // namespace hdsim::hdc::kernels
