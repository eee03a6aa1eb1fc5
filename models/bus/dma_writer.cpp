#include "models/bus/dma_writer.hpp"

#include <algorithm>
#include <utility>

namespace hdsim::models {

DmaWriter::DmaWriter(const sc_core::sc_module_name& name, const Clock& clock,
                     const DmaConfig& config, std::uint64_t bus_bits)
    : Module(name, clock, Role::Transport),
      config_(config),
      bus_bits_(bus_bits),
      addresses_(counter("address", actions::add(bus_address_bits))),
      buffered_bytes_(counter("buffer", actions::latch(8))) {
  sc_assert(config.burst_bytes > 0 && config.outstanding > 0);
  stream.register_b_transport(this, &DmaWriter::b_transport);
}

sc_core::sc_time DmaWriter::drain() {
  while (port_.in_flight() > 0) {
    retire_burst();
  }
  return time_.now();
}

void DmaWriter::b_transport(tlm::tlm_generic_payload& payload, sc_core::sc_time& delay) {
  if (!require_plain_write(payload)) {
    return;
  }
  time_.idle_until(time_at(delay));
  const std::span<const std::uint8_t> data = data_of(payload);
  for (std::uint64_t offset = 0; offset < data.size();) {
    if (port_.in_flight() == config_.outstanding) {
      retire_burst();
    }
    time_.work(1);
    const std::uint64_t address = payload.get_address() + offset;
    const std::uint64_t bytes = next_burst_bytes(config_, bus_bits_, address, data.size() - offset);
    PayloadPool::Handle burst = pool_.allocate(tlm::TLM_WRITE_COMMAND, address, bytes);
    std::copy_n(data.data() + offset, bytes, burst->get_data_ptr());
    port_.submit(std::move(burst), time_.now());
    ++addresses_;
    offset += bytes;
  }
  buffered_bytes_ += data.size();
  delay = delay_until(time_.now());
  payload.set_response_status(tlm::TLM_OK_RESPONSE);
}

void DmaWriter::retire_burst() {
  const BurstPort::Burst burst = port_.retire();
  time_.spend_until(State::Blocked, burst.time);
  errors_ += burst.payload->is_response_error() ? 1 : 0;
}

}  // namespace hdsim::models
