#include "tests/models/traffic.hpp"

#include <algorithm>
#include <utility>

#include <doctest/doctest.h>

#include "tests/models/simulation.hpp"

namespace hdsim::tests {

using models::delay_until;
using models::time_at;

Access read_of(std::uint64_t address, std::size_t bytes, const sc_core::sc_time& not_before) {
  return {false, address, std::vector<std::uint8_t>(bytes), not_before};
}

Access write_of(std::uint64_t address, std::size_t bytes, const sc_core::sc_time& not_before) {
  Access access{true, address, std::vector<std::uint8_t>(bytes), not_before};
  for (std::size_t byte = 0; byte < bytes; ++byte) {
    access.data[byte] = static_cast<std::uint8_t>((address + byte) % 251 + 1);
  }
  return access;
}

Traffic::Traffic(const sc_core::sc_module_name& name, std::vector<Access> script,
                 const TrafficStyle& style)
    : sc_module(name), accesses(std::move(script)), style_(style) {
  socket.register_nb_transport_bw(this, &Traffic::nb_transport_bw);
  SC_THREAD(run);
}

std::vector<models::Cycles> Traffic::answer_edges(const models::Clock& clock) const {
  std::vector<models::Cycles> edges(accesses.size());
  std::ranges::transform(accesses, edges.begin(),
                         [&](const Access& access) { return clock.edge_at(access.answered_at); });
  return edges;
}

void Traffic::run() {
  for (Access& access : accesses) {
    while (requesting_ != nullptr || flights_.size() == style_.outstanding) {
      wait(progress_);
    }
    const tlm::tlm_command command = access.write ? tlm::TLM_WRITE_COMMAND : tlm::TLM_READ_COMMAND;
    flights_.push_back({pool_.allocate(command, access.address, access.data.size()), &access});
    tlm::tlm_generic_payload& payload = *flights_.back().payload;
    std::copy(access.data.begin(), access.data.end(), payload.get_data_ptr());

    sc_core::sc_time delay = delay_until(std::max(access.not_before, request_ended_at_));
    tlm::tlm_phase phase = tlm::BEGIN_REQ;
    tlm::tlm_sync_enum status = tlm::TLM_COMPLETED;
    if (style_.blocking) {
      socket->b_transport(payload, delay);
    } else {
      status = socket->nb_transport_fw(payload, phase, delay);
    }
    request_ended_at_ = time_at(delay);
    if (status == tlm::TLM_ACCEPTED) {
      requesting_ = &payload;
    } else if (status == tlm::TLM_COMPLETED) {
      note_answer(payload, time_at(delay));
    }
  }
}

void Traffic::note_answer(const tlm::tlm_generic_payload& payload, const sc_core::sc_time& time) {
  const auto flight = std::ranges::find_if(
      flights_, [&](const Flight& candidate) { return candidate.payload.get() == &payload; });
  Access& access = *flight->access;
  std::copy_n(payload.get_data_ptr(), access.data.size(), access.data.begin());
  access.answered_at = time;
  access.status = payload.get_response_status();
  if (flights_.size() == style_.outstanding) {
    request_ended_at_ = std::max(request_ended_at_, time);
  }
  flights_.erase(flight);
}

tlm::tlm_sync_enum Traffic::nb_transport_bw(tlm::tlm_generic_payload& payload,
                                            tlm::tlm_phase& phase, sc_core::sc_time& delay) {
  progress_.notify(sc_core::SC_ZERO_TIME);
  if (requesting_ == &payload) {
    requesting_ = nullptr;
    request_ended_at_ = time_at(delay);
  }
  if (phase == tlm::END_REQ) {
    return tlm::TLM_ACCEPTED;
  }
  if (style_.response_hold == sc_core::SC_ZERO_TIME) {
    note_answer(payload, time_at(delay));
    return tlm::TLM_COMPLETED;
  }
  payload.acquire();  // The transaction lives until END_RESP.
  note_answer(payload, time_at(delay));
  held_.notify(payload, tlm::END_RESP, delay + style_.response_hold);
  return tlm::TLM_ACCEPTED;
}

void Traffic::end_response(tlm::tlm_generic_payload& payload, const tlm::tlm_phase& phase) {
  tlm::tlm_phase sent = phase;
  sc_core::sc_time delay;
  socket->nb_transport_fw(payload, sent, delay);
  payload.release();
}

FixedLatencyMemory::FixedLatencyMemory(const sc_core::sc_module_name& name,
                                       const models::Clock& clock, models::Cycles latency,
                                       Answer answer)
    : sc_module(name), clock_(clock), latency_(latency), answer_(answer) {
  socket.register_b_transport(this, &FixedLatencyMemory::b_transport);
  if (answer != Answer::BlockingOnly) {
    socket.register_nb_transport_fw(this, &FixedLatencyMemory::nb_transport_fw);
  }
}

void FixedLatencyMemory::poke(std::uint64_t address, const std::vector<std::uint8_t>& data) {
  tlm::tlm_generic_payload payload;
  models::prepare_write(payload, address, data);
  contents_.access_debug(payload);
}

std::vector<std::uint8_t> FixedLatencyMemory::peek(std::uint64_t address, std::size_t bytes) {
  std::vector<std::uint8_t> data(bytes);
  tlm::tlm_generic_payload payload;
  models::prepare_read(payload, address, data);
  contents_.access_debug(payload);
  return data;
}

void FixedLatencyMemory::b_transport(tlm::tlm_generic_payload& payload, sc_core::sc_time& delay) {
  contents_.access(payload);
  wait(delay_until(clock_.after(time_at(delay), latency_)));
  delay = sc_core::SC_ZERO_TIME;
}

tlm::tlm_sync_enum FixedLatencyMemory::nb_transport_fw(tlm::tlm_generic_payload& payload,
                                                       tlm::tlm_phase& phase,
                                                       sc_core::sc_time& delay) {
  if (phase == tlm::END_RESP) {
    return tlm::TLM_COMPLETED;
  }
  contents_.access(payload);
  const sc_core::sc_time response_delay = delay_until(clock_.after(time_at(delay), latency_));
  if (answer_ == Answer::Completed || answer_ == Answer::ResponseOnReturn) {
    phase = tlm::BEGIN_RESP;
    delay = response_delay;
    return answer_ == Answer::Completed ? tlm::TLM_COMPLETED : tlm::TLM_UPDATED;
  }
  due_.notify(payload, tlm::BEGIN_RESP, response_delay);
  if (answer_ == Answer::Pipelined) {
    phase = tlm::END_REQ;
    return tlm::TLM_UPDATED;
  }
  if (answer_ == Answer::LateEndRequest) {
    due_.notify(payload, tlm::END_REQ, delay_until(clock_.after(time_at(delay), 1)));
  }
  return tlm::TLM_ACCEPTED;
}

// The models under test take a response at once, so this target needs no queue of them.
void FixedLatencyMemory::send(tlm::tlm_generic_payload& payload, const tlm::tlm_phase& phase) {
  tlm::tlm_phase sent = phase;
  sc_core::sc_time delay;
  socket->nb_transport_bw(payload, sent, delay);
}

Script::Script(const sc_core::sc_module_name& name, const models::Clock& clock,
               std::function<void(Script&)> body)
    : Module(name, clock), body_(std::move(body)) {
  SC_THREAD(run);
}

void at_several_quanta(const std::function<void()>& check) {
  for (const double quantum_ns : {0.0, 7.3, 101.0, 1e6}) {
    CAPTURE(quantum_ns);
    in_simulation([&] {
      tlm::tlm_global_quantum::instance().set(sc_core::sc_time(quantum_ns, sc_core::SC_NS));
      check();
    });
  }
}

std::uint64_t count_of(const models::Module& module, std::string_view action) {
  std::uint64_t total = 0;
  for (const ActionCount& entry : module.activity().actions) {
    total += entry.name == action ? entry.count : 0;
  }
  return total;
}

}  // namespace hdsim::tests
