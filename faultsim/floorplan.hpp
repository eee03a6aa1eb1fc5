#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>

#include "faultsim/layout.hpp"
#include "faultsim/site.hpp"

namespace hdsim::faultsim {

/// The index of a physical cell: bank after bank, row after row.
using Place = std::uint64_t;

/// Where the stored bits lie in the banks. A class is a string of codewords, each its check bits
/// and then its words, of which `interleave` alternate bit by bit. The string is cut into rows,
/// which are dealt to the banks in turn; each class starts on a fresh row of the first bank.
class Floorplan {
 public:
  /// Throws std::invalid_argument if a size of `banks` is 0.
  Floorplan(const Layout& layout, const Banks& banks);

  /// The rows that a class takes, over all banks.
  [[nodiscard]] std::uint64_t class_rows() const { return class_rows_; }
  /// The banks that hold anything.
  [[nodiscard]] std::uint64_t banks() const { return std::min(banks_.count, class_rows_); }
  [[nodiscard]] std::uint64_t bank_rows() const { return layout_.classes * depth_; }
  [[nodiscard]] std::uint64_t row_bits() const { return banks_.row_bits; }
  [[nodiscard]] std::uint64_t bank_bits() const { return bank_rows() * row_bits(); }
  [[nodiscard]] Place places() const { return banks() * bank_bits(); }

  /// Of the string of codewords: the bits of it in a row, and from one codeword to the next, with
  /// the padding of one that is wider than a row.
  [[nodiscard]] std::uint64_t used_row_bits() const { return std::min(used_bits_, row_bits()); }
  [[nodiscard]] std::uint64_t codeword_stride() const {
    return span_bits_ > row_bits() ? span_bits_ : codeword_bits_;
  }

  /// The stored bit at a place, unless it is vacant.
  [[nodiscard]] std::optional<Cell> cell_at(Place place) const;

 private:
  /// From a position in a class's string of codewords to one in `Layout`'s order.
  [[nodiscard]] std::uint64_t untangled(std::uint64_t position) const;

  Layout layout_;
  Banks banks_;
  std::uint64_t codeword_bits_;
  // Of every `span_bits_` along the rows, the first `used_bits_` hold codewords.
  std::uint64_t span_bits_;
  std::uint64_t used_bits_;
  std::uint64_t class_rows_ = 0;
  std::uint64_t depth_ = 0;  // The rows that a class takes in one bank.
};

}  // namespace hdsim::faultsim
