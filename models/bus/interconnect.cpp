#include "models/bus/interconnect.hpp"

#include <algorithm>

#include "core/integers.hpp"

namespace hdsim::models {

Interconnect::Interconnect(const sc_core::sc_module_name& name, const Clock& clock,
                           const InterconnectConfig& config, std::size_t initiators)
    : Module(name, clock, Role::Transport),
      inputs("input", initiators),
      config_(config),
      requests_(initiators),
      addresses_(counter("address", actions::wire(bus_address_bits))),
      beats_(counter("beat", actions::wire(config.width_bits))) {
  sc_assert(config.width_bits > 0);
  for (std::size_t input = 0; input < initiators; ++input) {
    const auto tag = static_cast<int>(input);
    inputs[input].register_b_transport(this, &Interconnect::b_transport, tag);
    inputs[input].register_nb_transport_fw(this, &Interconnect::nb_transport_fw, tag);
    inputs[input].register_transport_dbg(this, &Interconnect::transport_dbg, tag);
  }
  output.register_nb_transport_bw(this, &Interconnect::nb_transport_bw);

  SC_METHOD(arbitrate);
  sensitive << can_grant_;
  dont_initialize();
  SC_METHOD(send_responses);
  sensitive << can_respond_;
  dont_initialize();
}

void Interconnect::b_transport(int /*input*/, tlm::tlm_generic_payload& payload,
                               sc_core::sc_time& delay) {
  ++addresses_;
  delay = delay_until(cross(request_channel_, payload, clock().edge_after(time_at(delay))));
  output->b_transport(payload, delay);
  delay = delay_until(cross(response_channel_, payload, clock().edge_at(time_at(delay))));
  payload.set_dmi_allowed(false);
}

tlm::tlm_sync_enum Interconnect::nb_transport_fw(int input, tlm::tlm_generic_payload& payload,
                                                 tlm::tlm_phase& phase, sc_core::sc_time& delay) {
  if (phase == tlm::BEGIN_REQ) {
    // A request is registered before it competes. The arbiter therefore knows every contender for
    // an edge by then, whatever the order in which their processes ran.
    // It takes no reference: the initiator holds one until the response, and checkers expect one.
    requests_[static_cast<std::size_t>(input)] = {&payload, clock().edge_after(time_at(delay))};
    schedule_arbitration();
  } else if (phase == tlm::END_RESP) {
    end_response(time_at(delay));
    can_respond_.notify(sc_core::SC_ZERO_TIME);
    return tlm::TLM_COMPLETED;
  }
  return tlm::TLM_ACCEPTED;
}

tlm::tlm_sync_enum Interconnect::nb_transport_bw(tlm::tlm_generic_payload& payload,
                                                 tlm::tlm_phase& phase, sc_core::sc_time& delay) {
  const sc_core::sc_time time = time_at(delay);
  if (&payload == request_channel_.open && (phase == tlm::END_REQ || phase == tlm::BEGIN_RESP)) {
    end_request(time);
    request_channel_.free = std::max(request_channel_.free, clock().edge_at(time));
    schedule_arbitration();
  }
  if (phase != tlm::BEGIN_RESP) {
    return tlm::TLM_ACCEPTED;
  }
  queue_response(payload, time);
  return tlm::TLM_COMPLETED;
}

unsigned Interconnect::transport_dbg(int /*input*/, tlm::tlm_generic_payload& payload) {
  return output->transport_dbg(payload);
}

void Interconnect::arbitrate() {
  const Cycles edge = clock().edge_at(sc_core::sc_time_stamp());
  if (request_channel_.free <= edge) {
    for (std::size_t turn = 0; turn < requests_.size(); ++turn) {
      const std::size_t input = (first_in_turn_ + turn) % requests_.size();
      if (requests_[input].payload != nullptr && requests_[input].ready <= edge) {
        first_in_turn_ = input + 1;
        grant(input, edge);
        break;
      }
    }
  }
  schedule_arbitration();
}

void Interconnect::schedule_arbitration() {
  if (request_channel_.open != nullptr) {
    return;
  }
  for (const Waiting& request : requests_) {
    if (request.payload != nullptr) {
      // Of several notifications, an event keeps the earliest.
      const Cycles edge = std::max(request.ready, request_channel_.free);
      can_grant_.notify(delay_until(clock().time_of(edge)));
    }
  }
}

void Interconnect::grant(std::size_t input, Cycles edge) {
  tlm::tlm_generic_payload& payload = *requests_[input].payload;
  requests_[input] = {};
  routes_.push_back({&payload, input});
  ++addresses_;
  const sc_core::sc_time arrival = cross(request_channel_, payload, edge);

  tlm::tlm_phase phase = tlm::END_REQ;
  sc_core::sc_time delay = delay_until(clock().time_of(request_channel_.free));
  inputs[input]->nb_transport_bw(payload, phase, delay);

  phase = tlm::BEGIN_REQ;
  delay = delay_until(std::max(arrival, request_channel_.accepted_at));
  request_channel_.open = &payload;
  const tlm::tlm_sync_enum status = output->nb_transport_fw(payload, phase, delay);
  if (status == tlm::TLM_ACCEPTED) {
    return;
  }
  const sc_core::sc_time time = time_at(delay);
  end_request(time);
  if (status == tlm::TLM_COMPLETED) {
    queue_response(payload, time);
  } else if (phase == tlm::BEGIN_RESP) {
    phase = tlm::END_RESP;
    output->nb_transport_fw(payload, phase, delay);
    queue_response(payload, time);
  }
}

void Interconnect::end_request(const sc_core::sc_time& time) {
  request_channel_.open = nullptr;
  request_channel_.accepted_at = time;
}

void Interconnect::queue_response(tlm::tlm_generic_payload& payload, const sc_core::sc_time& time) {
  payload.set_dmi_allowed(false);
  responses_.push_back({&payload, clock().edge_at(time)});
  send_responses();
}

void Interconnect::send_responses() {
  while (!responses_.empty() && response_channel_.open == nullptr) {
    const Waiting response = responses_.front();
    responses_.pop_front();
    tlm::tlm_generic_payload& payload = *response.payload;
    const auto route = std::ranges::find(routes_, &payload, &Route::payload);
    const std::size_t input = route->input;
    routes_.erase(route);

    const Cycles ready = std::max(response.ready, clock().edge_at(sc_core::sc_time_stamp()));
    const sc_core::sc_time arrival = cross(response_channel_, payload, ready);
    tlm::tlm_phase phase = tlm::BEGIN_RESP;
    sc_core::sc_time delay = delay_until(std::max(arrival, response_channel_.accepted_at));
    response_channel_.open = &payload;
    if (inputs[input]->nb_transport_bw(payload, phase, delay) != tlm::TLM_ACCEPTED) {
      end_response(time_at(delay));
    }
  }
}

void Interconnect::end_response(const sc_core::sc_time& time) {
  response_channel_.open = nullptr;
  response_channel_.accepted_at = time;
}

sc_core::sc_time Interconnect::cross(Channel& channel, const tlm::tlm_generic_payload& payload,
                                     Cycles ready) {
  const Cycles beats = payload.get_command() == channel.carries_data_of
                           ? ceil_div(payload.get_data_length() * 8ULL, config_.width_bits)
                           : 0;
  beats_ += beats;
  const Cycles start = std::max(ready, channel.free);
  channel.free = start + std::max<Cycles>(beats, 1);

  // The bus is busy while either channel is.
  spend(State::Busy, clock().time_of(std::max(start, booked_until_)),
        clock().time_of(channel.free));
  booked_until_ = std::max(booked_until_, channel.free);
  return clock().time_of(channel.free + config_.latency_cycles);
}

}  // namespace hdsim::models
