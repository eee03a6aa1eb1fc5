#include "models/common/stream_fifo.hpp"

#include <algorithm>
#include <utility>

#include "models/common/payload.hpp"
#include "models/common/plan_builder.hpp"

namespace hdsim::models {

StreamFifo::StreamFifo(const sc_core::sc_module_name& name, std::size_t depth,
                       std::size_t least_bytes, std::optional<Crossing> crossing)
    : sc_module(name), slots_(depth), least_bytes_(least_bytes), crossing_(crossing) {
  require_within("stream.fifo_depth", depth);
  socket.register_b_transport(this, &StreamFifo::b_transport);
}

StreamFifo::Slot& StreamFifo::oldest() {
  while (popped_ == pushed_) {
    wait(filled_);
  }
  return slots_[popped_ % slots_.size()];
}

const Packet& StreamFifo::front(LocalTime& consumer) {
  const Slot& slot = oldest();
  consumer.spend_until(State::Starved, slot.changed_at);
  return slot.packet;
}

void StreamFifo::copy_out(LocalTime& consumer, Packet& packet) {
  Slot& slot = oldest();
  const auto& [clock, beats] = crossing_.value();
  const Cycles last_read_ends = clock.edge_at(slot.changed_at) + 1;
  consumer.spend_until(State::Starved, clock.time_of(std::max(last_read_ends, beats) - beats));
  consumer.work(beats);
  std::swap(packet, slot.packet);
  pop(consumer);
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
  if (const auto* streamed = payload.get_extension<Streamed>()) {
    entered_at_ = std::max(offered_at, streamed->clock.after(slot.changed_at, streamed->cycles));
  } else {
    entered_at_ = std::max({offered_at, slot.changed_at, entered_at_});
    entered_at_ = crossing_ ? crossing_->clock.after(entered_at_, crossing_->beats) : entered_at_;
  }
  slot.changed_at = entered_at_;
  filled_.notify();

  delay = delay_until(slot.changed_at);
  payload.set_response_status(tlm::TLM_OK_RESPONSE);
}

}  // namespace hdsim::models
