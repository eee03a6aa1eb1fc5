#include "models/common/stream_fifo.hpp"

#include <algorithm>

#include "models/common/payload.hpp"
#include "models/common/plan_builder.hpp"

namespace hdsim::models {

StreamFifo::StreamFifo(const sc_core::sc_module_name& name, std::size_t depth,
                       std::size_t least_bytes)
    : sc_module(name), slots_(depth), least_bytes_(least_bytes) {
  require_within("stream.fifo_depth", depth);
  socket.register_b_transport(this, &StreamFifo::b_transport);
}

const Packet& StreamFifo::front(LocalTime& consumer) {
  while (popped_ == pushed_) {
    wait(filled_);
  }
  const Slot& slot = slots_[popped_ % slots_.size()];
  consumer.spend_until(State::Starved, slot.changed_at);
  return slot.packet;
}

void StreamFifo::pop(const LocalTime& consumer) {
  sc_assert(popped_ < pushed_);
  slots_[popped_++ % slots_.size()].changed_at = consumer.now();
  freed_.notify();
}

void StreamFifo::b_transport(tlm::tlm_generic_payload& payload, sc_core::sc_time& delay) {
  if (!require_plain_write(payload)) {
    return;
  }
  if (payload.get_data_length() < least_bytes_) {
    payload.set_response_status(tlm::TLM_BURST_ERROR_RESPONSE);
    return;
  }
  const sc_core::sc_time offered_at = time_at(delay);
  while (pushed_ - popped_ == slots_.size()) {
    wait(freed_);
  }
  Slot& slot = slots_[pushed_++ % slots_.size()];
  const std::span<const std::uint8_t> data = data_of(payload);
  slot.packet.tag = payload.get_address();
  slot.packet.bytes.assign(data.begin(), data.end());
  slot.changed_at = std::max(slot.changed_at, offered_at);
  filled_.notify();

  delay = delay_until(slot.changed_at);
  payload.set_response_status(tlm::TLM_OK_RESPONSE);
}

}  // namespace hdsim::models
