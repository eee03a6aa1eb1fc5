#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

#include "core/matrix.hpp"

namespace hdsim::hdc {

/// The index of a dimension, from 0.
using Dimension = std::uint32_t;

/// One encoded sample, owned by a `Hypervectors`.
struct HypervectorView {
  std::size_t dimensions = 0;
  unsigned bits = 1;  ///< 1: elements are -1 or +1, in `signs`. More: integers, in `values`.
  /// Dimension d is bit d % 64 of word d / 64, set for +1. Bits past the last dimension are clear.
  std::span<const std::uint64_t> signs;
  std::span<const std::int16_t> values;

  [[nodiscard]] bool binary() const { return bits == 1; }
  [[nodiscard]] std::int32_t operator[](std::size_t dimension) const {
    return binary()
               ? static_cast<std::int32_t>((signs[dimension / 64] >> (dimension % 64)) & 1U) * 2 - 1
               : values[dimension];
  }
};

/// Encoded samples of one shape, one a row. Different rows may be written at the same time.
class Hypervectors {
 public:
  Hypervectors() = default;
  /// `bits` is 1 for binary vectors, or the width of an integer element, up to 16.
  Hypervectors(std::size_t rows, std::size_t dimensions, unsigned bits);

  [[nodiscard]] std::size_t rows() const { return signs_.rows(); }
  [[nodiscard]] std::size_t dimensions() const { return dimensions_; }
  [[nodiscard]] unsigned bits() const { return bits_; }
  [[nodiscard]] bool binary() const { return bits_ == 1; }
  [[nodiscard]] HypervectorView row(std::size_t index) const {
    return {dimensions_, bits_, signs_.row(index), values_.row(index)};
  }

  /// Stores a sum a dimension: its sign, with 0 as +1, or its value saturated to `bits`.
  void assign(std::size_t index, std::span<const std::int32_t> sums);
  /// Copies a vector of the same shape.
  void assign(std::size_t index, const HypervectorView& vector);
  /// Stores a vector that `pack` wrote.
  void assign_packed(std::size_t index, std::span<const std::uint8_t> packed);
  /// Has `write` store the `signs` of `count` binary rows, end to end, through the pointer that it
  /// is given. It may leave anything in the spare bits.
  template <typename Write>
  void assign_signs(std::size_t first, std::size_t count, const Write& write) {
    write(signs_.row(first).data());
    for (std::size_t index = first; index < first + count; ++index) {
      signs_.row(index).back() &= ~std::uint64_t{0} >> (signs_.columns() * 64 - dimensions_);
    }
  }

  /// A copy with only the `kept` dimensions, in that order.
  [[nodiscard]] Hypervectors select(std::span<const Dimension> kept) const;

  bool operator==(const Hypervectors&) const = default;

 private:
  std::size_t dimensions_ = 0;
  unsigned bits_ = 1;
  Matrix<std::uint64_t> signs_;  // One of the two has no columns.
  Matrix<std::int16_t> values_;
};

/// Writes `packed_bytes(dimensions, bits)` bytes, laid out as `pack_words` lays out words.
void pack(const HypervectorView& vector, std::span<std::uint8_t> packed);

/// Writes an element a dimension; binary ones as -1 or +1.
void expand(const HypervectorView& vector, std::span<std::int32_t> elements);

/// The sum of the squares of the elements.
[[nodiscard]] std::uint64_t squared_norm(const HypervectorView& vector);

}  // namespace hdsim::hdc
