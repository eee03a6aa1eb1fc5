#pragma once

// Kernels built on one step: four unsigned bytes times four signed ones, added to a 32-bit sum.

#include <cstddef>
#include <cstdint>
#include <span>

#include "core/samples.hpp"
#include "hdc/kernels/aligned.hpp"

namespace hdsim::hdc::kernels {

/// Four bytes, the first in the low bits.
using Quad = std::int32_t;

/// Features enter a product as unsigned bytes, with this added.
inline constexpr std::int32_t feature_offset = 128;

void offset_features(std::span<const Feature> features, std::uint8_t* bytes);

/// Rows of signed bytes, laid out to be multiplied by many rows of unsigned bytes at once.
class ByteMatrix {
 public:
  /// Rows whose quads lie side by side.
  static constexpr std::size_t panel_rows = 32;
  /// The most columns whose products fit 32 bits, whatever the bytes are.
  static constexpr std::size_t safe_columns = 65536;

  ByteMatrix() = default;
  ByteMatrix(std::size_t rows, std::size_t columns);

  [[nodiscard]] std::size_t rows() const { return rows_; }
  [[nodiscard]] std::size_t columns() const { return columns_; }
  [[nodiscard]] std::int8_t at(std::size_t row, std::size_t column) const;

  /// Sets a row, and the `bias` from which its products start.
  void set_row(std::size_t row, std::span<const std::int8_t> values, std::int32_t bias = 0);

  /// Multiplies each row by each input, over the columns from `first`, a multiple of 4, to `last`.
  /// An input takes `padded(columns())` bytes, and its products `padded(rows())` places.
  void multiply(std::span<const std::uint8_t> inputs, std::size_t first, std::size_t last,
                std::int32_t* products) const;

 private:
  [[nodiscard]] std::size_t index(std::size_t row, std::size_t quad) const {
    return (row / panel_rows * ceil_div(columns_, 4) + quad) * panel_rows + row % panel_rows;
  }

  std::size_t rows_ = 0;
  std::size_t columns_ = 0;
  AlignedVector<Quad> quads_;
  AlignedVector<std::int32_t> biases_;
};

/// Panels of a `ByteMatrix`, from the first quad to be multiplied.
struct Panels {
  const Quad* quads = nullptr;
  const std::int32_t* biases = nullptr;
  std::size_t rows = 0;
  std::size_t panel_stride = 0;  ///< Quads from a panel to the next.
  std::size_t steps = 0;         ///< Quads of a row to multiply.
};

void multiply_panels(const Panels& panels, const std::uint8_t* inputs, std::size_t input_stride,
                     std::size_t input_count, std::int32_t* products);

/// A band of weights: dimension d weighs the `window` features from d, modulo their number.
///
/// In a block of 64 dimensions, quad i of a line serves dimension 4 i + phase, so that the features
/// need no rearranging. A block is a line of biases for each phase, then each phase's window of
/// weights, four to a line. If the band slides, only the first phase has a window. The others add
/// to its sum, from two more lines: the negated weights that leave the window, and those that enter
/// it.
struct Band {
  static constexpr std::size_t phases = 4;
  static constexpr std::size_t line_quads = 16;
  /// The widest window whose sums fit 16 bits.
  static constexpr std::size_t narrow_window = 255;

  const Quad* lines = nullptr;
  bool slides = false;
  std::size_t window = 0;
  std::size_t features = 0;
  std::size_t padded_dimensions = 0;

  [[nodiscard]] std::size_t window_lines() const { return ceil_div(window, 4); }
  [[nodiscard]] std::size_t block_lines() const {
    return phases + (slides ? window_lines() + 2 : phases * window_lines());
  }
};

/// Writes `padded_dimensions` sums a sample.
void band_sums(const Band& band, std::span<const Feature> samples, std::int32_t* sums);

/// Writes `padded_dimensions` bits a sample, set where the sum is not negative. The window
/// must be narrow.
void band_signs(const Band& band, std::span<const Feature> samples, std::uint64_t* signs);

}  // namespace hdsim::hdc::kernels
