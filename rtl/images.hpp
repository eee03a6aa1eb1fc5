#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "faultsim/bit_string.hpp"
#include "models/accelerator/config.hpp"

// What the memories around `hdsim_top` hold.
namespace hdsim::rtl {

using faultsim::BitString;

[[nodiscard]] BitString bits_of(std::span<const std::uint8_t> bytes, std::size_t size);

/// Rows of one width, end to end.
struct Table {
  Table(std::size_t row_count, std::size_t row_bits)
      : rows(row_count), width(row_bits), bits(rows * width) {}

  std::size_t rows;
  std::size_t width;
  BitString bits;
};

struct EncoderTables {
  Table items{1, 1};
  Table side{1, 1};
  Table offsets{1, 1};
};

/// Lays out the `entries` of an encoder's `contents`, which may differ from its own by faults.
[[nodiscard]] EncoderTables lay_out_tables(const models::EncoderConfig& config,
                                           const hdc::ItemMemory& contents,
                                           const BitString& entries);

/// Each class's bias, end to end; zeros without any.
[[nodiscard]] BitString bias_bits(const models::SearchConfig& config);

/// Lays out a class's stored bits in its rows, end to end. Interleaving is left to the banks, which
/// undo it before their ports.
class ClassRows {
 public:
  explicit ClassRows(const models::SramConfig& config);

  [[nodiscard]] std::size_t size() const { return size_; }
  /// `rows` has `size()` bits. Nothing for `stored` clears them.
  void lay_out(std::span<const std::uint8_t> stored, BitString& rows);

 private:
  /// Bits that are neighbours in both orders.
  struct Run {
    std::size_t cell;
    std::size_t place;
    std::size_t length;
  };

  std::size_t size_ = 0;
  std::vector<Run> runs_;
  BitString stored_;
};

}  // namespace hdsim::rtl
