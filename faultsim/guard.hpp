#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "faultsim/layout.hpp"
#include "faultsim/outcome.hpp"
#include "faultsim/protection_config.hpp"

namespace hdsim::faultsim {

/// A class after protection, as `hdc::score_packed` takes it.
struct Recovered {
  std::span<const std::uint8_t> words;
  std::span<const std::uint8_t> dropped;  ///< Empty unless one-bit words may have been dropped.
  FlipCounts flips;
};

/// The protection around a memory: it encodes classes on their way in and recovers them on their
/// way out.
class Guard {
 public:
  /// `seed` picks the cells that Razor misses when its coverage is below 1.
  Guard(const Layout& layout, const ProtectionConfig& protection, std::uint64_t seed);

  /// The `Layout::stored_bytes` that hold a class's packed words.
  [[nodiscard]] std::vector<std::uint8_t> encode(std::span<const std::uint8_t> words) const;

  /// `flipped` is what `FaultSource::corrupt` returned for `bits`. Razor sees it; a code decodes
  /// `bits` alone and uses it only to count. The result points into `bits` or into this guard, and
  /// is valid until the next call.
  Recovered recover(const ClassRead& read, std::span<const std::uint8_t> bits,
                    std::span<const std::uint8_t> flipped);
};

}  // namespace hdsim::faultsim
