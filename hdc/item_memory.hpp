#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "core/samples.hpp"

namespace hdsim::hdc {

/// The tables of an encoder's kept dimensions as hardware stores them: a string of equal entries,
/// packed as `pack_words` packs words. Bit 0 of an entry is a sign, set for +1.
class ItemMemory {
 public:
  ItemMemory(const ItemMemory&) = delete;
  ItemMemory& operator=(const ItemMemory&) = delete;
  virtual ~ItemMemory() = default;

  [[nodiscard]] std::size_t entries() const { return entries_; }
  [[nodiscard]] unsigned entry_bits() const { return entry_bits_; }
  [[nodiscard]] std::span<const std::uint8_t> bytes() const { return bytes_; }

  /// Where the encoder's `Walk` forms a kept dimension.
  [[nodiscard]] virtual std::size_t place_of(std::size_t dimension) const { return dimension; }
  /// The entry of one of its terms. ID-level has its IDs first, and then its levels.
  [[nodiscard]] virtual std::uint64_t entry_of(std::size_t dimension, std::size_t term) const = 0;
  /// The first bit of its negated threshold. Those follow all the terms.
  [[nodiscard]] virtual std::uint64_t offset_of(std::size_t /*dimension*/) const {
    return entries_ * entry_bits_;
  }

  /// Turns a sample's `sums` into those that it has where the bits `wrong` read inverted. They come
  /// in rising order.
  virtual void disturb(std::span<const Feature> sample, std::span<const std::uint64_t> wrong,
                       std::span<std::int32_t> sums) const = 0;

 protected:
  explicit ItemMemory(unsigned entry_bits = 1) : entry_bits_(entry_bits) {}
  /// Starts with the entries of another.
  explicit ItemMemory(const ItemMemory* first)
      : entry_bits_(first->entry_bits_), entries_(first->entries_), bytes_(first->bytes_) {}

  void append(int sign, std::uint64_t upper_bits = 0) {
    const std::uint64_t value = upper_bits << 1 | (sign > 0 ? 1U : 0U);
    for (std::size_t bit = 0, place = entries_++ * entry_bits_; bit < entry_bits_; ++bit, ++place) {
      bytes_.resize(place / 8 + 1);
      bytes_.back() |= static_cast<std::uint8_t>((value >> bit & 1U) << (place % 8));
    }
  }

  [[nodiscard]] std::uint64_t entry(std::uint64_t index) const {
    std::uint64_t value = 0;
    for (std::size_t bit = 0, place = index * entry_bits_; bit < entry_bits_; ++bit, ++place) {
      value |= (std::uint64_t{bytes_[place / 8]} >> (place % 8) & 1U) << bit;
    }
    return value;
  }

  [[nodiscard]] static int sign_of(std::uint64_t entry) { return (entry & 1U) != 0 ? 1 : -1; }

 private:
  unsigned entry_bits_;
  std::size_t entries_ = 0;
  std::vector<std::uint8_t> bytes_;
};

}  // namespace hdsim::hdc
