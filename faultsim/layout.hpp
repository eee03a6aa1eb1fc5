#pragma once

#include <cstddef>
#include <cstdint>

#include "core/integers.hpp"
#include "faultsim/protection_config.hpp"

namespace hdsim::faultsim {

/// The index of a stored bit in the whole memory.
using Cell = std::uint64_t;

/// How a model lies in the associative memory. A class is its packed words, then the check bits of
/// each of its codewords; the classes follow each other with no gap.
struct Layout {
  Layout(std::size_t class_count, std::size_t dimension_count, unsigned bits,
         const ProtectionConfig& protection);

  std::size_t classes = 0;
  std::size_t dimensions = 0;
  unsigned word_bits = 0;
  unsigned safe_word_bits = 0;   ///< The top bits of a word that are on the safe supply.
  std::size_t code_words = 1;    ///< Words under one code. A class's last code may have fewer.
  unsigned code_check_bits = 0;  ///< Check bits of one code; 0 without a code.

  /// Whether its code puts an error right; parity only finds one.
  [[nodiscard]] bool corrects() const { return code_check_bits > 1; }

  /// These count one class.
  [[nodiscard]] std::size_t codewords() const;
  [[nodiscard]] std::size_t data_bits() const { return dimensions * word_bits; }
  [[nodiscard]] std::size_t check_bits() const { return codewords() * code_check_bits; }
  [[nodiscard]] std::size_t safe_bits() const { return dimensions * safe_word_bits; }
  [[nodiscard]] std::size_t stored_bits() const { return data_bits() + check_bits(); }
  [[nodiscard]] std::size_t stored_bytes() const { return ceil_div(stored_bits(), 8); }

  /// The stored bits of all classes.
  [[nodiscard]] Cell cells() const { return first_cell(classes); }
  [[nodiscard]] Cell first_cell(std::size_t class_index) const {
    return Cell{class_index} * stored_bits();
  }

  bool operator==(const Layout&) const = default;
};

/// One read of one class.
struct ClassRead {
  std::uint64_t trial = 0;
  std::uint64_t query = 0;
  std::size_t class_index = 0;

  bool operator==(const ClassRead&) const = default;
};

}  // namespace hdsim::faultsim
