#include "models/bus/stream_buffer.hpp"

#include <algorithm>

#include "core/integers.hpp"

namespace hdsim::models {

StreamBuffer::StreamBuffer(const sc_core::sc_module_name& name, const Clock& clock,
                           std::uint64_t width_bits)
    : Module(name, clock, Role::Transport),
      width_bits_(width_bits),
      beats_(counter("beat", actions::wire(width_bits))) {
  sc_assert(width_bits > 0);
  socket.register_b_transport(this, &StreamBuffer::b_transport);
  socket.register_nb_transport_fw(this, &StreamBuffer::nb_transport_fw);
  socket.register_transport_dbg(this, &StreamBuffer::transport_dbg);
}

void StreamBuffer::b_transport(tlm::tlm_generic_payload& payload, sc_core::sc_time& delay) {
  if (!contents_.access(payload)) {
    return;
  }
  const Cycles beats = ceil_div(payload.get_data_length() * 8ULL, width_bits_);
  const Cycles start = std::max(free_, clock().edge_at(time_at(delay)));
  free_ = start + beats;
  beats_ += beats;
  spend(State::Busy, clock().time_of(start), clock().time_of(free_));
  delay = delay_until(clock().time_of(free_));
}

tlm::tlm_sync_enum StreamBuffer::nb_transport_fw(tlm::tlm_generic_payload& payload,
                                                 tlm::tlm_phase& phase, sc_core::sc_time& delay) {
  if (phase != tlm::BEGIN_REQ) {
    return tlm::TLM_ACCEPTED;
  }
  b_transport(payload, delay);  // It never waits.
  return tlm::TLM_COMPLETED;
}

unsigned StreamBuffer::transport_dbg(tlm::tlm_generic_payload& payload) {
  return contents_.access_debug(payload);
}

}  // namespace hdsim::models
