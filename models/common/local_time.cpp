#include "models/common/local_time.hpp"

#include <algorithm>

namespace hdsim::models {

void LocalTime::idle_until(const sc_core::sc_time& time) { now_ = std::max(now_, time); }

void LocalTime::spend_until(State state, const sc_core::sc_time& time) {
  module_.spend(state, now_, time);
  idle_until(time);
}

void LocalTime::transport(tlm::tlm_initiator_socket<>& socket, tlm::tlm_generic_payload& payload,
                          State state) {
  sc_core::sc_time delay = delay_until(now_);
  socket->b_transport(payload, delay);
  spend_until(state, time_at(delay));
}

void LocalTime::synchronise() const {
  if (now_ > sc_core::sc_time_stamp()) {
    sc_core::wait(delay_until(now_));
  }
}

void LocalTime::keep_quantum() const {
  if (delay_until(now_) >= tlm::tlm_global_quantum::instance().get()) {
    synchronise();
  }
}

}  // namespace hdsim::models
