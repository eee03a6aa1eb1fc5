#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "faultsim/bit_string.hpp"
#include "faultsim/layout.hpp"
#include "faultsim/outcome.hpp"
#include "faultsim/protection.hpp"
#include "faultsim/row_kernels.hpp"

namespace hdsim::faultsim {

/// A class after protection, as `hdc::score_packed` takes it.
struct Recovered {
  std::span<const std::uint8_t> words;
  std::span<const std::uint8_t> dropped;  ///< Empty unless one-bit words may have been dropped.
  FlipCounts flips;
  std::span<const std::uint8_t> flags{};  ///< Razor's, a bit a cell; may be empty if none is set.
};

/// The protection around a memory: it encodes classes on their way in and recovers them on their
/// way out.
class Guard {
 public:
  /// `seed` picks the cells that Razor misses when its coverage is below 1.
  Guard(const Layout& layout, const ProtectionConfig& protection, std::uint64_t seed);

  /// The `Layout::stored_bytes` that hold a class's packed words.
  [[nodiscard]] std::vector<std::uint8_t> encode(std::span<const std::uint8_t> words) const;

  /// `flipped` is what `FaultSource::corrupt` returned for `bits`. Razor sees it, except in the
  /// `stuck` cells; a code decodes `bits` and uses it only to count and to skip sound codewords.
  /// The result points into the arguments or into this guard, and is valid until the next call.
  Recovered recover(const ClassRead& read, std::span<const std::uint8_t> bits,
                    std::span<const std::uint8_t> flipped,
                    std::span<const std::uint8_t> stuck = {});
  /// The same without copying the arguments, given the number of `flips`.
  Recovered recover(const ClassRead& read, const BitString& bits, const BitString& flipped,
                    std::uint64_t flips, const BitString* stuck);

  [[nodiscard]] const Layout& layout() const { return layout_; }
  [[nodiscard]] const ProtectionConfig& protection() const { return protection_; }
  [[nodiscard]] const Scheme& scheme() const { return *scheme_; }
  /// The cells of a class whose failures Razor flags in a trial; null if it flags all.
  [[nodiscard]] const BitString* watched(std::uint64_t trial, std::size_t class_index);
  [[nodiscard]] const CheckCode& code_of(std::size_t codeword) const {
    return (codeword < runs_.back().first_codeword ? runs_.front() : runs_.back()).code;
  }

 private:
  Recovered mask(const ClassRead& read, const BitString& bits, const BitString& flipped,
                 std::uint64_t flips, const BitString* stuck);
  Recovered decode(const BitString& bits, const BitString& flipped);
  [[nodiscard]] std::span<const std::uint8_t> data_of(std::span<const std::uint8_t> stored) const;

  Layout layout_;
  ProtectionConfig protection_;
  const Scheme* scheme_;
  std::vector<CodeRun> runs_;  // The full codewords, then a shorter one if there is one.

  std::uint64_t seed_;
  std::optional<std::uint64_t> watched_trial_;
  std::vector<BitString> watched_;  // Empty if Razor flags every cell.

  BitString bits_;
  BitString flipped_;
  BitString stuck_;
  BitString flagged_;
  BitString words_;
  std::vector<std::size_t> abandoned_;
};

}  // namespace hdsim::faultsim
