#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "core/samples.hpp"
#include "faultsim/guard.hpp"
#include "hdc/hypervectors.hpp"

namespace hdsim::faultsim {

/// A word that reaches the masking logic other than as it was stored.
struct WordFault {
  hdc::Dimension dimension = 0;
  std::uint32_t errors = 0;   ///< The bits that are wrong.
  std::uint32_t flagged = 0;  ///< The bits to mask; all of them where a code gave up.
};

/// What a list of flips leaves of a model once a guard has seen them. It is `Guard::recover` for
/// the faulty words alone, so its cost follows the number of flips.
class Damage {
 public:
  /// The faults of one class are `words()[first, end)`.
  struct Class {
    Label index = 0;
    std::size_t first = 0;
    std::size_t end = 0;
  };

  /// Starts afresh from the flipped `cells`, given in rising order.
  void assess(Guard& guard, std::uint64_t trial, std::span<const Cell> cells);

  /// Those with a faulty word, in rising order.
  [[nodiscard]] std::span<const Class> classes() const { return classes_; }
  [[nodiscard]] std::span<const WordFault> words() const { return {words_.data(), size_}; }
  [[nodiscard]] const FlipCounts& flips() const { return flips_; }

 private:
  void add_errors(unsigned word_bits, Cell first_cell, std::span<const Cell> cells, bool flagged);
  void limit_flags(unsigned word_bits, const BitString& watched, std::size_t first_word);
  void decode(const Guard& guard, Cell first_cell, std::span<const Cell> cells);
  void make_room(std::size_t words);

  std::vector<Class> classes_;
  std::vector<WordFault> words_;  // Only ever grows; the first `size_` are in use.
  std::size_t size_ = 0;
  FlipCounts flips_;
  std::vector<Cell> uncorrected_;
};

}  // namespace hdsim::faultsim
