#pragma once

#include <array>

#include "core/named.hpp"

namespace hdsim::faultsim {

enum class Protection {
  None,
  WordMask,  ///< A word with a flagged bit reads 0.
  BitMask,   ///< A flagged bit takes the sign bit's value; a flagged sign bit zeroes the word.
  Parity,    ///< The words under a failed check read 0.
  Secded,    ///< One error is corrected; the words under a detected double error read 0.
};

constexpr auto names(Protection) {
  return std::to_array<Named<Protection>>({{Protection::None, "none"},
                                           {Protection::WordMask, "word-mask"},
                                           {Protection::BitMask, "bit-mask"},
                                           {Protection::Parity, "parity"},
                                           {Protection::Secded, "secded"}});
}

/// Whether the scheme needs Razor detectors to flag the failed bits.
[[nodiscard]] constexpr bool uses_razor(Protection scheme) {
  return scheme == Protection::WordMask || scheme == Protection::BitMask;
}

/// Whether the scheme stores check bits.
[[nodiscard]] constexpr bool uses_code(Protection scheme) {
  return scheme == Protection::Parity || scheme == Protection::Secded;
}

/// Where the search takes a class's norm from.
enum class Norms {
  Read,    ///< The words as read and recovered.
  Stored,  ///< The clean model.
};

constexpr auto names(Norms) {
  return std::to_array<Named<Norms>>({{Norms::Read, "read"}, {Norms::Stored, "stored"}});
}

inline constexpr int max_ecc_bits = 512;

/// How the associative memory is stored and read back.
struct ProtectionConfig {
  Protection scheme = Protection::None;
  double coverage = 1;  ///< The share of the cells whose failures Razor flags.
  /// The data bits under one code: as many whole words as fit, and at least one. 0 is one word.
  int ecc_bits = 0;
  int safe_bits = 0;  ///< So many top bits of each word are on a safe supply and never fail.
  Norms norms = Norms::Read;

  bool operator==(const ProtectionConfig&) const = default;
};

}  // namespace hdsim::faultsim
