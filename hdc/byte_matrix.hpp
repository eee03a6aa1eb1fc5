#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "core/matrix.hpp"

namespace hdsim::hdc {

/// Rows of signed bytes, laid out to be multiplied by many rows of unsigned bytes at once.
class ByteMatrix {
 public:
  /// Rows that share a 64-byte line, four columns each.
  static constexpr std::size_t panel_rows = 16;
  /// The most columns whose products cannot overflow 32 bits.
  static constexpr std::size_t max_columns = 65536;

  struct alignas(64) Line {
    std::int8_t bytes[panel_rows * 4];
  };

  ByteMatrix() = default;
  /// All zeros.
  ByteMatrix(std::size_t rows, std::size_t columns);

 private:
  std::vector<Line> lines_;
};

}  // namespace hdsim::hdc
