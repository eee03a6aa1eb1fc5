#pragma once

#include <cstdint>
#include <vector>

#include "faultsim/outcome.hpp"
#include "faultsim/protection_config.hpp"
#include "hdc/words.hpp"

/// The protections written a bit at a time, sharing no code with the library.
namespace hdsim::faultsim::test {

using Bits = std::vector<std::uint8_t>;  ///< A bit an element.

class PlainMemory {
 public:
  PlainMemory(unsigned word_bits, const ProtectionConfig& protection);

  [[nodiscard]] Bits store(std::span<const hdc::Word> words) const;
  /// A dropped one-bit word reads 0.
  [[nodiscard]] std::vector<hdc::Word> recover(std::size_t dimensions, const Bits& stored,
                                               const Bits& flipped, const Bits& watched,
                                               FlipCounts& counts) const;

 private:
  /// Corrects `bits` and says which words are to read 0.
  void decode(Bits& bits, const Bits& flipped, Bits& zeroed, FlipCounts& counts) const;
  void mask(Bits& bits, const Bits& flagged, Bits& zeroed) const;
  [[nodiscard]] unsigned checks(const Bits& bits, std::size_t first, std::size_t end) const;

  unsigned word_bits_;
  Protection scheme_;
  std::size_t code_bits_;
  unsigned check_bits_ = 0;
  std::vector<unsigned> columns_;
};

}  // namespace hdsim::faultsim::test
