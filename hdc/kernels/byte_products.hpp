#pragma once

// Kernels built on one step: four unsigned bytes times four signed ones, added to a sum.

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

/// Rows of signed bytes, laid out to be multiplied by many rows of unsigned bytes at once. One
/// factor of each product must be -1, 0 or 1, so that many products fit 16 bits.
class ByteMatrix {
 public:
  /// Rows whose quads lie side by side.
  static constexpr std::size_t panel_rows = 32;
  /// The most columns whose products fit 32 bits.
  static constexpr std::size_t max_columns = 1U << 23;

  ByteMatrix() = default;
  ByteMatrix(std::size_t rows, std::size_t columns);

  [[nodiscard]] std::size_t rows() const { return rows_; }
  [[nodiscard]] std::size_t columns() const { return columns_; }
  [[nodiscard]] std::int8_t at(std::size_t row, std::size_t column) const;

  /// Sets a row, and the `bias` from which its products start.
  void set_row(std::size_t row, std::span<const std::int8_t> values, std::int32_t bias = 0);

  /// Multiplies each row by each input. An input takes `padded(columns())` bytes, and its products
  /// `padded(rows())` places.
  void multiply(std::span<const std::uint8_t> inputs, std::int32_t* products) const;

 private:
  [[nodiscard]] std::size_t index(std::size_t row, std::size_t quad) const {
    return (row / panel_rows * ceil_div(columns_, 4) + quad) * panel_rows + row % panel_rows;
  }

  std::size_t rows_ = 0;
  std::size_t columns_ = 0;
  AlignedVector<Quad> quads_;
  AlignedVector<std::int32_t> biases_;
};

/// The panels of a `ByteMatrix`.
struct Panels {
  const Quad* quads = nullptr;
  const std::int32_t* biases = nullptr;
  std::size_t rows = 0;
  std::size_t steps = 0;  ///< The quads of a row.
};

void multiply_panels(const Panels& panels, const std::uint8_t* inputs, std::size_t input_stride,
                     std::size_t input_count, std::int32_t* products);

}  // namespace hdsim::hdc::kernels
