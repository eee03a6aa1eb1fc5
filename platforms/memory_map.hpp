#pragma once

#include <cstdint>

#include "platforms/design.hpp"

namespace hdsim::platforms {

/// Records of one size in the board's memory.
struct Region {
  std::uint64_t address = 0;
  std::uint64_t stride = 0;

  [[nodiscard]] std::uint64_t at(std::uint64_t record) const { return address + record * stride; }
};

/// The sizes by which the board's driver lays out its memory.
struct MemoryMap {
  explicit MemoryMap(const Design& design);

  /// Records from `address`, each starting on a DDR burst so that none costs a burst too many.
  [[nodiscard]] Region region(std::uint64_t address, std::uint64_t record_bytes) const;

  /// The training samples and, after them, their encodings; each with its trailer.
  [[nodiscard]] Region training_samples() const;
  [[nodiscard]] Region training_encodings(std::uint64_t samples) const;

  std::uint64_t capacity_bytes;
  std::uint64_t burst_bytes;
  std::uint64_t class_bytes;
  std::uint64_t encoded_bytes;
  std::uint64_t sample_bytes;  ///< Features or, without an encoder, an encoding.
};

}  // namespace hdsim::platforms
