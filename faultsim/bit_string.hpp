#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <span>
#include <vector>

#include "core/integers.hpp"

namespace hdsim::faultsim {

static_assert(std::endian::native == std::endian::little);

/// A value whose lowest `count` bits are set, for a count from 1 to 64.
[[nodiscard]] constexpr std::uint64_t low_bits(std::size_t count) {
  return ~std::uint64_t{0} >> (64 - count);
}

/// A bit for each cell of one class, in whole cache lines so that kernels have no tail to handle.
/// Whoever writes it keeps the bits past its size clear.
class BitString {
 public:
  struct alignas(64) Line {
    static constexpr std::size_t lanes = 8;
    std::array<std::uint64_t, lanes> lane{};
  };
  static constexpr std::size_t line_bits = 8 * sizeof(Line);
  /// The widest field that one load reaches from any bit.
  static constexpr unsigned max_field_bits = 56;

  BitString() = default;
  /// All clear. A spare line lets a field be loaded at the very end.
  explicit BitString(std::size_t size) : size_(size), lines_(ceil_div(size, line_bits) + 1) {}

  [[nodiscard]] std::size_t size() const { return size_; }
  [[nodiscard]] std::span<Line> lines() { return {lines_.data(), lines_.size() - 1}; }
  [[nodiscard]] std::span<const Line> lines() const { return {lines_.data(), lines_.size() - 1}; }
  [[nodiscard]] std::span<std::uint8_t> bytes() { return {data(), ceil_div(size_, 8)}; }
  [[nodiscard]] std::span<const std::uint8_t> bytes() const { return {data(), ceil_div(size_, 8)}; }

  [[nodiscard]] bool test(std::size_t bit) const {
    return ((data()[bit / 8] >> (bit % 8)) & 1) != 0;
  }
  void set(std::size_t bit) { data()[bit / 8] |= static_cast<std::uint8_t>(1U << (bit % 8)); }
  void flip_if(std::size_t bit, bool condition) {
    data()[bit / 8] ^= static_cast<std::uint8_t>(static_cast<unsigned>(condition) << (bit % 8));
  }

  [[nodiscard]] std::uint64_t field(std::size_t first, std::size_t width) const {
    return (load(first / 8) >> (first % 8)) & low_bits(width);
  }
  void set_field(std::size_t first, std::size_t width, std::uint64_t value) {
    const std::uint64_t kept = load(first / 8) & ~(low_bits(width) << (first % 8));
    const std::uint64_t merged = kept | (value << (first % 8));
    std::memcpy(data() + first / 8, &merged, sizeof merged);
  }

  void fill(std::size_t first, std::size_t count, bool value) {
    for (std::size_t done = 0; done < count; done += max_field_bits) {
      const std::size_t width = std::min<std::size_t>(count - done, max_field_bits);
      set_field(first + done, width, value ? low_bits(width) : 0);
    }
  }
  /// Copies `count` bits of `source`, from bit `from`, to those from `first`.
  void copy(std::size_t first, const BitString& source, std::size_t from, std::size_t count) {
    for (std::size_t done = 0; done < count; done += max_field_bits) {
      const std::size_t width = std::min<std::size_t>(count - done, max_field_bits);
      set_field(first + done, width, source.field(from + done, width));
    }
  }
  void clear() { std::fill(lines_.begin(), lines_.end(), Line{}); }
  /// Copies `source` to the start.
  void assign(std::span<const std::uint8_t> source) {
    std::copy(source.begin(), source.end(), data());
  }
  /// Clears what a write of whole lines left past the size.
  void trim() {
    set_field(size_, 8, 0);
    std::fill(data() + size_ / 8 + 1, data() + lines_.size() * sizeof(Line), std::uint8_t{0});
  }

  /// Sets every 64 bits to `operation` of the same bits of the `operands`, which are as long.
  template <typename Operation, typename... Operands>
  [[gnu::always_inline]] void compute(Operation operation, const Operands&... operands) {
    const std::span<Line> results = lines();
    for (std::size_t index = 0; index < results.size(); ++index) {
      Line result;  // A local cannot overlap the operands, so the loop vectorises.
      for (std::size_t lane = 0; lane < Line::lanes; ++lane) {
        result.lane[lane] = operation(operands.lines_[index].lane[lane]...);
      }
      results[index] = result;
    }
  }

  /// Calls `visit` with the index of each set bit, in rising order.
  template <typename Visit>
  void for_each_set(Visit visit) const {
    for (std::size_t first = 0; first < size_; first += 64) {
      for (std::uint64_t left = load(first / 8); left != 0; left &= left - 1) {
        visit(first + static_cast<std::size_t>(std::countr_zero(left)));
      }
    }
  }

 private:
  [[nodiscard]] std::uint8_t* data() { return reinterpret_cast<std::uint8_t*>(lines_.data()); }
  [[nodiscard]] const std::uint8_t* data() const {
    return reinterpret_cast<const std::uint8_t*>(lines_.data());
  }
  [[nodiscard]] std::uint64_t load(std::size_t byte) const {
    std::uint64_t value = 0;
    std::memcpy(&value, data() + byte, sizeof value);
    return value;
  }

  std::size_t size_ = 0;
  std::vector<Line> lines_ = std::vector<Line>(1);
};

}  // namespace hdsim::faultsim
