#pragma once

#include "core/named.hpp"

namespace hdsim::faultsim {

/// protection.cpp describes each.
enum class Protection { None, WordMask, BitMask, Parity, Secded };

/// Where the search takes a class's norm from.
enum class Norms {
  Read,    ///< The words as read and recovered.
  Stored,  ///< The clean model.
};

constexpr auto names(Norms) { return in_order<Norms>("read", "stored"); }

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
