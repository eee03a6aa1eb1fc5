#pragma once

#include <cstdint>

#include "faultsim/bit_string.hpp"
#include "faultsim/protection_config.hpp"

namespace hdsim::faultsim {

/// Razor's two maskings, for one word or for all the words that are packed into 64 bits.
class Masking {
 public:
  constexpr Masking(unsigned word_bits, unsigned words) : sign_shift_(word_bits - 1) {
    for (unsigned word = 0; word < words; ++word) {
      signs_ |= std::uint64_t{1} << (word * word_bits + sign_shift_);
    }
    others_ = low_bits(std::size_t{words} * word_bits) & ~signs_;
  }

  /// Any other scheme leaves the words as read.
  template <Protection scheme>
  [[nodiscard]] constexpr std::uint64_t apply(std::uint64_t read, std::uint64_t flagged) const {
    if constexpr (scheme == Protection::WordMask) {
      // A flag below the sign bit carries into it.
      return read & ~extend_signs(((flagged & others_) + others_) | flagged);
    } else if constexpr (scheme == Protection::BitMask) {
      return ((read & ~flagged) | (extend_signs(read) & flagged)) & ~extend_signs(flagged);
    } else {
      return read;
    }
  }

 private:
  /// Copies each word's sign bit over the whole word.
  [[nodiscard]] constexpr std::uint64_t extend_signs(std::uint64_t words) const {
    const std::uint64_t signs = words & signs_;
    return signs | (signs - (signs >> sign_shift_));
  }

  std::uint64_t sign_shift_;
  std::uint64_t signs_ = 0;
  std::uint64_t others_ = 0;
};

}  // namespace hdsim::faultsim
