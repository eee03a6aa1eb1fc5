#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

#include "faultsim/protection.hpp"
#include "hdc/words.hpp"

// A loop over the faulty words alone, compiled for each instruction set and chosen at run time.
namespace hdsim::faultsim {

struct FaultyWords {
  const hdc::Word* stored = nullptr;
  const std::uint32_t* errors = nullptr;   ///< The bits that are wrong,
  const std::uint32_t* flagged = nullptr;  ///< and those of them that a repair knows of.
};

/// The entries that `read_words` may touch past the end of each of its arrays.
inline constexpr std::size_t word_padding = 16;

/// What `repair` makes of each word. A dropped one-bit word becomes 0.
void read_words(Repair repair, unsigned word_bits, FaultyWords words, std::span<hdc::Word> read);

}  // namespace hdsim::faultsim
