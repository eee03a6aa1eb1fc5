#include "faultsim/layout.hpp"

#include <algorithm>

namespace hdsim::faultsim {
namespace {

/// The Hamming bound, and one bit more to tell double errors from single ones.
unsigned secded_check_bits(std::size_t data_bits) {
  unsigned hamming_bits = 2;
  while ((std::size_t{1} << hamming_bits) < data_bits + hamming_bits + 1) {
    ++hamming_bits;
  }
  return hamming_bits + 1;
}

}  // namespace

Layout::Layout(std::size_t class_count, std::size_t dimension_count, unsigned bits,
               const ProtectionConfig& protection)
    : classes(class_count),
      dimensions(dimension_count),
      word_bits(bits),
      safe_word_bits(std::min(static_cast<unsigned>(protection.safe_bits), bits)) {
  if (uses_code(protection.scheme)) {
    code_words = std::max<std::size_t>(static_cast<unsigned>(protection.ecc_bits) / bits, 1);
    code_check_bits =
        protection.scheme == Protection::Parity ? 1 : secded_check_bits(code_words * bits);
  }
}

std::size_t Layout::codewords() const { return ceil_div(dimensions, code_words); }

}  // namespace hdsim::faultsim
