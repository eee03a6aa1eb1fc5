#pragma once

#include <cstdint>

#include "core/named.hpp"

namespace hdsim::faultsim {

/// A memory that can be put on the lowered supply, where it fails.
enum class Site {
  Classes,  ///< The associative memory. Only this one has a guard.
  Items,    ///< The encoder's tables.
  Query,    ///< The search's copy of the query.
};

constexpr auto names(Site) { return in_order<Site>("classes", "items", "query"); }

enum class Packing {
  Dense,    ///< Every bit of a row is used, so a word may straddle two banks.
  Aligned,  ///< A bank's row holds whole words, with their check bits.
};

constexpr auto names(Packing) { return in_order<Packing>("dense", "aligned"); }

/// The banks that a site is built from. The defaults are those of a default `models::Sram`.
struct Banks {
  Site site = Site::Classes;
  std::uint64_t count = 32;
  std::uint64_t row_bits = 64;
  Packing packing = Packing::Dense;
  std::uint64_t interleave = 1;  ///< So many codewords alternate along a row.
};

}  // namespace hdsim::faultsim
