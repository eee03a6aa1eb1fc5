#include "models/bus/burst_port.hpp"

#include <algorithm>
#include <utility>

#include "models/common/clock.hpp"

namespace hdsim::models {

BurstPort::BurstPort(const sc_core::sc_module_name& name, tlm::tlm_initiator_socket<>& socket)
    : sc_module(name), socket_(socket) {
  socket_.bind(static_cast<tlm::tlm_bw_transport_if<>&>(*this));
  SC_METHOD(send_requests);
  sensitive << can_send_;
  dont_initialize();
}

void BurstPort::submit(PayloadPool::Handle payload, const sc_core::sc_time& time) {
  bursts_.push_back({std::move(payload), time});
  ++unsent_;
  send_requests();
}

BurstPort::Burst BurstPort::retire() {
  while (bursts_.empty() || !bursts_.front().answered) {
    wait(answered_);
  }
  Burst burst = std::move(bursts_.front());
  bursts_.pop_front();
  return burst;
}

void BurstPort::send_requests() {
  while (unsent_ > 0 && requesting_ == nullptr) {
    const Burst& burst = bursts_[bursts_.size() - unsent_--];
    tlm::tlm_generic_payload& payload = *burst.payload;
    tlm::tlm_phase phase = tlm::BEGIN_REQ;
    sc_core::sc_time delay = delay_until(std::max(burst.time, request_ended_at_));
    requesting_ = &payload;

    const tlm::tlm_sync_enum status = socket_->nb_transport_fw(payload, phase, delay);
    if (status == tlm::TLM_ACCEPTED) {
      return;
    }
    end_request(time_at(delay));
    if (status == tlm::TLM_COMPLETED) {
      take_response(payload, time_at(delay));
    } else if (phase == tlm::BEGIN_RESP) {
      take_response(payload, time_at(delay));
      phase = tlm::END_RESP;
      socket_->nb_transport_fw(payload, phase, delay);
    }
  }
}

void BurstPort::end_request(const sc_core::sc_time& time) {
  requesting_ = nullptr;
  request_ended_at_ = time;
}

void BurstPort::take_response(const tlm::tlm_generic_payload& payload,
                              const sc_core::sc_time& time) {
  const auto burst = std::ranges::find_if(
      bursts_, [&](const Burst& candidate) { return candidate.payload.get() == &payload; });
  sc_assert(burst != bursts_.end());
  burst->time = time;
  burst->answered = true;
  answered_.notify();
}

tlm::tlm_sync_enum BurstPort::nb_transport_bw(tlm::tlm_generic_payload& payload,
                                              tlm::tlm_phase& phase, sc_core::sc_time& delay) {
  // BEGIN_RESP implies END_REQ. A backward call must not make a forward one, hence the event.
  if (&payload == requesting_ && (phase == tlm::END_REQ || phase == tlm::BEGIN_RESP)) {
    end_request(time_at(delay));
    if (unsent_ > 0) {
      can_send_.notify();
    }
  }
  if (phase != tlm::BEGIN_RESP) {
    return tlm::TLM_ACCEPTED;
  }
  take_response(payload, time_at(delay));
  return tlm::TLM_COMPLETED;
}

}  // namespace hdsim::models
