#include "models/bus/config.hpp"

namespace hdsim::models {

std::vector<Part> parts_of(const DmaConfig& config, std::uint64_t width_bits) {
  const std::uint64_t buffer_bits = config.outstanding * config.burst_bytes * 8;
  return {{actions::add(bus_address_bits)},
          {actions::latch(bus_address_bits), config.outstanding},
          {actions::memory_read(width_bits, buffer_bits)}};
}

std::vector<Part> parts_of(const InterconnectConfig& config, std::uint64_t initiators) {
  return {{actions::select(config.width_bits + bus_address_bits, initiators)},
          {actions::latch(config.width_bits), 2 * config.latency_cycles}};
}

}  // namespace hdsim::models
