#pragma once

#include <cstdint>
#include <vector>

#include "faultsim/bit_string.hpp"
#include "faultsim/check_code.hpp"
#include "faultsim/layout.hpp"
#include "faultsim/outcome.hpp"
#include "faultsim/protection.hpp"
#include "hdc/score.hpp"

// Loops over a whole class, compiled for each instruction set and chosen at run time.
namespace hdsim::faultsim {

[[nodiscard]] std::uint64_t count_ones(const BitString& bits);

void apply_flips(const BitString& stored, const BitString& flipped, BitString& read);

/// Applies word or bit masking to every word of `read`.
void mask_row(Repair repair, unsigned word_bits, const BitString& read, const BitString& flagged,
              BitString& words);

/// The widest words that are faster to score by counting bits than by unpacking them.
inline constexpr unsigned max_narrow_bits = 5;

/// Scores packed words of 2 to `max_narrow_bits` bits against a binary query. `starts` marks the
/// lowest bit of every word, and `positive` that of the words where the query is +1.
[[nodiscard]] hdc::Score score_narrow(unsigned word_bits, const BitString& words,
                                      const BitString& starts, const BitString& positive);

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
