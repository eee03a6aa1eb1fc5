#pragma once

#include <cstdint>
#include <vector>

#include "core/action.hpp"

namespace hdsim::models {

/// The width of an address, as far as energy and area are concerned.
inline constexpr std::uint64_t bus_address_bits = 32;

/// One DMA channel.
struct DmaConfig {
  std::uint64_t burst_bytes = 512;  ///< The longest burst; a longer record is split.
  std::uint64_t outstanding = 4;    ///< The bursts in flight at once.
  bool power_of_two = false;  ///< Each burst has such a length, and starts at a multiple of it.
};

/// The length of the next burst that moves `bytes` from `address`, on a bus `width_bits` wide. It
/// ends at the next multiple of `burst_bytes`, rounded down to a power of two of at most 4 KiB.
/// From within a beat of the bus, it is no longer than its address is aligned.
[[nodiscard]] std::uint64_t next_burst_bytes(const DmaConfig& config, std::uint64_t width_bits,
                                             std::uint64_t address, std::uint64_t bytes);

struct InterconnectConfig {
  std::uint64_t width_bits = 512;    ///< Of the data path in each direction; whole bytes.
  std::uint64_t latency_cycles = 2;  ///< The pipeline stages in each direction.
};

/// The hardware of one DMA channel on a bus `width_bits` wide.
[[nodiscard]] std::vector<Part> parts_of(const DmaConfig& config, std::uint64_t width_bits);
[[nodiscard]] std::vector<Part> parts_of(const InterconnectConfig& config,
                                         std::uint64_t initiators);

}  // namespace hdsim::models
