#pragma once

#include <cstdint>
#include <vector>

#include "faultsim/bit_string.hpp"
#include "faultsim/check_code.hpp"
#include "faultsim/layout.hpp"
#include "faultsim/outcome.hpp"
#include "faultsim/protection.hpp"

// Loops over a whole class, compiled for each instruction set and chosen at run time.
namespace hdsim::faultsim {

[[nodiscard]] std::uint64_t count_ones(const BitString& bits);

/// Returns the number of flips.
std::uint64_t apply_flips(const BitString& stored, const BitString& flipped, BitString& read);

/// Applies word or bit masking to every word of `read`.
void mask_row(Repair repair, unsigned word_bits, const BitString& read, const BitString& flagged,
              BitString& words);

/// Consecutive codewords of a class that use one code.
struct CodeRun {
  CheckCode code;
  std::size_t first_codeword = 0;
  std::size_t codewords = 0;
  std::size_t data_bits = 0;  ///< Of each.
};

/// Corrects `words`, a copy of `read`, and lists in `abandoned` the codewords that are past that.
FlipCounts decode_run(const CodeRun& run, const Layout& layout, const BitString& read,
                      const BitString& flipped, BitString& words,
                      std::vector<std::size_t>& abandoned);

}  // namespace hdsim::faultsim
