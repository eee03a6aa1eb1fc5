#pragma once

#include <cstdint>
#include <span>

#include "faultsim/bit_string.hpp"
#include "faultsim/layout.hpp"

namespace hdsim::faultsim {

/// Picks, a class a row, the `share` of a chip's cells whose failures Razor flags. Users know a
/// chip by its trial, so unlike the transient flips this draw must never change.
void draw_coverage(const Layout& layout, double share, std::uint64_t seed, std::uint64_t trial,
                   std::span<BitString> watched);

}  // namespace hdsim::faultsim
