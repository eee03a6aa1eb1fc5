#include "faultsim/layout.hpp"

#include <algorithm>

#include "faultsim/protection.hpp"

namespace hdsim::faultsim {

Layout::Layout(std::size_t class_count, std::size_t dimension_count, unsigned bits,
               const ProtectionConfig& protection)
    : classes(class_count),
      dimensions(dimension_count),
      word_bits(bits),
      safe_word_bits(std::min(static_cast<unsigned>(protection.safe_bits), bits)) {
  if (const Scheme& scheme = scheme_of(protection.scheme); scheme.uses_code()) {
    code_words = std::max<std::size_t>(static_cast<unsigned>(protection.ecc_bits) / bits, 1);
    code_check_bits = scheme.check_bits(code_words * bits);
  }
}

std::size_t Layout::codewords() const { return ceil_div(dimensions, code_words); }

}  // namespace hdsim::faultsim
