#include "models/bus/config.hpp"

#include <algorithm>
#include <bit>

namespace hdsim::models {

std::uint64_t next_burst_bytes(const DmaConfig& config, std::uint64_t width_bits,
                               std::uint64_t address, std::uint64_t bytes) {
  constexpr std::uint64_t page_bytes = 4096;
  const std::uint64_t longest = std::bit_floor(std::min(config.burst_bytes, page_bytes));
  const std::uint64_t alignment = std::uint64_t{1} << std::countr_zero(address | longest);
  const bool is_narrow = alignment < std::bit_floor(width_bits / 8);
  bytes =
      std::min(bytes, is_narrow || config.power_of_two ? alignment : longest - address % longest);
  return config.power_of_two ? std::bit_floor(bytes) : bytes;
}

std::vector<Part> parts_of(const DmaConfig& config, std::uint64_t width_bits) {
  const std::uint64_t buffer_bits = config.outstanding * config.burst_bytes * 8;
  return {{actions::add(bus_address_bits)},
          {actions::latch(bus_address_bits), config.outstanding},
          {actions::memory_read(width_bits, buffer_bits, Supply::Logic)}};
}

std::vector<Part> parts_of(const InterconnectConfig& config, std::uint64_t initiators) {
  return {{actions::select(config.width_bits + bus_address_bits, initiators)},
          {actions::latch(config.width_bits), 2 * config.latency_cycles}};
}

}  // namespace hdsim::models
